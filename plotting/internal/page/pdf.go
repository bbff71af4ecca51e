package page

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image/color"
	"io"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// WritePDF writes the page as PDF 1.4.
func (p *Page) WritePDF(w io.Writer) error {
	content := &pdfContent{fonts: p.fonts, opacities: map[uint8]bool{}}
	content.printf("1 j\n")
	p.replay(content, p.marks)

	var file pdfFile
	var fonts, states strings.Builder
	for i, s := range p.fonts {
		fmt.Fprintf(&fonts, "/F%d %s ", i, file.addFont(s))
	}
	for _, alpha := range slices.Sorted(maps.Keys(content.opacities)) {
		fmt.Fprintf(&states, "/A%d << /ca %s /CA %[2]s >> ", alpha, number(float64(alpha)/255))
	}
	stream := file.addStream("", content.Bytes())
	pages := reference(len(file) + 2) // the object after the page
	page := file.add("<< /Type /Page /Parent %s /MediaBox [0 0 %s] /Contents %s /Resources << /Font << %s>> /ExtGState << %s>> >> >>",
		pages, numbers(round(p.size.X), round(p.size.Y)), stream, &fonts, &states)
	file.add("<< /Type /Pages /Kids [%s] /Count 1 >>", page)
	return file.write(w, file.add("<< /Type /Catalog /Pages %s >>", pages))
}

// operators writes shapes in PDF's language, which an EPS file defines for itself.
type operators struct{ bytes.Buffer }

func (o *operators) printf(format string, args ...any) { fmt.Fprintf(&o.Buffer, format, args...) }

// setColor sets the colour of fills and text, or with the operator RG of strokes.
func (o *operators) setColor(c color.NRGBA, operator string) {
	o.printf("%s %s\n", numbers(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255), operator)
}

var pathOperators = map[int]string{vg.MoveComp: " m\n", vg.LineComp: " l\n", vg.CurveComp: " c\n", vg.CloseComp: "h\n"}

func (o *operators) shape(s shape) {
	paint := "f\n"
	if s.pen.width > 0 {
		o.setColor(s.color, "RG")
		o.printf("%s w [%s] %s d\n", number(s.pen.width), numbers(s.pen.dashes...), number(s.pen.offset))
		paint = "S\n"
	} else {
		o.setColor(s.color, "rg")
	}
	for _, part := range s.path {
		o.WriteString(numbers(coordinates(part)...) + pathOperators[part.Type])
	}
	o.WriteString(paint)
}

// hex writes data in hexadecimal, in lines of a length that every reader takes.
func (o *operators) hex(data []byte) {
	for line := range slices.Chunk(data, 39) {
		o.printf("%x\n", line)
	}
}

// pdfContent is the device that writes a page's stream of content.
type pdfContent struct {
	operators
	fonts     []*subset
	opacities map[uint8]bool // all that are used
	clearness uint8          // 255 less the opacity in force
}

func (c *pdfContent) setOpacity(alpha uint8) {
	if c.clearness != 255-alpha {
		c.clearness, c.opacities[alpha] = 255-alpha, true
		c.printf("/A%d gs\n", alpha)
	}
}

func (c *pdfContent) shape(s shape) {
	c.setOpacity(s.color.A)
	c.operators.shape(s)
}

func (c *pdfContent) text(t *text) {
	c.setOpacity(t.color.A)
	c.setColor(t.color, "rg")
	for _, r := range t.runs {
		c.printf("BT /F%d %s Tf %s Tm <", slices.Index(c.fonts, r.font), number(r.size), t.matrix.from(r.at))
		for _, character := range r.text {
			c.printf("%04x", r.font.places[character])
		}
		c.printf("> Tj ET\n")
	}
}

func (c *pdfContent) picture(p picture) {
	c.setOpacity(255)
	size := p.image.Bounds().Size()
	c.printf("q %s cm BI /W %d /H %d /CS /RGB /BPC 8 /F /AHx ID\n", p.matrix, size.X, size.Y)
	c.hex(rgb(p.image))
	c.printf(">\nEI Q\n")
}

// A pdfFile is a list of objects, which are numbered from 1.
type pdfFile []string

func reference(object int) string { return fmt.Sprintf("%d 0 R", object) }

// add adds an object, and returns a reference to it.
func (f *pdfFile) add(format string, args ...any) string {
	*f = append(*f, fmt.Sprintf(format, args...))
	return reference(len(*f))
}

// addStream adds compressed data, with any further keys for its dictionary.
func (f *pdfFile) addStream(keys string, data []byte) string {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data) // a buffer takes all that it is given
	_ = z.Close()
	return f.add("<< /Filter /FlateDecode /Length %d %s>>\nstream\n%s\nendstream", packed.Len(), keys, &packed)
}

// addFont embeds a subset as a composite font, whose codes are the numbers of its glyphs (ISO 32000-1, section 9.7).
func (f *pdfFile) addFont(s *subset) string {
	thousandths := func(units ...int) string {
		scaled := make([]float64, len(units))
		for i, u := range units {
			scaled[i] = float64(u) * 1000 / float64(s.em())
		}
		return numbers(scaled...)
	}
	widths := make([]int, len(s.runes))
	for i, r := range s.runes {
		widths[i] = s.advance(r)
	}
	font, name := s.trueType(), s.postScriptName()
	data, b := font.bytes(), font.box
	ascent, descent, capitals := s.extents()

	descriptor := f.add("<< /Type /FontDescriptor /FontName /%s /Flags 4 /FontBBox [%s] /ItalicAngle 0 /Ascent %s /Descent %s /CapHeight %s /StemV 80 /FontFile2 %s >>",
		name, thousandths(b.left, b.bottom, b.right, b.top), thousandths(ascent), thousandths(-descent), thousandths(capitals),
		f.addStream(fmt.Sprintf("/Length1 %d ", len(data)), data))
	glyphs := f.add("<< /Type /Font /Subtype /CIDFontType2 /BaseFont /%s /FontDescriptor %s /CIDToGIDMap /Identity /W [0 [%s]] "+
		"/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>", name, descriptor, thousandths(widths...))
	return f.add("<< /Type /Font /Subtype /Type0 /BaseFont /%s /Encoding /Identity-H /DescendantFonts [%s] /ToUnicode %s >>",
		name, glyphs, f.addStream("", toUnicode(s)))
}

// toUnicode returns the map from glyphs to characters, by which a reader searches and copies text (section 9.10.3).
func toUnicode(s *subset) []byte {
	var o operators
	o.printf("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n" +
		"1 begincodespacerange <0000> <ffff> endcodespacerange\n")
	for block := range slices.Chunk(s.runes[1:], 100) {
		o.printf("%d beginbfchar\n", len(block))
		for _, r := range block {
			o.printf("<%04x> <%x>\n", s.places[r], utf16BE(string(r)))
		}
		o.printf("endbfchar\n")
	}
	o.printf("endcmap CMapName currentdict /CMap defineresource pop end end\n")
	return o.Bytes()
}

// write writes the objects, and then the table of their places in the file.
func (f pdfFile) write(w io.Writer, root string) error {
	var body, table operators
	body.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	table.printf("xref\n0 %d\n0000000000 65535 f \n", len(f)+1)
	for i, object := range f {
		table.printf("%010d 00000 n \n", body.Len())
		body.printf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	body.printf("%strailer\n<< /Size %d /Root %s >>\nstartxref\n%d\n%%%%EOF\n", table.Bytes(), len(f)+1, root, body.Len())
	_, err := body.WriteTo(w)
	return err
}
