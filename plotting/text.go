package plotting

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An outliner draws text as filled shapes. gonum's PDF fonts garble all but
// Latin-1, and its SVG needs the font on the reader's machine; shapes look the same everywhere.
type outliner struct {
	text.Plain
	scripts bool // whether to read subscripts and superscripts
}

// A run is a stretch of text at one size, both in ems of the line's font.
type run struct {
	text       string
	size, rise vg.Length
}

var (
	script    = regexp.MustCompile(`[_^]\{[^{}]*\}`)
	modelName = regexp.MustCompile(`(^|[ (])M(1|[αβ][αβc²³]*)($|[ ,)])`)
)

func (o outliner) runs(line string) []run {
	var runs []run
	if o.scripts {
		line = modelName.ReplaceAllString(line, "${1}M_{$2}$3")
		for at := script.FindStringIndex(line); at != nil; at = script.FindStringIndex(line) {
			inner := run{text: line[at[0]+2 : at[1]-1], size: 0.8, rise: -0.2}
			if line[at[0]] == '^' {
				inner.size, inner.rise = 0.72, 0.36
			}
			runs = append(runs, run{text: line[:at[0]], size: 1}, inner)
			line = line[at[1]:]
		}
	}
	return append(runs, run{text: line, size: 1})
}

// Box implements text.Handler.
func (o outliner) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range o.runs(line) {
		width += trace(o.Fonts.Lookup(f, f.Size*r.size), r.text, vg.Point{}, nil)
	}
	extents := o.Extents(f)
	return width, extents.Ascent, extents.Descent
}

// Draw implements text.Handler. As gonum's axes expect, draw.YBottom puts the last baseline at pt.
func (o outliner) Draw(c vg.Canvas, txt string, sty text.Style, pt vg.Point) {
	var path vg.Path
	lines := o.Lines(txt)
	y := vg.Length(sty.YAlign)*sty.Height(txt) + vg.Length(len(lines)-1)*o.Extents(sty.Font).Height
	for _, line := range lines {
		x := vg.Length(sty.XAlign) * sty.Width(line)
		for _, r := range o.runs(line) {
			face := o.Fonts.Lookup(sty.Font, sty.Font.Size*r.size)
			x += trace(face, r.text, vg.Point{X: x, Y: y + r.rise*sty.Font.Size}, &path)
		}
		y -= o.Extents(sty.Font).Height
	}
	sin, cos := math.Sincos(sty.Rotation)
	fill(c, sty.Color, mapPath(path, func(p vg.Point) vg.Point {
		return pt.Add(p.Scale(vg.Length(cos))).Add(vg.Point{X: -p.Y, Y: p.X}.Scale(vg.Length(sin)))
	}))
}

// trace returns the width of s, and adds its outlines from origin to path unless that is nil.
// A character that the font lacks is drawn as the font's empty box.
func trace(face font.Face, s string, origin vg.Point, path *vg.Path) vg.Length {
	var (
		buf      sfnt.Buffer
		previous sfnt.GlyphIndex
		x        fixed.Int26_6
		units    = fixed.Int26_6(face.Face.UnitsPerEm()) // at this size a coordinate is in the font's own units
		scale    = face.Font.Size / vg.Length(units)
	)
	for _, r := range norm.NFC.String(s) {
		if unicode.IsControl(r) {
			r = ' '
		}
		// A glyph that cannot be read has no width and no outline, so the errors add nothing.
		glyph, _ := face.Face.GlyphIndex(&buf, r)
		kern, _ := face.Face.Kern(&buf, previous, glyph, units, 0)
		x += kern
		if path != nil {
			segments, _ := face.Face.LoadGlyph(&buf, glyph, units, nil)
			appendGlyph(path, segments, func(p fixed.Point26_6) vg.Point {
				return origin.Add(vg.Point{X: vg.Length(x + p.X), Y: vg.Length(-p.Y)}.Scale(scale))
			})
		}
		advance, _ := face.Face.GlyphAdvance(&buf, glyph, units, 0)
		x, previous = x+advance, glyph
	}
	return vg.Length(x) * scale
}

func appendGlyph(path *vg.Path, segments sfnt.Segments, place func(fixed.Point26_6) vg.Point) {
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(place(s.Args[0]))
		case sfnt.SegmentOpLineTo:
			path.Line(place(s.Args[0]))
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(place(s.Args[0]), place(s.Args[1]))
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(place(s.Args[0]), place(s.Args[1]), place(s.Args[2]))
		}
	}
}

// write draws s with the middle of its height at pt.
func write(c draw.Canvas, sty text.Style, pt vg.Point, align text.XAlignment, s string) {
	sty.XAlign, sty.YAlign = align, draw.YCenter
	c.FillText(sty, vg.Point{X: pt.X, Y: pt.Y + sty.FontExtents().Descent}, s)
}

// wrap breaks s at spaces into lines no wider than width, where its words allow.
func wrap(s string, sty text.Style, width vg.Length) string {
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			if line != "" && sty.Width(line+" "+word) > width {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// shorten cuts s to at most n characters, ending it with an ellipsis.
func shorten(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return s
}
