package textfile

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/office"
	"github.com/termhood/termhood/internal/progress"
)

func (f File) isWorkbook() bool { return f.Ext() == ".xlsx" || f.Ext() == ".xlsm" }

// Bytes returns all of a file that can be read only as a whole, such as a PDF.
func (f File) Bytes() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }() // It was only read.
	tooLarge := fault.Inputf("%s: the file is larger than the limit of %d MiB", f.Name, office.MaxFile>>20)
	if f.Size > office.MaxFile {
		return nil, tooLarge
	}
	return io.ReadAll(&limited{r, office.MaxFile, tooLarge})
}

// sheetText reads a sheet of a workbook as the TSV that a spreadsheet would save,
// so that it passes through the same reader as any other table.
func (f File) sheetText(ctx context.Context, name string) (*Text, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	sheet, err := office.ReadSheet(ctx, data, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	if len(sheet.Others) > 0 {
		progress.Warn(ctx, fmt.Sprintf("%s: the sheet %q is read, and not %s; choose with ReadOptions.Sheet", f.Name, sheet.Name, fault.Examples(sheet.Others)))
	}

	width := 0
	for _, row := range sheet.Rows {
		width = max(width, len(row))
	}
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	w.Comma = '\t'
	for _, row := range sheet.Rows {
		if len(row) > 0 {
			row = slices.Concat(row, make([]string, width-len(row)))
		}
		_ = w.Write(row) // A buffer takes all.
		if text.Len() > office.MaxUnpacked {
			return nil, fault.Inputf("%s: the sheet holds more than the limit of 1 GiB of text", f.Name)
		}
	}
	w.Flush()
	t, err := Decode(ctx, f.Name, &text, "")
	if err == nil {
		t.Ext, t.IsSheet = ".tsv", true
	}
	return t, err
}
