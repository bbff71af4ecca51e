package plotting

import (
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

// BoxPlot draws the Y values of each series as Tukey's box. The box spans the
// quartiles, with a line at the median. The whiskers reach the furthest values
// within one and a half heights of the box, and the values beyond are points.
func BoxPlot(series ...Series) *Figure {
	if err := checkValues(series); err != nil {
		return failed("%w", err)
	}
	return newFigure(boxPlot(series))
}

type boxPlot []Series

func (b boxPlot) String() string { return english.Plural(len(b), "box", "boxes") }

// A summary is the numbers that one box shows.
type summary struct {
	low, q1, median, q3, high float64 // from the lower whisker to the upper
	outliers                  []float64
}

// summarize sums up sorted values, of which there is at least one.
func summarize(sorted []float64) summary {
	s := summary{q1: quantile(sorted, 0.25), median: quantile(sorted, 0.5), q3: quantile(sorted, 0.75)}
	s.low, s.high = s.q1, s.q3
	reach := float64(1.5 * (s.q3 - s.q1))
	for _, x := range sorted {
		if x < s.q1-reach || x > s.q3+reach {
			s.outliers = append(s.outliers, x)
		} else {
			s.low, s.high = min(s.low, x), max(s.high, x)
		}
	}
	return s
}

// quantile interpolates between sorted values as R and NumPy do by default (type
// 7 of Hyndman and Fan, 1996). gonum's stat.Quantile has only other definitions.
func quantile(sorted []float64, p float64) float64 {
	place := p * float64(len(sorted)-1)
	below := int(place)
	share := place - float64(below)
	if share == 0 {
		return sorted[below]
	}
	return float64(sorted[below]*(1-share)) + float64(sorted[below+1]*share)
}

func (b boxPlot) table() *tabular.Table {
	t := tabular.New("series", "count", "low", "q1", "median", "q3", "high", "outliers")
	for _, series := range b {
		values := sortedValues(series)
		row := []tabular.Cell{tabular.Text(series.Name), tabular.Int(len(values))}
		if len(values) > 0 {
			s := summarize(values)
			for _, x := range []float64{s.low, s.q1, s.median, s.q3, s.high} {
				row = append(row, tabular.Number(x))
			}
			row = append(row, tabular.Int(len(s.outliers)))
		}
		t.Add(row...)
	}
	return t
}

func (b boxPlot) draw(s *sheet) error {
	names := make([]string, len(b))
	for i, series := range b {
		names[i] = series.Name
	}
	s.categoriesOnX(names)
	_, ys := s.spans(b)
	if err := s.fitY(ys); err != nil {
		return err
	}
	s.addReferences(&s.plot.Y)
	for i, series := range b {
		style := s.series.seat(s.name(series.Name))
		if values := sortedValues(series); len(values) > 0 {
			s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { summarize(values).paint(c, p, s.theme, style, float64(i)) }))
		}
	}
	return nil
}

// paint draws the box at a place on the x axis.
func (s summary) paint(c draw.Canvas, p *plot.Plot, th theme, style int, place float64) {
	x, y := p.Transforms(&c)
	hue, middle, half := th.color(style), x(place), min((x(1)-x(0))*0.3, 2*th.em)
	th.whisker(c, ink, vg.Point{X: middle, Y: y(s.low)}, vg.Point{X: middle, Y: y(s.high)})

	if s.q3 >= p.Y.Min && s.q1 <= p.Y.Max {
		box := rectangle(middle-half, y(clamp(s.q1, p.Y)), middle+half, y(clamp(s.q3, p.Y))).Path()
		fill(c, mix(white, hue, 0.3), box)
		stroke(c, th.pen(hue, 0.8, nil), box)
	}
	c.StrokeLines(th.pen(ink, 1.4, nil), c.ClipLinesXY([]vg.Point{{X: middle - half, Y: y(s.median)}, {X: middle + half, Y: y(s.median)}})...)

	small := th
	small.em *= 0.7
	last := vg.Point{}
	for _, outlier := range slices.Compact(s.outliers) {
		if at := (vg.Point{X: middle, Y: y(outlier)}); c.Contains(at) && distance(at, last) > 0.5 {
			small.mark(c, 0, hue, at, true)
			last = at
		}
	}
}
