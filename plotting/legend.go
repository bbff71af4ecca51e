package plotting

import (
	"image/color"
	"slices"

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

// explain adds a series or a reference to the legend, unless it has no name.
// A panel adds it to the legend of the whole, if no other panel has.
func (s *sheet) explain(name string, sample func(draw.Canvas)) {
	e := entry{shorten(s.name(name), 120), sample}
	switch {
	case s.parent == nil:
		s.addEntry(e)
	case s.Legend != "none" && !slices.ContainsFunc(s.parent.legend, func(other entry) bool { return other.name == e.name }):
		s.parent.addEntry(e)
	}
}

// addEntry adds to this sheet's own legend.
func (s *sheet) addEntry(e entry) {
	switch {
	case e.name == "" || s.Legend == "none" || len(s.legend) > mostEntries:
	case len(s.legend) == mostEntries:
		s.legend = append(s.legend, entry{"…", func(draw.Canvas) {}})
	default:
		s.legend = append(s.legend, e)
	}
}

// swatch is the sample of a filled area, which paint draws.
func swatch(paint func(draw.Canvas, vg.Rectangle)) func(draw.Canvas) {
	return func(c draw.Canvas) {
		c.Min.X += c.Size().X * 0.4
		paint(c, c.Rectangle)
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
	space, gap := 0.4*s.em, 1.1*s.em
	widest, room := c.Size().X-sample.X-space, c.Size().X+gap
	if s.Legend == "right" {
		widest, room = max(0.4*c.Size().X-sample.X-space, 5*s.em), 0
	}
	names, widths := make([]string, len(s.legend)), make([]vg.Length, len(s.legend))
	for i, e := range s.legend {
		if names[i] = wrap(e.name, s.small, widest); s.small.Width(names[i]) > widest && s.Legend != "right" {
			names[i] = shortenTo(e.name, s.small, widest)
		}
		widths[i] = sample.X + space + s.small.Width(names[i]) + gap
	}
	columns, total := legendColumns(widths, room)

	left, top := max(c.Min.X, c.Center().X-(total-gap)/2), c.Max.Y
	if s.Legend == "right" {
		left = c.Max.X - total + gap
	}
	for first := 0; first < len(names); first += len(columns) {
		row, height := names[first:min(first+len(columns), len(names))], vg.Length(0)
		for _, name := range row {
			height = max(height, s.small.Height(name)+0.3*s.em)
		}
		at := vg.Point{X: left, Y: top - height/2}
		for i, name := range row {
			s.legend[first+i].sample(draw.Canvas{Canvas: c.Canvas, Rectangle: around(at.Add(vg.Point{X: sample.X / 2}), sample)})
			write(c, s.small, at.Add(vg.Point{X: sample.X + space}), draw.XLeft, name)
			at.X += columns[i]
		}
		top -= height
	}

	if s.Legend == "right" {
		c.Max.X -= total
	} else {
		c.Max.Y = top - space
	}
	return c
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
