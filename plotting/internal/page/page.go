// Package page records a drawing and writes it as PDF, EPS, SVG, PNG or TIFF.
//
// Text stays text in the first three, which embed the glyphs that they use. No
// file holds a date or anything else that changes from one run to the next.
//
// gonum's own writers cannot do this: its PDF garbles all but Latin-1, and its
// SVG and EPS embed no subset of a font. The PDF library beneath it refuses
// OpenType fonts with cubic outlines, and does not mark a subset as one.
package page

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A Page is a [vg.Canvas] that keeps what is drawn on it, in points from its lower left corner.
type Page struct {
	size       vg.Point
	background color.NRGBA
	marks      []mark
	fonts      []*subset

	state
	saved []state
}

// state is the part of a canvas that Push saves and Pop restores.
type state struct {
	matrix matrix
	color  color.NRGBA
	pen    pen
}

// A pen says how a path is stroked.
type pen struct {
	width, offset vg.Length
	dashes        []vg.Length
}

// A mark is a shape, a line of text or a picture.
type mark interface{ drawOn(device) }

// A device draws marks in one format.
type device interface {
	shape(shape)
	text(*text)
	picture(picture)
}

// A shape is a path of straight lines and cubic curves. It is filled if its pen has no width.
type shape struct {
	path  vg.Path
	color color.NRGBA
	pen   pen
}

// A picture is an image that fills the unit square of its matrix.
type picture struct {
	image  image.Image
	matrix matrix
}

func (s shape) drawOn(d device)   { d.shape(s) }
func (t *text) drawOn(d device)   { d.text(t) }
func (p picture) drawOn(d device) { d.picture(p) }

// New returns an empty page. A nil background is transparent.
func New(size vg.Point, background color.Color) *Page {
	p := &Page{size: size, state: state{matrix: matrix{a: 1, d: 1}}}
	if background != nil {
		p.background = color.NRGBAModel.Convert(background).(color.NRGBA)
	}
	vg.Initialize(p)
	return p
}

// replay draws the background and then the marks.
func (p *Page) replay(d device, marks []mark) {
	if p.background.A > 0 {
		d.shape(shape{path: vg.Rectangle{Max: p.size}.Path(), color: p.background})
	}
	for _, m := range marks {
		m.drawOn(d)
	}
}

// SetLineWidth implements [vg.Canvas].
func (p *Page) SetLineWidth(width vg.Length) { p.pen.width = width }

// SetLineDash implements [vg.Canvas].
func (p *Page) SetLineDash(dashes []vg.Length, offset vg.Length) {
	p.pen.dashes, p.pen.offset = slices.Clone(dashes), offset
}

// SetColor implements [vg.Canvas].
func (p *Page) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	p.color = color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Rotate implements [vg.Canvas].
func (p *Page) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	p.matrix = p.matrix.after(matrix{a: cos, b: sin, c: -sin, d: cos})
}

// Translate implements [vg.Canvas].
func (p *Page) Translate(by vg.Point) {
	p.matrix = p.matrix.after(matrix{a: 1, d: 1, e: float64(by.X), f: float64(by.Y)})
}

// Scale implements [vg.Canvas]. It scales the width of lines too.
func (p *Page) Scale(x, y float64) { p.matrix = p.matrix.after(matrix{a: x, d: y}) }

// Push implements [vg.Canvas].
func (p *Page) Push() { p.saved = append(p.saved, p.state) }

// Pop implements [vg.Canvas].
func (p *Page) Pop() {
	last := len(p.saved) - 1
	p.state, p.saved = p.saved[last], p.saved[:last]
}

// Fill implements [vg.Canvas].
func (p *Page) Fill(path vg.Path) { p.addShape(path, pen{}) }

// Stroke implements [vg.Canvas].
func (p *Page) Stroke(path vg.Path) {
	scale := p.matrix.scale()
	scaled := pen{width: round(p.pen.width * scale), offset: round(p.pen.offset * scale)}
	for _, dash := range p.pen.dashes {
		scaled.dashes = append(scaled.dashes, round(dash*scale))
	}
	if scaled.width > 0 {
		p.addShape(path, scaled)
	}
}

func (p *Page) addShape(path vg.Path, with pen) {
	if len(path) > 0 && p.color.A > 0 {
		p.marks = append(p.marks, shape{p.matrix.place(path), p.color, with})
	}
}

// DrawImage implements [vg.Canvas].
func (p *Page) DrawImage(r vg.Rectangle, img image.Image) {
	if !img.Bounds().Empty() {
		frame := matrix{a: float64(r.Size().X), d: float64(r.Size().Y), e: float64(r.Min.X), f: float64(r.Min.Y)}
		p.marks = append(p.marks, picture{img, p.matrix.after(frame)})
	}
}

// FillString implements [vg.Canvas]. A string that starts where the last one
// ended, such as a subscript, joins it in one line of text.
func (p *Page) FillString(face font.Face, at vg.Point, s string) {
	if s == "" || p.color.A == 0 {
		return
	}
	r := run{font: p.subsetOf(face), size: face.Font.Size, at: at, text: printable(s), width: Width(face, s)}
	r.font.add(r.text)
	if n := len(p.marks); n > 0 {
		if last, ok := p.marks[n-1].(*text); ok && last.matrix == p.matrix && last.color == p.color && round(last.end()-at.X) == 0 {
			last.runs = append(last.runs, r)
			return
		}
	}
	p.marks = append(p.marks, &text{p.matrix, p.color, []run{r}})
}

// round rounds to a hundredth of a point, which shortens files and hides the
// last bits of the layout's arithmetic. Layouts are full of exact halves, so the
// boundary between two results is moved a little off them.
func round(x vg.Length) vg.Length { return vg.Length(roundTo(float64(x), 100)) }

func roundTo(x, parts float64) float64 { return math.Floor(float64(x*parts)+0.5001) / parts }

// number writes x with at most four decimals.
func number[T ~float64](x T) string {
	return strconv.FormatFloat(roundTo(float64(x), 1e4), 'f', -1, 64)
}

// overWhite returns the opaque colour that c has on white paper.
func overWhite(c color.Color) color.NRGBA {
	r, g, b, a := c.RGBA()
	paper := 0xffff - a
	return color.NRGBA{uint8((r + paper) >> 8), uint8((g + paper) >> 8), uint8((b + paper) >> 8), 0xff}
}

// rgb returns the red, green and blue of each pixel on white paper, row by row from the top.
func rgb(img image.Image) []byte {
	bounds := img.Bounds()
	pixels := make([]byte, 0, 3*bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := overWhite(img.At(x, y))
			pixels = append(pixels, c.R, c.G, c.B)
		}
	}
	return pixels
}
