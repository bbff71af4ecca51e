package plotting

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/plotting/internal/page"
)

// A typesetter measures and draws lines of text, with their subscripts and superscripts.
type typesetter struct {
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

// runs cuts a line where a subscript or a superscript starts or ends.
func (t typesetter) runs(line string) []run {
	var runs []run
	if t.scripts {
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
func (t typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range t.runs(line) {
		width += page.Width(t.Fonts.Lookup(f, f.Size*r.size), r.text)
	}
	extents := t.Extents(f)
	return width, extents.Ascent, extents.Descent
}

// Draw implements text.Handler. As gonum's axes expect, draw.YBottom puts the last baseline at pt.
func (t typesetter) Draw(c vg.Canvas, txt string, sty text.Style, pt vg.Point) {
	c.Push()
	defer c.Pop()
	c.SetColor(sty.Color)
	c.Translate(pt)
	c.Rotate(sty.Rotation)

	lines, leading := t.Lines(txt), t.Extents(sty.Font).Height
	y := vg.Length(sty.YAlign)*sty.Height(txt) + vg.Length(len(lines)-1)*leading
	for _, line := range lines {
		x := vg.Length(sty.XAlign) * sty.Width(line)
		for _, r := range t.runs(line) {
			face := t.Fonts.Lookup(sty.Font, sty.Font.Size*r.size)
			c.FillString(face, vg.Point{X: x, Y: y + r.rise*sty.Font.Size}, r.text)
			x += page.Width(face, r.text)
		}
		y -= leading
	}
}

// shifted is a text handler that draws a little away from where it is asked to.
type shifted struct {
	text.Handler
	by vg.Point
}

func (h shifted) Draw(c vg.Canvas, txt string, sty text.Style, pt vg.Point) {
	h.Handler.Draw(c, txt, sty, pt.Add(h.by))
}

// hidden is a text handler whose text takes no room and is not drawn. It hides
// the labels of ticks, which gonum would take for minor ones if their labels were empty.
type hidden struct{ text.Handler }

func (hidden) Box(string, font.Font) (width, height, depth vg.Length) { return 0, 0, 0 }
func (hidden) Draw(vg.Canvas, string, text.Style, vg.Point)           {}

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

// shortenTo cuts s, if it must, to one line of a width.
func shortenTo(s string, sty text.Style, width vg.Length) string {
	const mostCharacters = 200
	s = shorten(strings.Join(strings.Fields(s), " "), mostCharacters)
	for n := utf8.RuneCountInString(s); n > 1 && sty.Width(s) > width; n-- {
		s = shorten(s, n-1)
	}
	return s
}
