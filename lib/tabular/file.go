package tabular

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/office"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/textfile"
)

// Read reads a table with a header from CSV, TSV, JSON records or the first sheet of an XLSX workbook.
// A column holds numbers if all its cells are numbers or missing, as "" and "NA" are. Otherwise it holds texts.
func Read(ctx context.Context, path string) (*Table, error) {
	text, err := textfile.OpenOne(ctx, path, textfile.Options{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = text.Close() }() // It was only read.
	file, err := text.Table(ctx)
	if err != nil {
		return nil, err
	}

	t := New(file.Header()...)
	for j, name := range t.Columns {
		if t.Columns[j] = cmp.Or(name, "column_"+strconv.Itoa(j+1)); t.Column(t.Columns[j]) < j {
			return nil, fault.At(text.Name, file.Line, "two columns are headed %q; rename one", name)
		}
	}
	var lines []int
	for row, err := range file.Rows() {
		if err != nil {
			return nil, err
		}
		t.Add()
		for j := range t.Columns {
			if cell := strings.TrimSpace(row.At(j)); cell != "" {
				t.Rows[len(lines)][j] = Text(cell)
			}
		}
		lines = append(lines, row.Line)
	}
	for j := range t.Columns {
		if i, err := t.parseNumbers(j); err != nil {
			return nil, fault.At(text.Name, lines[i], "%w", err)
		}
	}
	return t, nil
}

// code matches what looks like a number but is an id, since it would lose its leading zeros or last digits.
var code = regexp.MustCompile(`^(0\d+|\d{16,})$`)

// parseNumbers turns a column of texts into numbers, if it holds nothing else. It fails
// at a row such as "1,234", unless another row shows that the comma marks decimals.
func (t *Table) parseNumbers(j int) (row int, err error) {
	numbers := make([]Cell, len(t.Rows))
	known, commas := false, false
	for i, cells := range t.Rows {
		text := cells[j].text
		if textfile.IsNull(text) {
			continue
		}
		x, ambiguity := textfile.ParseNumber(text)
		if ambiguity != nil {
			var notNumber error
			if x, notNumber = textfile.ParseNumber(strings.Replace(text, ",", ".", 1)); notNumber != nil {
				return 0, nil
			}
			row, err = cmp.Or(row, i), cmp.Or(err, ambiguity)
		}
		if known, commas = true, commas || ambiguity == nil && strings.Contains(text, ","); code.MatchString(text) {
			return 0, nil
		}
		if numbers[i] = Number(x); !strings.ContainsAny(text, ".,eE") {
			numbers[i] = Int(int(x))
		}
	}
	if err != nil && !commas {
		return row, err
	}
	for i := 0; i < len(numbers) && known; i++ {
		t.Rows[i][j] = numbers[i]
	}
	return 0, nil
}

// Save writes the table in the format that the path's ending names: .tsv, .csv, .xlsx, .json, .md, .tex, .html or .txt.
func (t *Table) Save(path string) error {
	write, ok := map[string]func(io.Writer) error{
		".tsv": t.WriteTSV, ".csv": t.WriteCSV, ".xlsx": t.WriteXLSX, ".json": t.WriteJSON,
		".md": t.WriteMarkdown, ".tex": t.WriteLaTeX, ".html": t.WriteHTML, ".txt": t.WriteText,
	}[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return cmp.Or(t.err, fault.Inputf("%s: a table's file ends in .tsv, .csv, .xlsx, .json, .md, .tex, .html or .txt", path))
	}
	return outfile.Save(context.Background(), path, write)
}

// WriteXLSX writes a workbook of one sheet. A text stays a text, even if it starts with "=".
func (t *Table) WriteXLSX(w io.Writer) error {
	if t.err != nil {
		return t.err
	}
	rows := make([][]office.Value, 1+len(t.Rows))
	for j, name := range t.Columns {
		rows[0] = append(rows[0], office.Value{Text: name})
		for i, row := range t.Rows {
			var v office.Value
			if c := cellAt(row, j); c.finite() {
				v.Number, v.IsNumber = c.Float()
			} else if !c.isMissing() {
				v.Text = c.String()
			}
			rows[i+1] = append(rows[i+1], v)
		}
	}
	workbook, err := office.WriteSheet(context.Background(), rows)
	if err == nil {
		_, err = w.Write(workbook)
	}
	return err
}
