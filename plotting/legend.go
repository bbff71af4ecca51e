package plotting

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An entry of the legend is a name and the sample drawn before it.
type entry struct {
	name   string
	sample func(c draw.Canvas)
}

// Past this many entries a legend would crowd out the data, and ends in an ellipsis.
const mostEntries = 24

// explain adds an entry to the legend, unless it has no name.
func (s *sheet) explain(name string, sample func(draw.Canvas)) {
	switch name = s.name(name); {
	case name == "" || s.Legend == "none" || len(s.legend) > mostEntries:
	case len(s.legend) == mostEntries:
		s.legend = append(s.legend, entry{"…", func(draw.Canvas) {}})
	default:
		s.legend = append(s.legend, entry{shorten(name, 60), sample})
	}
}

// swatch is the sample of a filled area.
func swatch(with color.Color) func(draw.Canvas) {
	return func(c draw.Canvas) {
		c.Min.X += c.Size().X * 0.4
		fill(c, with, c.Path())
	}
}

// dot is the sample of the i-th marker.
func (th theme) dot(i int, with color.Color, hollow bool) func(draw.Canvas) {
	return func(c draw.Canvas) { th.mark(c, i, with, vg.Point{X: c.Max.X - th.em/2, Y: c.Center().Y}, hollow) }
}

// dash is the sample of a line.
func dash(pen draw.LineStyle) func(draw.Canvas) {
	return func(c draw.Canvas) { c.StrokeLine2(pen, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y) }
}

// paintLegend draws the legend along one side of c, and returns the rest of c.
func (s *sheet) paintLegend(c draw.Canvas) draw.Canvas {
	if len(s.legend) == 0 {
		return c
	}
	sample := vg.Point{X: 2.3 * s.em, Y: 0.7 * s.em}
	rowHeight, space, gap := 1.3*s.em, 0.4*s.em, 1.1*s.em
	widths := make([]vg.Length, len(s.legend))
	for i, e := range s.legend {
		widths[i] = sample.X + space + s.small.Width(e.name) + gap
	}
	room := c.Size().X + gap
	if s.Legend == "right" {
		room = 0
	}
	columns, total := legendColumns(widths, room)
	rows := (len(s.legend) + len(columns) - 1) / len(columns)

	rest, left := draw.Crop(c, 0, 0, 0, -vg.Length(rows)*rowHeight-space), max(c.Min.X, c.Center().X-(total-gap)/2)
	if s.Legend == "right" {
		rest, left = draw.Crop(c, 0, -total, 0, 0), c.Max.X-total+gap
	}
	at := vg.Point{X: left, Y: c.Max.Y - rowHeight/2}
	for i, e := range s.legend {
		e.sample(draw.Canvas{Canvas: c.Canvas, Rectangle: around(at.Add(vg.Point{X: sample.X / 2}), sample)})
		write(c, s.small, at.Add(vg.Point{X: sample.X + space}), draw.XLeft, e.name)
		if at.X += columns[i%len(columns)]; (i+1)%len(columns) == 0 {
			at = vg.Point{X: left, Y: at.Y - rowHeight}
		}
	}
	return rest
}

// legendColumns returns the column widths, and their sum, of the grid with the
// fewest rows that fits in room. A single column always fits.
func legendColumns(widths []vg.Length, room vg.Length) (columns []vg.Length, total vg.Length) {
	for rows := 1; ; rows++ {
		columns, total = make([]vg.Length, (len(widths)+rows-1)/rows), 0
		for i, w := range widths {
			columns[i%len(columns)] = max(columns[i%len(columns)], w)
		}
		for _, w := range columns {
			total += w
		}
		if total <= room || len(columns) == 1 {
			return columns, total
		}
	}
}
