// Package office reads PDF, and reads and writes XLSX, through two large libraries.
//
// A notebook's cells are built with the tag termhood_kernel, which leaves those libraries
// out: the cell then hands the job to the termhood program, which calls [Serve]. So
// the libraries cost a kernel nothing until it needs them. Any other program links them.
package office

import (
	"context"
	"encoding/gob"
	"io"

	"github.com/termhood/termhood/internal/fault"
)

const (
	// MaxFile is the most bytes in a PDF, a Word file or a workbook.
	MaxFile = 512 << 20
	// MaxUnpacked is the most bytes that the parts of a Word file or a workbook may unpack to.
	MaxUnpacked = 1 << 30
)

// A Page is the text on one page of a PDF. Places are in points from its lower left corner.
type Page struct {
	Width, Height float64
	// Lines are in the order in which the file draws them. A wide gap ends a line.
	Lines []Line
}

// A Line is a run of text with its bounding box.
type Line struct {
	Text                     string
	Left, Right, Top, Bottom float64
}

// A Sheet is one sheet of a workbook, with its cells as they are shown.
type Sheet struct {
	Name string
	Rows [][]string
	// Others names the workbook's other sheets that are visible and not empty.
	Others []string
}

// A Value is the content of a cell to write. A text is never taken for a formula.
type Value struct {
	Text     string
	Number   float64
	IsNumber bool
}

// A job is one call of this package, and a result its outcome.
type (
	job struct {
		PDF, Workbook []byte
		Sheet         string
		Write         [][]Value
	}
	result struct {
		Pages    []Page
		Sheet    Sheet
		Workbook []byte
		// Refusal is the message for a file that cannot be read, between two programs.
		Refusal string
	}
)

// ReadPDF returns the text of each page.
func ReadPDF(ctx context.Context, data []byte) ([]Page, error) {
	if len(data) == 0 {
		return nil, fault.Inputf("the file is empty")
	}
	r, err := do(ctx, job{PDF: data})
	return r.Pages, err
}

// ReadSheet returns the sheet with a name or a number from 1 or, if the name is empty, the first that holds anything.
func ReadSheet(ctx context.Context, workbook []byte, name string) (Sheet, error) {
	if len(workbook) == 0 {
		return Sheet{}, fault.Inputf("the file is empty")
	}
	r, err := do(ctx, job{Workbook: workbook, Sheet: name})
	return r.Sheet, err
}

// WriteSheet returns a workbook of one sheet, whose first row is a header.
func WriteSheet(ctx context.Context, rows [][]Value) ([]byte, error) {
	r, err := do(ctx, job{Write: rows})
	return r.Workbook, err
}

// Serve does one job for a notebook's cell.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var j job
	if err := gob.NewDecoder(in).Decode(&j); err != nil {
		return err
	}
	r, err := do(ctx, j)
	if fault.IsInput(err) {
		r = result{Refusal: err.Error()}
	} else if err != nil {
		return err
	}
	return gob.NewEncoder(out).Encode(r)
}
