package page

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg"
)

// twins lists, for each built-in font, the common fonts whose characters have
// the same widths. They keep the layout in a viewer that ignores embedded fonts.
var twins = map[string]string{
	"Liberation Sans":  "Arial, Helvetica, Arimo, sans-serif",
	"Liberation Serif": "'Times New Roman', Times, Tinos, serif",
	"Liberation Mono":  "'Courier New', Courier, Cousine, monospace",
}

// WriteSVG writes the page as SVG 1.1.
func (p *Page) WriteSVG(w io.Writer) error {
	width, height := round(p.size.X), round(p.size.Y)
	s := &svgContent{flip: matrix{a: 1, d: -1, f: float64(height)}}
	s.printf(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%spt" height="%spt" viewBox="0 0 %[1]s %[2]s"`,
		number(width), number(height))
	s.printf(` stroke-linejoin="round" text-rendering="geometricPrecision" style="font-kerning:none;font-variant-ligatures:none">` + "\n")
	for _, f := range p.fonts {
		weight, slant := cssStyle(f)
		s.printf("<style>@font-face{font-family:'%s';font-weight:%s;font-style:%s;src:url(data:font/ttf;base64,%s)}</style>\n",
			f.tag(), weight, slant, base64.StdEncoding.EncodeToString(f.trueType().bytes()))
	}
	p.replay(s, p.marks)
	s.printf("</svg>\n")
	if s.err != nil {
		return s.err
	}
	_, err := s.WriteTo(w)
	return err
}

func cssStyle(f *subset) (weight, slant string) {
	weight, slant = "normal", "normal"
	if f.style.Weight > font.WeightMedium {
		weight = "bold"
	}
	if f.style.Style != font.StyleNormal {
		slant = "italic"
	}
	return weight, slant
}

// svgContent is the device that writes SVG's elements.
type svgContent struct {
	bytes.Buffer
	flip matrix // to SVG's coordinates, in which y runs down
	err  error
}

func (s *svgContent) printf(format string, args ...any) { fmt.Fprintf(&s.Buffer, format, args...) }

// paint writes the attributes that give a fill or a stroke its colour.
func (s *svgContent) paint(attribute string, c color.NRGBA) {
	s.printf(` %s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A != 0xff {
		s.printf(` %s-opacity="%s"`, attribute, number(float64(c.A)/255))
	}
}

var pathCommands = map[int]string{vg.MoveComp: "M", vg.LineComp: "L", vg.CurveComp: "C", vg.CloseComp: "Z"}

func (s *svgContent) shape(shape shape) {
	s.printf(`<path d="`)
	for _, part := range s.flip.place(shape.path) {
		s.WriteString(pathCommands[part.Type] + numbers(coordinates(part)...))
	}
	s.printf(`"`)
	if pen := shape.pen; pen.width > 0 {
		s.paint("stroke", shape.color)
		s.printf(` fill="none" stroke-width="%s"`, number(pen.width))
		if len(pen.dashes) > 0 {
			s.printf(` stroke-dasharray="%s" stroke-dashoffset="%s"`, numbers(pen.dashes...), number(pen.offset))
		}
	} else {
		s.paint("fill", shape.color)
	}
	s.printf("/>\n")
}

// anchor returns the point of a line that stays in place when the line is
// edited: its middle or its end, if its matrix has the origin there, and else its start.
func anchor(t *text) (name string, at vg.Point) {
	start := t.runs[0].at
	switch {
	case round(t.end()) == 0:
		return "end", vg.Point{Y: start.Y}
	case round(start.X+t.end()) == 0:
		return "middle", vg.Point{Y: start.Y}
	}
	return "start", start
}

func (s *svgContent) text(t *text) {
	first := t.runs[0]
	side, at := anchor(t)
	s.printf(`<text xml:space="preserve" transform="matrix(%s)" text-anchor="%s"`, s.flip.after(t.matrix.from(at)).after(matrix{a: 1, d: -1}), side)
	s.paint("fill", t.color)
	s.font(first)
	if slices.ContainsFunc(t.runs, func(r run) bool { return twins[r.font.name(sfnt.NameIDFamily)] == "" }) {
		// No other font has these widths, so one that stands in is stretched to them.
		s.printf(` textLength="%s" lengthAdjust="spacingAndGlyphs"`, number(round(t.end()-first.at.X)))
	}
	s.printf(">")
	s.escape(first.text)
	for i, r := range t.runs[1:] {
		s.printf(`<tspan dy="%s"`, number(round(t.runs[i].at.Y-r.at.Y)))
		s.font(r)
		s.printf(">")
		s.escape(r.text)
		s.printf("</tspan>")
	}
	s.printf("</text>\n")
}

// font writes the attributes that choose a run's font.
func (s *svgContent) font(r run) {
	family := r.font.name(sfnt.NameIDFamily)
	s.printf(` font-size="%s" font-family="'%s', '%s', %s"`, number(r.size), r.font.tag(), family, cmp.Or(twins[family], "sans-serif"))
	if weight, slant := cssStyle(r.font); weight != "normal" || slant != "normal" {
		s.printf(` font-weight="%s" font-style="%s"`, weight, slant)
	}
}

func (s *svgContent) escape(text string) { s.err = cmp.Or(s.err, xml.EscapeText(s, []byte(text))) }

func (s *svgContent) picture(p picture) {
	var encoded bytes.Buffer
	s.err = cmp.Or(s.err, png.Encode(&encoded, p.image))
	s.printf(`<image transform="matrix(%s)" width="1" height="1" preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`+"\n",
		s.flip.after(p.matrix).after(matrix{a: 1, d: -1, f: 1}), base64.StdEncoding.EncodeToString(encoded.Bytes()))
}
