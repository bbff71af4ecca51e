package plotting

import (
	"bytes"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
)

const (
	printDPI   = 300
	screenDPI  = 240 // shown at half this size, a little larger than on paper
	mostPixels = 100e6
)

// Save writes the figure to each path, in the format that the path's extension
// names. An existing file is replaced only by a complete one.
func (f *Figure) Save(paths ...string) error {
	for _, path := range paths {
		format := strings.TrimPrefix(filepath.Ext(path), ".")
		if err := outfile.Write(path, func(w io.Writer) error { return f.Write(w, format) }); err != nil {
			return err
		}
	}
	return nil
}

// Write writes the figure as "pdf", "svg", "eps", "png" or "tiff". The first
// three keep its text as text, and embed its font. The same figure always gives the same bytes.
func (f *Figure) Write(w io.Writer, format string) error {
	if w == nil {
		return fault.Inputf("the writer of a figure is nil")
	}
	s, err := f.compose()
	if err != nil {
		return err
	}
	switch strings.ToLower(format) {
	case "pdf":
		return s.paint().WritePDF(w)
	case "svg":
		return s.paint().WriteSVG(w)
	case "eps":
		return s.paint().WriteEPS(w)
	case "png":
		return s.writePixels(w, s.paint().WritePNG)
	case "tiff", "tif":
		return s.writePixels(w, s.paint().WriteTIFF)
	}
	return fault.Inputf("a figure is written as pdf, svg, eps, png or tiff, not as %q", format)
}

// MIMEBundle shows the figure in a notebook.
func (f *Figure) MIMEBundle() (map[string][]byte, error) {
	s, err := f.compose()
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	if err := s.paint().WritePNG(&b, s.fittingDPI(screenDPI)); err != nil {
		return nil, err
	}
	return map[string][]byte{"text/plain": []byte(f.String()), "image/png; scale=2": b.Bytes()}, nil
}

func (s *sheet) squareInches() float64 { return float64(s.size.X / vg.Inch * s.size.Y / vg.Inch) }

// fittingDPI returns dpi, or less for a figure so large that it would take long to draw.
func (s *sheet) fittingDPI(dpi int) int {
	return min(dpi, int(math.Sqrt(mostPixels/4/s.squareInches())))
}

// writePixels calls the writer of an image with the figure's resolution.
func (s *sheet) writePixels(w io.Writer, write func(w io.Writer, dpi int) error) error {
	dpi := s.DPI
	if dpi == 0 {
		dpi = s.fittingDPI(printDPI)
	}
	if dpi < 10 || s.squareInches()*float64(dpi)*float64(dpi) > mostPixels {
		return fault.Inputf("an image has at least 10 dots an inch and at most %v million pixels: change its DPI of %d, or write SVG or PDF",
			mostPixels/1e6, dpi)
	}
	return write(w, dpi)
}
