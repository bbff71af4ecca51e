package plotting

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

const mostBins = 1000

// Histogram counts the Y values of each series in bins of one width, which all
// the series share. With 0 bins it chooses their number, and gives them round
// edges. On a logarithmic x axis the bins have one ratio instead. A bin holds its
// left edge, and the last holds its right edge too.
func Histogram(bins int, series ...Series) *Figure {
	if bins < 0 || bins > mostBins {
		return failed("a histogram has from 1 to %d bins, or 0 to have them chosen, not %d", mostBins, bins)
	}
	if err := checkValues(series); err != nil {
		return failed("%w", err)
	}
	f := newFigure(histogram{bins: bins, series: series})
	f.Y.Label = "Count"
	return f
}

// checkValues refuses a series whose values were put in X, where a distribution does not look.
func checkValues(series []Series) error {
	for _, s := range series {
		if len(s.Y) == 0 && len(s.X) > 0 {
			return fault.Inputf("series %q has its values in X; put them in Y", s.Name)
		}
	}
	return nil
}

// sortedValues returns the finite values of some series, in order.
func sortedValues(series ...Series) []float64 {
	var values []float64
	for _, s := range series {
		values = append(values, s.Y...)
	}
	values = slices.DeleteFunc(values, func(x float64) bool { return !finite(x) })
	slices.Sort(values)
	return values
}

type histogram struct {
	bins   int
	series []Series
	log    bool // whether the bins have one ratio
}

func (h histogram) String() string {
	return fmt.Sprintf("a histogram of %s", english.Plural(countValues(h.series), "value", ""))
}

// edges returns the edges of the bins, in order. There are none if the values cannot be binned.
func (h histogram) edges() []float64 {
	values := sortedValues(h.series...)
	if len(values) == 0 || h.log && values[0] <= 0 {
		return nil
	}
	var extent span
	extent.include(values...)
	low, high := extent.low, extent.high
	if low == high && (extent.fractions || h.log || h.bins > 0) {
		low, high = extent.padded(h.log)
	}
	if !finite(4*(high-low)) || h.log && !finite(high/low) {
		return nil
	}
	// Rice's rule takes twice the cube root of the number of values.
	bins := cmp.Or(h.bins, min(int(2*math.Cbrt(float64(len(values)))+0.999), 60))
	if h.bins == 0 && !h.log {
		return roundEdges(low, high, bins, !extent.fractions)
	}

	edges := make([]float64, bins+1)
	for i := range edges {
		if edges[i] = low + float64((high-low)/float64(bins)*float64(i)); h.log {
			edges[i] = significant(low * math.Pow(high/low, float64(i)/float64(bins)))
		}
	}
	edges[0], edges[bins] = low, high
	return edges
}

// roundEdges returns the edges of about n bins of a round width. For whole
// numbers, each bin holds equally many of them, and a bin of one is centred on it.
func roundEdges(low, high float64, n int, whole bool) []float64 {
	least := (high - low) / float64(n) / 1.4
	if whole {
		least = max(least, 1)
	}
	width, _ := roundStep(least)
	first := math.Floor(significant(low / width))
	if whole && width == 1 {
		first -= 0.5
	}
	edges := []float64{min(significant(first*width), low)}
	for i := 1.0; i <= mostBins; i++ {
		edges = append(edges, max(significant((first+i)*width), edges[0]))
		if last := edges[len(edges)-1]; last > high || last == high && !whole {
			break
		}
	}
	edges[len(edges)-1] = max(edges[len(edges)-1], high)
	return edges
}

// counts returns the number of a series' values in each bin.
func counts(s Series, edges []float64) []float64 {
	if len(edges) == 0 {
		return nil
	}
	counts := make([]float64, len(edges)-1)
	for _, x := range s.Y {
		if finite(x) {
			counts[sort.Search(len(counts)-1, func(i int) bool { return x < edges[i+1] })]++
		}
	}
	return counts
}

func (h histogram) table() *tabular.Table {
	t, edges := tabular.New("series", "from", "to", "count"), h.edges()
	for _, s := range h.series {
		for i, n := range counts(s, edges) {
			t.Add(tabular.Text(s.Name), tabular.Number(edges[i]), tabular.Number(edges[i+1]), tabular.Int(int(n)))
		}
	}
	return t
}

func (h histogram) draw(s *sheet) error {
	h.log = s.X.Log
	edges := h.edges()
	_, xs := s.spans(h.series)
	fractions := xs.fractions
	xs.include(edges...)
	xs.fractions = fractions

	var ys span
	all := make([][]float64, len(h.series))
	for i, series := range h.series {
		all[i] = counts(series, edges)
		ys.include(slices.DeleteFunc(slices.Clone(all[i]), func(n float64) bool { return n == 0 })...)
	}
	if s.Y.Log {
		ys.include(0.7) // so that a count of 1 has a height
	}
	if err := cmp.Or(s.fitX(xs), s.fitYFromZero(ys)); err != nil {
		return err
	}

	for i, series := range h.series {
		style := s.series.seat(s.name(series.Name))
		tint, pen := s.color(style), s.linePen(style, 1)
		tint.A = uint8(max(110/len(h.series), 14))
		s.explain(series.Name, swatch(func(c draw.Canvas, r vg.Rectangle) {
			fill(c, tint, r.Path())
			stroke(c, pen, r.Path())
		}))
		s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) {
			if outline := staircase(c, p, edges, all[i]); len(outline) > 0 {
				c.FillPolygon(tint, outline)
				c.StrokeLines(pen, outline)
			}
		}))
	}
	s.addReferences(&s.plot.Y)
	return nil
}

// staircase returns the outline of a series' bins. Outlines, unlike bars, let several series be seen through each other.
func staircase(c draw.Canvas, p *plot.Plot, edges, counts []float64) []vg.Point {
	if len(counts) == 0 {
		return nil
	}
	x, y := p.Transforms(&c)
	corner := func(edge, count float64) vg.Point { return vg.Point{X: x(clamp(edge, p.X)), Y: y(clamp(count, p.Y))} }
	outline := []vg.Point{corner(edges[0], 0)}
	for i, n := range counts {
		outline = append(outline, corner(edges[i], n), corner(edges[i+1], n))
	}
	return append(outline, corner(edges[len(counts)], 0))
}
