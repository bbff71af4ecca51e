package page

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/hhrutter/lzw"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// raster is the device that paints pixels.
type raster struct{ *vgimg.Canvas }

// image paints the page with a number of dots to the inch.
func (p *Page) image(dpi int) image.Image {
	// Clearing an image is much quicker than filling a rectangle over it, as replay would.
	r := raster{vgimg.NewWith(vgimg.UseWH(p.size.X, p.size.Y), vgimg.UseDPI(dpi), vgimg.UseBackgroundColor(p.background))}
	for _, m := range p.marks {
		m.drawOn(r)
	}
	return r.Image()
}

func (r raster) shape(s shape) {
	r.SetColor(s.color)
	if s.pen.width == 0 {
		r.Fill(s.path)
		return
	}
	r.SetLineWidth(s.pen.width)
	r.SetLineDash(s.pen.dashes, s.pen.offset)
	r.Stroke(s.path)
}

func (r raster) text(t *text) {
	var outlines vg.Path
	for _, run := range t.runs {
		unit := float64(run.size) / float64(run.font.em())
		m := t.matrix.from(run.at).after(matrix{a: unit, d: unit})
		for _, character := range run.text {
			outlines = append(outlines, m.place(run.font.outline(character))...)
			m = m.after(matrix{a: 1, d: 1, e: float64(run.font.advance(character))})
		}
	}
	r.shape(shape{path: outlines, color: t.color})
}

func (r raster) picture(p picture) {
	bounds, dots := p.image.Bounds(), r.DPI()/float64(vg.Inch)
	w, h := float64(bounds.Dx()), float64(bounds.Dy())
	toSquare := matrix{a: 1 / w, d: -1 / h, e: -float64(bounds.Min.X) / w, f: float64(bounds.Max.Y) / h}
	m := matrix{a: dots, d: -dots, f: float64(r.Image().Bounds().Dy())}.after(p.matrix).after(toSquare)
	draw.NearestNeighbor.Transform(r.Image(), f64.Aff3{m.a, m.c, m.e, m.b, m.d, m.f}, p.image, bounds, draw.Over, nil)
}

// WritePNG writes the page as PNG. The file states its resolution, so that a document shows it at its true size.
func (p *Page) WritePNG(w io.Writer, dpi int) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, p.image(dpi)); err != nil {
		return err
	}
	const headerLength, inMetres = 33, 1
	perMetre := long(uint32(math.Round(float64(dpi) / 0.0254)))
	chunk := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{inMetres})
	header := encoded.Next(headerLength)
	_, err := w.Write(slices.Concat(header, long(uint32(len(chunk)-4)), chunk, long(crc32.ChecksumIEEE(chunk)), encoded.Bytes()))
	return err
}

// WriteTIFF writes the page as journals ask for TIFF: in RGB with no alpha
// channel, compressed by LZW, and with its resolution. Package x/image/tiff can do none of the three.
func (p *Page) WriteTIFF(w io.Writer, dpi int) error {
	img := p.image(dpi)
	var strip bytes.Buffer
	compressor := lzw.NewWriter(&strip, true)
	_, err := compressor.Write(rgb(img))
	if err := cmp.Or(err, compressor.Close()); err != nil {
		return err
	}

	// The file is a header, two values too long for the directory, the directory, and the pixels (TIFF 6.0, section 2).
	const (
		short, whole, fraction = 3, 4, 5 // the types of a value
		entries                = 12
		depthsAt, resolutionAt = 8, 14
		directoryAt            = 22
		stripAt                = directoryAt + 2 + 12*entries + 4
	)
	entry := func(tag, kind, count, value int) []byte {
		if kind == short && count == 1 {
			return words(tag, kind, 0, count, value, 0)
		}
		return append(words(tag, kind, 0, count), long(uint32(value))...)
	}
	size := img.Bounds().Size()
	_, err = w.Write(slices.Concat(
		[]byte("MM"), words(42), long(directoryAt), words(8, 8, 8), long(uint32(dpi)), long(1), words(entries),
		entry(256, whole, 1, size.X),          // ImageWidth
		entry(257, whole, 1, size.Y),          // ImageLength
		entry(258, short, 3, depthsAt),        // BitsPerSample
		entry(259, short, 1, 5),               // Compression: LZW
		entry(262, short, 1, 2),               // PhotometricInterpretation: RGB
		entry(273, whole, 1, stripAt),         // StripOffsets
		entry(277, short, 1, 3),               // SamplesPerPixel
		entry(278, whole, 1, size.Y),          // RowsPerStrip
		entry(279, whole, 1, strip.Len()),     // StripByteCounts
		entry(282, fraction, 1, resolutionAt), // XResolution
		entry(283, fraction, 1, resolutionAt), // YResolution
		entry(296, short, 1, 2),               // ResolutionUnit: the inch
		long(0), strip.Bytes()))
	return err
}
