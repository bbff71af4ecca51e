package plotting

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

// Bars draws a group of bars for each category, one for each series in the
// legend's order, with its interval. A series' Y has a value for each category, and its X is not read.
func Bars(categories []string, series ...Series) *Figure {
	for _, s := range series {
		if err := s.check(len(categories), "categories"); err != nil {
			return failed("%w", err)
		}
	}
	return newFigure(bars{categories, series})
}

type bars struct {
	categories []string
	series     []Series
}

func (b bars) String() string {
	return fmt.Sprintf("%s of %s", english.Plural(len(b.categories), "group", ""), english.Plural(len(b.series), "bar", ""))
}

func (b bars) table() *tabular.Table {
	return seriesTable(b.series, func(_ Series, i int) tabular.Cell { return tabular.Text(b.categories[i]) })
}

func (b bars) draw(s *sheet) error {
	var ys span
	for i, series := range b.series {
		ys.includeOf(s.name(series.Name), slices.Concat(series.Y, series.Low, series.High)...)
		s.explain(series.Name, swatch(s.color(i)))
	}
	if !s.Y.Log {
		ys.include(0)
	}
	if err := s.fitY(ys); err != nil {
		return err
	}
	if !s.Y.Log && ys.low == 0 && s.Y.Min == 0 {
		s.plot.Y.Min = 0 // the bars stand on the axis
	}
	s.categories(&s.plot.X, s.X.Label, b.categories, s.size.X-5*s.em)
	for i := range b.series {
		s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { b.paint(c, p, s.theme, i) }))
	}
	s.addReferences()
	return nil
}

func (b bars) paint(c draw.Canvas, p *plot.Plot, th theme, index int) {
	x, y := p.Transforms(&c)
	series, n := b.series[index], vg.Length(len(b.series))
	width := min((x(1)-x(0))*0.78/n, 5*th.em)
	base := y(min(max(0, p.Y.Min), p.Y.Max))
	for i, value := range series.Y {
		middle := x(float64(i)) + width*(vg.Length(index)-(n-1)/2)
		if finite(value) {
			left, right, top := middle-width*0.46, middle+width*0.46, min(max(y(value), c.Min.Y), c.Max.Y)
			fill(c, th.color(index), polygon(left, base, right, base, right, top, left, top))
		}
		if series.hasInterval(i) {
			th.whisker(c, ink, middle, y(series.Low[i]), y(series.High[i]))
		}
	}
}
