package page

import (
	"crypto/sha256"
	"image/color"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A text is one line of text, placed by a matrix.
type text struct {
	matrix matrix
	color  color.NRGBA
	runs   []run
}

// A run is a stretch of a line in one font and size.
type run struct {
	font        *subset
	size, width vg.Length
	at          vg.Point // the left end of its baseline
	text        string
}

// end returns the x at which the line ends.
func (t *text) end() vg.Length {
	last := t.runs[len(t.runs)-1]
	return last.at.X + last.width
}

// printable joins accents to their letters, and makes each control character a space.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, norm.NFC.String(s))
}

// Width returns the width of s on a page. It is the sum of the characters' own
// widths, with no kerning, so that every viewer sets the text alike.
func Width(face font.Face, s string) vg.Length {
	t, units := typeface{font: face.Face}, 0
	for _, r := range printable(s) {
		units += t.advance(r)
	}
	return face.Font.Size * vg.Length(units) / vg.Length(t.em())
}

// A typeface reads a font, in the font's own units. A character that the font
// lacks has the font's empty box. A glyph that cannot be read has no width and
// no outline, so the errors of package sfnt would add nothing.
type typeface struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
}

// em returns the number of units in the font's size. Package sfnt answers in units when asked for this size.
func (t *typeface) em() fixed.Int26_6 { return fixed.Int26_6(t.font.UnitsPerEm()) }

func (t *typeface) glyph(r rune) sfnt.GlyphIndex {
	glyph, _ := t.font.GlyphIndex(&t.buffer, r)
	return glyph
}

func (t *typeface) advance(r rune) int {
	advance, _ := t.font.GlyphAdvance(&t.buffer, t.glyph(r), t.em(), 0)
	return int(advance)
}

// extents returns how far the font reaches above and below the baseline, and the height of its capitals.
func (t *typeface) extents() (ascent, descent, capitals int) {
	m, _ := t.font.Metrics(&t.buffer, t.em(), 0)
	return int(m.Ascent), int(m.Descent), int(max(m.CapHeight, -m.CapHeight))
}

// outline returns the shape of a character, with y upwards.
func (t *typeface) outline(r rune) vg.Path {
	var path vg.Path
	segments, _ := t.font.LoadGlyph(&t.buffer, t.glyph(r), t.em(), nil)
	for _, s := range segments {
		point := func(i int) vg.Point { return vg.Point{X: vg.Length(s.Args[i].X), Y: vg.Length(-s.Args[i].Y)} }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(point(0))
		case sfnt.SegmentOpLineTo:
			path.Line(point(0))
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(point(0), point(1))
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(point(0), point(1), point(2))
		}
	}
	return path
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9 -]`)

// name returns one of the font's names, without any sign that has a meaning in PDF, PostScript or CSS.
func (t *typeface) name(id sfnt.NameID) string {
	name, _ := t.font.Name(&t.buffer, id)
	name = unsafeInName.ReplaceAllString(name, "")
	return name[:min(len(name), 56)]
}

// A subset is the characters of one font that a page uses. A character's place
// among them is its glyph's number in the embedded font.
type subset struct {
	typeface
	style  font.Font
	runes  []rune
	places map[rune]int
}

// subsetOf returns the page's subset of a font, which starts with the empty box as fonts must.
func (p *Page) subsetOf(face font.Face) *subset {
	for _, s := range p.fonts {
		if s.font == face.Face {
			return s
		}
	}
	const notACharacter = 0xffff
	s := &subset{typeface: typeface{font: face.Face}, style: face.Font, runes: []rune{notACharacter}, places: map[rune]int{}}
	p.fonts = append(p.fonts, s)
	return s
}

func (s *subset) add(text string) {
	for _, r := range text {
		if _, ok := s.places[r]; !ok {
			s.places[r], s.runes = len(s.runes), append(s.runes, r)
		}
	}
}

// tag returns six capitals that differ between subsets, so that two figures in one paper do not share a font.
func (s *subset) tag() string {
	hash := sha256.Sum256([]byte(s.name(sfnt.NameIDPostScript) + string(s.runes)))
	for i := range 6 {
		hash[i] = 'A' + hash[i]%26
	}
	return string(hash[:6])
}

// postScriptName returns the name of the subset, in the form that section 9.6.4 of ISO 32000-1 asks for.
func (s *subset) postScriptName() string {
	return s.tag() + "+" + strings.ReplaceAll(s.name(sfnt.NameIDPostScript), " ", "")
}
