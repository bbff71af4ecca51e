package plotting

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

// Heatmap draws values[i][j] in row i, from the top, and column j: the larger,
// the darker, in shades of the first colour. A NaN is left blank. Each value is
// written in its cell if there is room, and else the legend gives the scale.
func Heatmap(rows, columns []string, values [][]float64) *Figure {
	if len(values) != len(rows) || slices.ContainsFunc(values, func(row []float64) bool { return len(row) != len(columns) }) {
		return failed("a heatmap of %d rows and %d columns needs a value for each cell", len(rows), len(columns))
	}
	return newFigure(heatmap{rows, columns, values})
}

type heatmap struct {
	rows, columns []string
	values        [][]float64
}

func (h heatmap) String() string {
	return fmt.Sprintf("a heatmap of %s and %s", english.Plural(len(h.rows), "row", ""), english.Plural(len(h.columns), "column", ""))
}

func (h heatmap) table() *tabular.Table {
	t := tabular.New("row", "column", "value")
	for i, row := range h.values {
		for j, value := range row {
			t.Add(tabular.Text(h.rows[i]), tabular.Text(h.columns[j]), tabular.Number(value))
		}
	}
	return t
}

// A ramp maps a span of values to shades of one colour.
type ramp struct {
	span
	hue color.NRGBA
}

func (r ramp) shade(value float64) color.NRGBA {
	share := 0.5
	if r.high > r.low {
		share = (value/2 - r.low/2) / (r.high/2 - r.low/2)
	}
	if share < 0.75 {
		return mix(white, r.hue, 0.06+share*0.94/0.75)
	}
	return mix(r.hue, ink, (share-0.75)*1.6)
}

// label writes a value with the decimals that give the largest value three digits.
func (r ramp) label(value float64) string {
	largest := max(-r.low, r.high)
	if !r.fractions {
		return tickLabel(value, 0)
	}
	return tickLabel(value, min(max(2-int(math.Floor(math.Log10(largest))), 0), 6))
}

func (h heatmap) draw(s *sheet) error {
	r := ramp{hue: s.color(0)}
	for _, row := range h.values {
		r.include(row...)
	}
	s.categoriesOnY(h.rows)
	room := s.room()
	s.categoriesOnX(h.columns)
	for _, axis := range []*plot.Axis{&s.plot.X, &s.plot.Y} {
		axis.Color, axis.Tick.Color = color.Transparent, color.Transparent
	}

	need := max(s.small.Width(r.label(r.low)), s.small.Width(r.label(r.high))) + s.em/3
	written := need*vg.Length(len(h.columns)) <= room.X && 1.1*s.em*vg.Length(len(h.rows)) <= room.Y
	for i := 0; i <= 4 && !written && r.seen; i++ {
		value := r.low + (r.high/4-r.low/4)*float64(i)
		// The scale belongs to these values alone, so it stays with a panel.
		s.addEntry(entry{r.label(value), swatch(func(c draw.Canvas, area vg.Rectangle) { fill(c, r.shade(value), area.Path()) })})
	}
	s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { h.paint(c, p, s.theme, r, written) }))
	return nil
}

func (h heatmap) paint(c draw.Canvas, p *plot.Plot, th theme, r ramp, written bool) {
	x, y := p.Transforms(&c)
	size := vg.Point{X: x(1) - x(0), Y: y(1) - y(0)}
	if written {
		size = size.Sub(vg.Point{X: 1, Y: 1})
	}
	for i, row := range h.values {
		for j, value := range row {
			if !finite(value) {
				continue
			}
			centre, shade, style := vg.Point{X: x(float64(j)), Y: y(float64(len(h.rows) - 1 - i))}, r.shade(value), th.small
			fill(c, shade, around(centre, size).Path())
			if color.GrayModel.Convert(shade).(color.Gray).Y < 130 {
				style.Color = white
			}
			if written {
				write(c, style, centre, draw.XCenter, r.label(value))
			}
		}
	}
}
