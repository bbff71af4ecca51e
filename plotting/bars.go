package plotting

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

// Bars draws a group of bars for each category, one for each series in the
// legend's order, with its interval. Series differ in colour and in hatching.
// A series' Y has a value for each category, and its X is not read.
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
	s.categoriesOnX(b.categories)
	_, ys := s.spans(b.series)
	if err := s.fitYFromZero(ys); err != nil {
		return err
	}
	for i, series := range b.series {
		style := s.series.seat(s.name(series.Name))
		paintBar := func(c draw.Canvas, r vg.Rectangle) { s.block(c, style, i > 0 || series.Name != "", r) }
		s.explain(series.Name, swatch(paintBar))
		s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { b.paint(c, p, s.theme, i, paintBar) }))
	}
	s.addReferences(&s.plot.Y)
	return nil
}

// paint draws the bars of the series at an index.
func (b bars) paint(c draw.Canvas, p *plot.Plot, th theme, index int, paintBar func(draw.Canvas, vg.Rectangle)) {
	x, y := p.Transforms(&c)
	series, n := b.series[index], vg.Length(len(b.series))
	width := min((x(1)-x(0))*0.78/n, 5*th.em)
	base := y(clamp(0, p.Y))
	for i, value := range series.Y {
		middle := x(float64(i)) + width*(vg.Length(index)-(n-1)/2)
		if finite(value) {
			top := y(clamp(value, p.Y))
			paintBar(c, rectangle(middle-width*0.46, min(base, top), middle+width*0.46, max(base, top)))
		}
		if series.hasInterval(i) {
			th.whisker(c, ink, vg.Point{X: middle, Y: y(series.Low[i])}, vg.Point{X: middle, Y: y(series.High[i])})
		}
	}
}

// clamp returns the value of an axis that is nearest to x.
func clamp(x float64, axis plot.Axis) float64 { return min(max(x, axis.Min), axis.Max) }
