package plotting

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// A Series is one line of [Lines], or one colour of [Bars].
// Its slices have one length, or are nil. A NaN is a missing value.
type Series struct {
	Name string
	X, Y []float64
	// Low and High are an interval around each Y.
	Low, High []float64
	// Marked points are drawn hollow, and the legend says that they are Mark.
	Marked []bool
	Mark   string
}

// check reports slices whose length is not n.
func (s Series) check(n int, of string) error {
	if len(s.Y) != n {
		return fault.Inputf("series %q has %d y values for %d %s", s.Name, len(s.Y), n, of)
	}
	if len(s.Low) != len(s.High) || len(s.Low) != 0 && len(s.Low) != n || len(s.Marked) != 0 && len(s.Marked) != n {
		return fault.Inputf("series %q has %d values, but %d in Low, %d in High and %d in Marked",
			s.Name, n, len(s.Low), len(s.High), len(s.Marked))
	}
	return nil
}

func (s Series) hasInterval(i int) bool {
	return i < len(s.Low) && finite(s.Low[i]) && finite(s.High[i])
}
func (s Series) marked(i int) bool { return i < len(s.Marked) && s.Marked[i] }

// seriesTable has a row for each value of each series; x gives its place on the x axis.
func seriesTable(series []Series, x func(s Series, i int) tabular.Cell) *tabular.Table {
	t := tabular.New("series", "x", "y")
	if slices.ContainsFunc(series, func(s Series) bool { return len(s.Low) > 0 }) {
		t.Columns = append(t.Columns, "low", "high")
	}
	for _, s := range series {
		for i, y := range s.Y {
			row := []tabular.Cell{tabular.Text(s.Name), x(s, i), tabular.Number(y)}
			if s.hasInterval(i) {
				row = append(row, tabular.Number(s.Low[i]), tabular.Number(s.High[i]))
			}
			t.Add(row...)
		}
	}
	return t
}

// Lines draws each series as a line through its points in the order of x, over a
// band for its intervals. Series differ in colour, dash and marker. A line with
// more points than can be seen is thinned, keeping its peaks and troughs.
func Lines(series ...Series) *Figure {
	for _, s := range series {
		if err := s.check(len(s.X), "x values"); err != nil {
			return failed("%w", err)
		}
	}
	return newFigure(lines(series))
}

type lines []Series

func (l lines) String() string {
	points := 0
	for _, s := range l {
		points += len(s.Y)
	}
	return fmt.Sprintf("%s through %s", english.Plural(len(l), "line", ""), english.Plural(points, "point", ""))
}

func (l lines) table() *tabular.Table {
	return seriesTable(l, func(s Series, i int) tabular.Cell { return tabular.Number(s.X[i]) })
}

func (l lines) draw(s *sheet) error {
	var xs, ys span
	curves := make([]curve, len(l))
	for i, series := range l {
		xs.includeOf(s.name(series.Name), series.X...)
		ys.includeOf(s.name(series.Name), slices.Concat(series.Y, series.Low, series.High)...)
		pen := s.pen(s.color(i), 1.2, dashes[(i+i/len(markers))%len(dashes)])
		curves[i] = curve{Series: series, theme: s.theme, index: i, of: len(l), pen: pen}
		s.explain(series.Name, curves[i].sample)
	}
	if err := cmp.Or(s.fitX(xs), s.fitY(ys)); err != nil {
		return err
	}
	for _, c := range curves {
		s.plot.Add(painter(c.paintBand))
	}
	s.addReferences()
	explained := map[string]bool{}
	for _, c := range curves {
		s.plot.Add(painter(c.paintLine))
		if slices.Contains(c.Marked, true) && !explained[c.Mark] {
			explained[c.Mark] = true
			s.explain(c.Mark, s.dot(0, ink, true))
		}
	}
	return nil
}

// A curve is a series with its style.
type curve struct {
	Series
	theme
	index, of int
	pen       draw.LineStyle
}

func (v curve) sample(c draw.Canvas) {
	dash(v.pen)(c)
	v.mark(c, v.index, v.pen.Color, c.Center(), false)
}

// stretches returns the indices of the points in the order of x, split where one lacks what is needed.
func (v curve) stretches(has func(i int) bool) [][]int {
	var order []int
	for i, x := range v.X {
		if finite(x) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(v.X[a], v.X[b]) })
	var stretches [][]int
	for len(order) > 0 {
		n := slices.IndexFunc(order, func(i int) bool { return !has(i) })
		if n < 0 {
			return append(stretches, order)
		}
		if n > 0 {
			stretches = append(stretches, order[:n])
		}
		order = order[n+1:]
	}
	return stretches
}

// project returns the places on the canvas of the chosen points, at the heights ys.
func (v curve) project(c draw.Canvas, p *plot.Plot, chosen []int, ys []float64) []vg.Point {
	x, y := p.Transforms(&c)
	points := make([]vg.Point, len(chosen))
	for k, i := range chosen {
		points[k] = vg.Point{X: x(v.X[i]), Y: y(ys[i])}
	}
	return points
}

func (v curve) paintBand(c draw.Canvas, p *plot.Plot) {
	tint := v.color(v.index)
	tint.A = uint8(max(72/(v.of+1), 14))
	for _, stretch := range v.stretches(v.hasInterval) {
		low, high := thin(v.project(c, p, stretch, v.Low)), thin(v.project(c, p, stretch, v.High))
		if len(stretch) == 1 {
			v.whisker(c, v.pen.Color, low[0].X, low[0].Y, high[0].Y)
			continue
		}
		slices.Reverse(high)
		c.FillPolygon(tint, c.ClipPolygonXY(append(low, high...)))
	}
}

// A series with more points than this has a marker only here and there.
const mostMarkers = 30

func (v curve) paintLine(c draw.Canvas, p *plot.Plot) {
	// On long lines each series starts its markers elsewhere, so that lines that coincide can be told apart.
	spacing := c.Size().X / 5
	next := c.Min.X + spacing*(vg.Length(v.index)+0.5)/vg.Length(v.of)
	last := vg.Point{X: vg.Length(math.Inf(-1))}
	for _, stretch := range v.stretches(func(i int) bool { return finite(v.Y[i]) }) {
		points := v.project(c, p, stretch, v.Y)
		if len(points) > 1 {
			c.StrokeLines(v.pen, c.ClipLinesXY(thin(points))...)
		}
		for k, at := range points {
			hollow := v.marked(stretch[k])
			due := len(v.X) <= mostMarkers || len(points) == 1 || hollow || at.X >= next
			if due && c.Contains(at) && distance(at, last) > 1 {
				v.mark(c, v.index, v.pen.Color, at, hollow)
				last = at
			}
			if at.X >= next {
				next += spacing * vg.Length(math.Floor(float64((at.X-next)/spacing))+1)
			}
		}
	}
}

// thin keeps the ends of a line whose x never decreases, and the lowest and the
// highest point in each half of a printer's point of its width.
func thin(points []vg.Point) []vg.Point {
	kept := []vg.Point{points[0]}
	for start := 1; start < len(points)-1; {
		lowest, highest, end := start, start, start
		for ; end < len(points)-1 && (end == start || points[end].X < points[start].X+0.5); end++ {
			if points[end].Y < points[lowest].Y {
				lowest = end
			}
			if points[end].Y > points[highest].Y {
				highest = end
			}
		}
		kept = append(kept, points[min(lowest, highest)])
		if lowest != highest {
			kept = append(kept, points[max(lowest, highest)])
		}
		start = end
	}
	if len(points) > 1 {
		kept = append(kept, points[len(points)-1])
	}
	return kept
}
