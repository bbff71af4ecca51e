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

	"github.com/termhood/termhood/lib/tabular"
)

// Lines draws each series as a line through its points in the order of x, over a
// band for its intervals. Series differ in colour, dash and marker. A line with
// more points than can be seen is thinned, keeping its peaks and troughs.
func Lines(series ...Series) *Figure {
	series, err := asPoints(series)
	if err != nil {
		return failed("%w", err)
	}
	return newFigure(lines(series))
}

type lines []Series

func (l lines) String() string {
	return fmt.Sprintf("%s through %s", english.Plural(len(l), "line", ""), english.Plural(countValues(l), "point", ""))
}

func (l lines) table() *tabular.Table { return pointsTable(l) }

func (l lines) draw(s *sheet) error {
	var allX []float64
	curves := make([]curve, len(l))
	for i, series := range l {
		style := s.series.seat(s.name(series.Name))
		curves[i] = curve{Series: series, theme: s.theme, style: style, index: i, of: len(l), pen: s.linePen(style, 1.2)}
		s.explain(series.Name, curves[i].sample)
		allX = append(allX, series.X...)
	}
	if s.X.Ticks == nil {
		s.X.Ticks = swept(allX)
	}
	xs, ys := s.spans(l)
	if err := cmp.Or(s.fitX(xs), s.fitY(ys)); err != nil {
		return err
	}

	for _, c := range curves {
		s.plot.Add(painter(c.paintBand))
	}
	s.addReferences(&s.plot.Y)
	for _, c := range curves {
		s.plot.Add(painter(c.paintLine))
	}
	s.explainMarks(l)
	return nil
}

// A curve is a series with its style.
type curve struct {
	Series
	theme
	style     int // the number of its colour, dash and marker
	index, of int // its place among the figure's lines, and their number
	pen       draw.LineStyle
}

func (v curve) sample(c draw.Canvas) {
	dash(v.pen)(c)
	v.mark(c, v.style, v.pen.Color, c.Center(), false)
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

// paintBand tints the area of the intervals. The more lines there are, the fainter each band is.
func (v curve) paintBand(c draw.Canvas, p *plot.Plot) {
	tint := v.color(v.style)
	tint.A = uint8(max(72/(v.of+1), 14))
	for _, stretch := range v.stretches(v.hasInterval) {
		low, high := thin(v.project(c, p, stretch, v.Low)), thin(v.project(c, p, stretch, v.High))
		if len(stretch) == 1 {
			v.whisker(c, v.pen.Color, low[0], high[0])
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
				v.mark(c, v.style, v.pen.Color, at, hollow)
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
