//go:build !termhood_kernel

package office

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/home"
)

// pdfiumPool runs PDFium as WebAssembly, with no access to any file and with 1 GiB of memory.
var pdfiumPool = sync.OnceValues(func() (pdfium.Pool, error) {
	const pagesOfMemory = 1 << 30 / (64 << 10)
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pagesOfMemory)
	// Compiling it takes seconds, so the machine code is kept where the home can be written.
	if dir, err := home.Dir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "pdfium")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		MaxTotal: runtime.GOMAXPROCS(0), RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

func readPDF(ctx context.Context, data []byte) ([]Page, error) {
	pool, err := pdfiumPool()
	if err != nil {
		return nil, err
	}
	reader, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }() // It has only read.

	document, err := reader.OpenDocument(&requests.OpenDocument{File: &data})
	switch {
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return nil, fault.Inputf("the PDF is locked by a password; save a copy without one")
	case err != nil:
		return nil, fault.Inputf("this is not a PDF, or it is damaged")
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document.Document})
	if err != nil {
		return nil, fault.Inputf("the PDF is damaged: %w", err)
	}

	var pages []Page
	for i := 0; i < count.PageCount && ctx.Err() == nil; i++ {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: document.Document, Index: i}}
		size, errSize := reader.GetPageSize(&requests.GetPageSize{Page: page})
		text, errText := reader.GetPageTextStructured(&requests.GetPageTextStructured{Page: page, Mode: requests.GetPageTextStructuredModeChars})
		if err := cmp.Or(errSize, errText); err != nil {
			return nil, fault.Inputf("page %d of the PDF is damaged, or needs more than the limit of 1 GiB: %.200s", i+1, err)
		}
		pages = append(pages, Page{size.Width, size.Height, linesOf(text.Chars)})
	}
	return pages, ctx.Err()
}

// linesOf gathers characters into lines. It leaves out those that run across
// the page's own direction, as a watermark or a stamp in the margin does.
func linesOf(chars []*responses.GetPageTextStructuredChar) []Line {
	quarter := func(angle float64) float64 { return math.Mod(math.Round(angle/(math.Pi/4)), 8) }
	votes, usual := map[float64]int{}, 0.0
	for _, c := range chars {
		if votes[quarter(c.Angle)]++; votes[quarter(c.Angle)] > votes[usual] {
			usual = quarter(c.Angle)
		}
	}

	var lines []Line
	var text strings.Builder
	var open Line
	end := func() {
		if open.Text = strings.TrimSpace(text.String()); open.Text != "" {
			lines = append(lines, open)
		}
		text.Reset()
	}
	for _, c := range chars {
		box, height := c.PointPosition, open.Top-open.Bottom
		switch {
		case strings.TrimSpace(c.Text) == "":
			// PDFium also puts a line break after a subscript, so only the places say where a line ends.
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			continue
		case quarter(c.Angle) != usual:
			continue
		case usual == 0 && (box.Top < open.Bottom-2 || box.Bottom > open.Top+height || box.Left < open.Right-4*max(height, 5) || box.Left > open.Right+max(1.8*height, 10)):
			end()
		}
		if text.Len() == 0 {
			open = Line{Left: box.Left, Right: box.Right, Top: box.Top, Bottom: box.Bottom}
		}
		open.Right, open.Top, open.Bottom = max(open.Right, box.Right), max(open.Top, box.Top), min(open.Bottom, box.Bottom)
		// PDFium gives a hyphen at a line's end a code of its own.
		if c.Text == "\x02" || c.Text == "\ufffe" {
			text.WriteByte('-')
			end()
		} else {
			text.WriteString(c.Text)
		}
	}
	end()
	return lines
}
