package page

import (
	"fmt"
	"io"
	"math"
)

// prolog defines in PostScript the operators that PDF draws shapes with.
const prolog = `%%BeginProlog
/termhood 16 dict def termhood begin
/m /moveto load def /l /lineto load def /c /curveto load def /h /closepath load def
/f /fill load def /S /stroke load def /w /setlinewidth load def /d /setdash load def
/rg /setrgbcolor load def /RG /setrgbcolor load def
end
%%EndProlog
`

// WriteEPS writes the page as Encapsulated PostScript, version 3.0.
func (p *Page) WriteEPS(w io.Writer) error {
	var e epsContent
	width, height := round(p.size.X), round(p.size.Y)
	e.WriteString("%!PS-Adobe-3.0 EPSF-3.0\n%%LanguageLevel: 2\n")
	e.printf("%%%%BoundingBox: 0 0 %s\n", numbers(math.Ceil(float64(width)), math.Ceil(float64(height))))
	e.printf("%%%%HiResBoundingBox: 0 0 %s\n%%%%EndComments\n", numbers(width, height))
	e.WriteString(prolog + "termhood begin 1 setlinejoin\n")
	for _, s := range p.fonts {
		e.defineFont(s)
	}
	p.replay(&e, withoutTranslucence(p.marks))
	e.WriteString("end showpage\n%%EOF\n")
	_, err := e.WriteTo(w)
	return err
}

// withoutTranslucence suits marks to PostScript, in which all paint is opaque.
// A translucent area goes behind all else, so that it hides no data, and gets
// a thin edge, so that it still shows where another such area covers it.
func withoutTranslucence(marks []mark) []mark {
	var areas, edges, rest []mark
	for _, m := range marks {
		area, ok := m.(shape)
		if !ok || area.color.A == 0xff || area.pen.width > 0 {
			rest = append(rest, m)
			continue
		}
		edge := area
		edge.pen.width, edge.color.A = 0.3, uint8(min(4*int(area.color.A), 0xff))
		areas, edges = append(areas, area), append(edges, edge)
	}
	return append(append(areas, edges...), rest...)
}

// epsContent is the device that writes PostScript.
type epsContent struct{ operators }

// glyphName names a character so that a converter to PDF knows which it is, by Adobe's Glyph List Specification.
func glyphName(r rune) string {
	if r > 0xffff {
		return fmt.Sprintf("/u%X", r)
	}
	return fmt.Sprintf("/uni%04X", r)
}

// defineFont embeds a subset as a Type 42 font (Adobe's Technical Note 5012).
func (e *epsContent) defineFont(s *subset) {
	font, name := s.trueType(), s.postScriptName()
	b, em := font.box, float64(s.em())
	e.printf("10 dict begin /FontName /%s def /FontType 42 def /PaintType 0 def\n", name)
	e.printf("/FontMatrix [1 0 0 1 0 0] def /Encoding StandardEncoding def /FontBBox [%s] def\n",
		numbers(float64(b.left)/em, float64(b.bottom)/em, float64(b.right)/em, float64(b.top)/em))

	e.printf("/CharStrings << /.notdef 0\n")
	for _, r := range s.runes[1:] {
		e.printf("%s %d\n", glyphName(r), s.places[r])
	}
	e.printf(">> def /sfnts [\n")
	for _, piece := range font.pieces {
		if len(piece) > 0 {
			e.printf("<")
			e.hex(piece)
			e.printf("00>\n") // each string ends with a byte that is not part of the font
		}
	}
	e.printf("] def FontName currentdict end definefont pop\n")
}

func (e *epsContent) shape(s shape) {
	s.color = overWhite(s.color)
	e.operators.shape(s)
}

func (e *epsContent) text(t *text) {
	e.setColor(overWhite(t.color), "rg")
	for _, r := range t.runs {
		e.printf("gsave [%s] concat /%s %s selectfont 0 0 m [", t.matrix.from(r.at), r.font.postScriptName(), number(r.size))
		for i, character := range []rune(r.text) {
			if i%12 == 0 {
				e.WriteString("\n")
			}
			e.WriteString(glyphName(character))
		}
		e.printf("] {glyphshow} forall grestore\n")
	}
}

func (e *epsContent) picture(p picture) {
	size := p.image.Bounds().Size()
	e.printf("gsave [%s] concat /row %d string def\n", p.matrix, 3*size.X)
	e.printf("%[1]d %[2]d 8 [%[1]d 0 0 -%[2]d 0 %[2]d] {currentfile row readhexstring pop} false 3 colorimage\n", size.X, size.Y)
	e.hex(rgb(p.image))
	e.printf("grestore\n")
}
