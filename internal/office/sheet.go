//go:build !termhood_kernel

package office

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/termhood/termhood/internal/fault"
)

// maxCells is the most cells in a sheet, with the empty ones to the left of a filled one.
const maxCells = 10_000_000

func readSheet(ctx context.Context, workbook []byte, name string) (Sheet, error) {
	if bytes.HasPrefix(workbook, []byte("\xd0\xcf\x11\xe0")) {
		return Sheet{}, fault.Inputf("the workbook is locked by a password, or is in the old .xls format; save it as a plain .xlsx")
	}
	f, err := excelize.OpenReader(bytes.NewReader(workbook), excelize.Options{UnzipSizeLimit: MaxUnpacked, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return Sheet{}, fault.Inputf("this is not an XLSX workbook, or it is damaged or unpacks to more than 1 GiB: %w", err)
	}
	defer func() { _ = f.Close() }() // It was only read.

	sheet, err := chooseSheet(f, name)
	if err != nil {
		return sheet, err
	}
	if sheet.Rows, err = shownRows(ctx, f, sheet.Name, false); err == nil {
		err = cmp.Or(computeFormulas(ctx, f, sheet), fillMerged(f, sheet))
	}
	if err != nil && !fault.IsInput(err) {
		return sheet, cmp.Or(ctx.Err(), fault.Inputf("the sheet %q is damaged: %w", sheet.Name, err))
	}
	return sheet, err
}

func chooseSheet(f *excelize.File, name string) (Sheet, error) {
	names := f.GetSheetList()
	if at := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
		return Sheet{Name: names[at]}, nil
	}
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= len(names) {
		return Sheet{Name: names[n-1]}, nil
	}
	if name != "" || len(names) == 0 {
		return Sheet{}, fault.Inputf("the workbook has no sheet %q; %s", name, fault.Suggest(name, names))
	}
	filled := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		visible, _ := f.GetSheetVisible(name)
		rows, err := shownRows(context.Background(), f, name, true)
		return !visible || err == nil && len(rows) == 0
	})
	if len(filled) == 0 {
		return Sheet{Name: names[0]}, nil
	}
	return Sheet{Name: filled[0], Others: filled[1:]}, nil
}

// shownRows returns a sheet's rows up to the last filled one or, with firstOnly, up to the first.
func shownRows(ctx context.Context, f *excelize.File, sheet string, firstOnly bool) (rows [][]string, err error) {
	reader, err := f.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	cells, filled := 0, 0
	for ctx.Err() == nil && (!firstOnly || filled == 0) && reader.Next() {
		row, err := reader.Columns()
		if err != nil {
			return nil, err
		}
		if cells += 1 + len(row); cells > maxCells {
			return nil, fault.Inputf("the sheet %q has more than the limit of %d cells", sheet, maxCells)
		}
		if rows = append(rows, row); len(row) > 0 {
			filled = len(rows)
		}
	}
	return rows[:filled], cmp.Or(ctx.Err(), reader.Error())
}

// computeFormulas fills the cells whose formula has no saved value, as in a workbook that a script wrote.
func computeFormulas(ctx context.Context, f *excelize.File, sheet Sheet) error {
	for i, row := range sheet.Rows {
		for j, text := range row {
			if text != "" || ctx.Err() != nil {
				continue
			}
			cell, _ := excelize.CoordinatesToCellName(j+1, i+1) // The cell exists, so it has a name.
			formula, err := f.GetCellFormula(sheet.Name, cell)
			if err != nil {
				return err
			}
			if formula == "" {
				continue
			}
			if row[j], err = f.CalcCellValue(sheet.Name, cell); err != nil {
				return fault.Inputf("the formula in %s of %q has no saved value, and cannot be computed: open the workbook in a spreadsheet and save it", cell, sheet.Name)
			}
		}
	}
	return ctx.Err()
}

// fillMerged gives a cell that is merged down over several rows to each of those rows.
func fillMerged(f *excelize.File, sheet Sheet) error {
	merged, err := f.GetMergeCells(sheet.Name, true)
	for _, m := range merged {
		column, top, errStart := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, errEnd := excelize.CellNameToCoordinates(m.GetEndAxis())
		if errStart != nil || errEnd != nil || top > len(sheet.Rows) || column > len(sheet.Rows[top-1]) {
			continue
		}
		for i := top; i < min(bottom, len(sheet.Rows)); i++ {
			// A row that holds nothing else only makes the cell taller.
			if len(sheet.Rows[i]) > 0 {
				sheet.Rows[i] = append(sheet.Rows[i], make([]string, max(column-len(sheet.Rows[i]), 0))...)
				sheet.Rows[i][column-1] = sheet.Rows[top-1][column-1]
			}
		}
	}
	return err
}

// writeSheet writes a sheet whose header is bold and stays in view, with columns as wide as their content.
func writeSheet(rows [][]Value) ([]byte, error) {
	const name, widest = "Sheet1", 60
	if len(rows) > excelize.TotalRows {
		return nil, fault.Inputf("a sheet holds %d rows, and the table has %d; write a .csv", excelize.TotalRows, len(rows))
	}
	f := excelize.NewFile()
	defer func() { _ = f.Close() }() // The workbook is in memory by then.
	bold, errStyle := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	w, errWriter := f.NewStreamWriter(name)
	if err := cmp.Or(errStyle, errWriter); err != nil {
		return nil, err
	}

	err := w.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	for j := 0; len(rows) > 0 && j < len(rows[0]); j++ {
		width := 8
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[j].Text))
		}
		err = cmp.Or(err, w.SetColWidth(j+1, j+1, float64(min(width, widest)+2)))
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		cells := make([]any, len(rows[i]))
		for j, v := range rows[i] {
			switch {
			case utf8.RuneCountInString(v.Text) > excelize.TotalCellChars:
				return nil, fault.Inputf("row %d has a text longer than the %d characters that a cell holds; write a .csv", i+1, excelize.TotalCellChars)
			case i == 0:
				cells[j] = excelize.Cell{StyleID: bold, Value: v.Text}
			case v.IsNumber:
				cells[j] = v.Number
			case v.Text != "":
				cells[j] = v.Text
			}
		}
		err = w.SetRow("A"+strconv.Itoa(i+1), cells)
	}
	if err = cmp.Or(err, w.Flush()); err != nil {
		return nil, err
	}
	workbook, err := f.WriteToBuffer()
	return workbook.Bytes(), err
}
