package plotting

import (
	"bytes"
	"cmp"
	"image/color"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
)

// gonum keeps its PDF document to itself, so only fpdf's defaults can stop
// the clock and the order of maps from changing a file's bytes.
func init() {
	epoch := time.Unix(0, 0).UTC()
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
}

const (
	printDPI   = 300
	screenDPI  = 240 // shown at half this size, a little larger than on paper
	mostPixels = 100e6
)

// Save writes the figure to each path, as PNG, SVG or PDF by its extension.
// An existing file is replaced only by a complete one.
func (f *Figure) Save(paths ...string) error {
	for _, path := range paths {
		format := strings.TrimPrefix(filepath.Ext(path), ".")
		if err := outfile.Write(path, func(w io.Writer) error { return f.Write(w, format) }); err != nil {
			return err
		}
	}
	return nil
}

// Write writes the figure as "png", "svg" or "pdf". The same figure always gives the same bytes.
func (f *Figure) Write(w io.Writer, format string) error {
	s, err := f.compose()
	if err != nil {
		return err
	}
	switch strings.ToLower(format) {
	case "png":
		if f.DPI != 0 {
			return s.writePNG(w, f.DPI)
		}
		return s.writePNG(w, s.fittingDPI(printDPI))
	case "svg":
		c := vgsvg.New(s.size.X, s.size.Y)
		s.paintOn(steady{c})
		_, err = c.WriteTo(w)
	case "pdf":
		c := vgpdf.New(s.size.X, s.size.Y)
		s.paintOn(steady{pdfCanvas{c}})
		_, err = c.WriteTo(w)
	default:
		err = fault.Inputf("a figure is written as png, svg or pdf, not as %q", format)
	}
	return err
}

// MIMEBundle shows the figure in a notebook.
func (f *Figure) MIMEBundle() (map[string][]byte, error) {
	s, err := f.compose()
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	if err := s.writePNG(&b, s.fittingDPI(screenDPI)); err != nil {
		return nil, err
	}
	return map[string][]byte{"text/plain": []byte(f.String()), "image/png; scale=2": b.Bytes()}, nil
}

func (s *sheet) squareInches() float64 { return float64(s.size.X / vg.Inch * s.size.Y / vg.Inch) }

// fittingDPI returns dpi, or less for a figure so large that it would take long to draw.
func (s *sheet) fittingDPI(dpi int) int {
	return min(dpi, int(math.Sqrt(mostPixels/4/s.squareInches())))
}

func (s *sheet) writePNG(w io.Writer, dpi int) error {
	if dpi < 10 || s.squareInches()*float64(dpi)*float64(dpi) > mostPixels {
		return fault.Inputf("a PNG has at least 10 dots an inch and at most %v million pixels: change its DPI of %d, or write SVG or PDF",
			mostPixels/1e6, dpi)
	}
	// Clearing an image is much quicker than filling a rectangle over it.
	c := vgimg.NewWith(vgimg.UseWH(s.size.X, s.size.Y), vgimg.UseDPI(dpi), vgimg.UseBackgroundColor(s.takeBackground()))
	s.paintOn(steady{c})
	return png.Encode(w, c.Image())
}

// takeBackground returns the plot's background colour, which the whole sheet gets in its place.
func (s *sheet) takeBackground() color.Color {
	background := cmp.Or[color.Color](s.plot.BackgroundColor, color.Transparent)
	s.plot.BackgroundColor = nil
	return background
}

func (s *sheet) paintOn(canvas vg.Canvas) {
	c := draw.NewCanvas(canvas, s.size.X, s.size.Y)
	if s.plot.BackgroundColor != nil {
		fill(c, s.takeBackground(), c.Path())
	}
	s.plot.Draw(s.paintFrame(c))
}

// steady is a canvas that rounds points to a hundredth of a printer's point,
// which shortens files and hides the last bits of the layout's arithmetic.
// Text that plotters of a user's own draw becomes outlines, as ours does.
type steady struct{ vg.Canvas }

func (c steady) Fill(path vg.Path)   { c.Canvas.Fill(mapPath(path, roundPoint)) }
func (c steady) Stroke(path vg.Path) { c.Canvas.Stroke(mapPath(path, roundPoint)) }

func (c steady) FillString(face font.Face, at vg.Point, s string) {
	var path vg.Path
	if trace(face, s, at, &path); len(path) > 0 {
		c.Fill(path)
	}
}

func roundPoint(p vg.Point) vg.Point {
	// Layouts are full of exact halves, so the boundary is moved off them.
	round := func(x vg.Length) vg.Length { return vg.Length(math.Floor(float64(x*100)+0.5001) / 100) }
	return vg.Point{X: round(p.X), Y: round(p.Y)}
}

// pdfCanvas mends two faults of gonum's: it draws a quadratic curve as another
// curve, and it darkens a translucent colour.
type pdfCanvas struct{ vg.Canvas }

func (c pdfCanvas) Fill(path vg.Path)   { c.Canvas.Fill(cubic(path)) }
func (c pdfCanvas) Stroke(path vg.Path) { c.Canvas.Stroke(cubic(path)) }

func (c pdfCanvas) SetColor(with color.Color) {
	if with != nil {
		with = color.RGBA(color.NRGBAModel.Convert(with).(color.NRGBA)) // components not multiplied by alpha
	}
	c.Canvas.SetColor(with)
}

// cubic rewrites the quadratic curves of path, in place, as the cubics that equal them.
func cubic(path vg.Path) vg.Path {
	for i := 1; i < len(path); i++ {
		if part := &path[i]; part.Type == vg.CurveComp && len(part.Control) == 1 {
			pull := part.Control[0].Scale(2)
			part.Control = []vg.Point{path[i-1].Pos.Add(pull).Scale(1.0 / 3), part.Pos.Add(pull).Scale(1.0 / 3)}
		}
	}
	return path
}
