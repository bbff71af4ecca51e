package plotting

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

// Scatter draws each series as points, with their intervals. A series' Labels
// name its points, wherever there is room, and its Fit adds the line of least
// squares. On a logarithmic axis, that line is fitted to the logarithms.
func Scatter(series ...Series) *Figure {
	series, err := asPoints(series)
	if err != nil {
		return failed("%w", err)
	}
	return newFigure(scatter(series))
}

type scatter []Series

func (sc scatter) String() string {
	return fmt.Sprintf("%s in %d series", english.Plural(countValues(sc), "point", ""), len(sc))
}

func (sc scatter) table() *tabular.Table { return pointsTable(sc) }

func (sc scatter) draw(s *sheet) error {
	xs, ys := s.spans(sc)
	if err := cmp.Or(s.fitX(xs), s.fitY(ys)); err != nil {
		return err
	}
	styles := make([]int, len(sc))
	for i, series := range sc {
		styles[i] = s.series.seat(s.name(series.Name))
		s.explain(series.Name, s.dot(styles[i], s.color(styles[i]), false))
	}
	s.explainMarks(sc)
	if slices.ContainsFunc(sc, func(series Series) bool { return series.Fit }) {
		s.explain("Least squares", dash(s.pen(ink, 0.9, nil)))
	}
	s.addReferences(&s.plot.Y)
	s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { sc.paint(c, p, s.theme, styles) }))
	return nil
}

func (sc scatter) paint(c draw.Canvas, p *plot.Plot, th theme, styles []int) {
	x, y := p.Transforms(&c)
	labels := labeller{Canvas: c, theme: th}
	markers := th // smaller as the points grow in number, so that a crowd keeps its shape
	markers.em *= vg.Length(min(max(math.Sqrt(100/float64(countValues(sc))), 0.4), 1))

	for i, series := range sc {
		hue := th.color(styles[i])
		var points []vg.Point
		drawn := map[[2]int]bool{} // by half points, within which a second marker would not show
		for k := range series.Y {
			if !finite(series.X[k]) || !finite(series.Y[k]) {
				continue
			}
			at := vg.Point{X: x(series.X[k]), Y: y(series.Y[k])}
			if points = append(points, at); series.hasInterval(k) {
				th.whisker(c, hue, vg.Point{X: at.X, Y: y(series.Low[k])}, vg.Point{X: at.X, Y: y(series.High[k])})
			}
			if spot := [2]int{int(2 * at.X), int(2 * at.Y)}; c.Contains(at) && !drawn[spot] {
				markers.mark(c, styles[i], hue, at, series.marked(k))
				drawn[spot], labels.points = true, append(labels.points, at)
			}
		}
		if line, ok := leastSquares(points); ok && series.Fit {
			c.StrokeLines(th.pen(mix(hue, ink, 0.35), 0.9, nil), c.ClipLinesXY([]vg.Point{line.from, line.to})...)
			labels.lines = append(labels.lines, line)
		}
	}

	for i, series := range sc {
		for k, name := range series.Labels {
			if finite(series.X[k]) && finite(series.Y[k]) {
				labels.add(th.color(styles[i]), vg.Point{X: x(series.X[k]), Y: y(series.Y[k])}, name)
			}
		}
	}
	labels.paint()
}

// leastSquares returns the line that predicts the points' y from their x, from
// the leftmost point to the rightmost. There is none if all have one x.
func leastSquares(points []vg.Point) (line segment, ok bool) {
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	var extent span
	for i, p := range points {
		xs[i], ys[i] = float64(p.X), float64(p.Y)
		extent.include(xs[i])
	}
	if extent.low == extent.high {
		return line, false
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	at := func(x float64) vg.Point { return vg.Point{X: vg.Length(x), Y: vg.Length(intercept + slope*x)} }
	return segment{at(extent.low), at(extent.high)}, finite(intercept) && finite(slope)
}
