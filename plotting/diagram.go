package plotting

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A diagram is boxes and the links between them, placed in points.
type diagram struct {
	boxes []box
	links []link
}

// A box holds a label and, below it in grey, a detail.
type box struct {
	label, detail string
	style         text.Style
	hue           color.NRGBA
	strong        bool // filled with its hue, where others are only tinted
	centre, size  vg.Point
}

func (th theme) newBox(style text.Style, label, detail string, hue color.NRGBA) box {
	b := box{label: label, detail: detail, style: style, hue: hue}
	b.size = vg.Point{X: style.Width(label) + th.em, Y: style.Height(label) + 0.7*th.em}
	if detail != "" {
		b.size.X = max(b.size.X, b.detailStyle().Width(detail)+th.em)
		b.size.Y += b.detailStyle().Height(detail) + th.em/6
	}
	return b
}

func (b box) detailStyle() text.Style {
	style := b.style
	style.Font.Size *= 0.88
	style.Color = mix(grey, ink, 0.3)
	return style
}

func (b box) paint(c draw.Canvas, th theme) {
	frame := around(b.centre, b.size)
	ground, style, detail := mix(white, b.hue, 0.1), b.style, b.detailStyle()
	if b.strong {
		ground, style.Color, detail.Color = b.hue, white, white
	}
	fill(c, ground, rounded(frame, th.em/3))
	stroke(c, th.pen(b.hue, 0.7, nil), rounded(frame, th.em/3))
	if b.detail == "" {
		write(c, style, b.centre, draw.XCenter, b.label)
		return
	}
	gap := th.em / 6
	write(c, style, b.centre.Add(vg.Point{Y: (detail.Height(b.detail) + gap) / 2}), draw.XCenter, b.label)
	write(c, detail, b.centre.Sub(vg.Point{Y: (style.Height(b.label) + gap) / 2}), draw.XCenter, b.detail)
}

// A link is a line through points.
type link struct {
	through []vg.Point
	arrow   bool // whether it ends in an arrowhead
}

func (l link) paint(c draw.Canvas, th theme) {
	points := slices.Clone(l.through)
	if last := len(points) - 1; l.arrow {
		tip := points[last]
		back := points[last-1].Sub(tip).Scale(0.55 * th.em / distance(tip, points[last-1]))
		base, side := tip.Add(back), vg.Point{X: -back.Y, Y: back.X}.Scale(0.38)
		c.FillPolygon(grey, []vg.Point{tip, base.Add(side), base.Sub(side)})
		points[last] = base
	}
	c.StrokeLines(th.pen(grey, 0.7, nil), points)
}

func (d diagram) bounds() vg.Rectangle {
	var xs, ys span
	include := func(points ...vg.Point) {
		for _, p := range points {
			xs.include(float64(p.X))
			ys.include(float64(p.Y))
		}
	}
	for _, b := range d.boxes {
		frame := around(b.centre, b.size.Add(vg.Point{X: 2, Y: 2}))
		include(frame.Min, frame.Max)
	}
	for _, l := range d.links {
		include(l.through...)
	}
	return vg.Rectangle{
		Min: vg.Point{X: vg.Length(xs.low), Y: vg.Length(ys.low)},
		Max: vg.Point{X: vg.Length(xs.high), Y: vg.Length(ys.high)},
	}
}

// addDiagram draws d in the middle of the sheet. A side of the sheet that the user has not set fits d.
func (s *sheet) addDiagram(d diagram) {
	bounds := d.bounds()
	natural := bounds.Size().Add(vg.Point{X: 1, Y: 1})
	room := vg.Point{X: largestSide * 0.9, Y: largestSide * 0.9}
	if s.Width != 0 {
		room.X = s.size.X - 2*margin
	}
	if s.Height != 0 {
		room.Y = s.size.Y - 2*margin
	}
	fitted := natural.Scale(min(1, room.X/natural.X, room.Y/natural.Y))
	if s.Width == 0 {
		s.size.X = max(fitted.X, min(s.heading.Width(s.Title)+1, chartWidth), vg.Inch) + 2*margin
	}
	if _, title := s.titleLines(); s.Height == 0 {
		s.size.Y = fitted.Y + title + 2*margin
	}
	s.plot.HideAxes()
	s.plot.X.Min, s.plot.X.Max, s.plot.Y.Min, s.plot.Y.Max = 0, 1, 0, 1
	s.plot.Add(painter(func(c draw.Canvas, _ *plot.Plot) {
		scale := min(1, c.Size().X/natural.X, c.Size().Y/natural.Y)
		shift := c.Center().Sub(bounds.Min.Add(bounds.Max).Scale(scale / 2))
		c.Push()
		defer c.Pop()
		c.Translate(shift)
		c.Scale(float64(scale), float64(scale))
		for _, l := range d.links {
			l.paint(c, s.theme)
		}
		for _, b := range d.boxes {
			b.paint(c, s.theme)
		}
	}))
}
