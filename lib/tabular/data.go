package tabular

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// records calls write with the header and then each row, at full precision.
// Texts and column names pass through protect.
func (t *Table) records(protect func(string) string, write func([]string) error) error {
	if t.err != nil {
		return t.err
	}
	record := make([]string, len(t.Columns))
	for j, name := range t.Columns {
		record[j] = protect(name)
	}
	if err := write(record); err != nil {
		return err
	}
	for _, row := range t.Rows {
		for j := range record {
			if c := cellAt(row, j); c.IsText() {
				record[j] = protect(c.text)
			} else {
				record[j] = c.String()
			}
		}
		if err := write(record); err != nil {
			return err
		}
	}
	return nil
}

// WriteTSV writes a header and one line a row, for programs. A tab or line
// break in a text becomes a space, and only a text that starts with a double
// quote is quoted. For a spreadsheet, use [Table.WriteCSV].
func (t *Table) WriteTSV(w io.Writer) error {
	b := bufio.NewWriterSize(w, 1<<16)
	err := t.records(tsvField, func(record []string) error {
		line := b.AvailableBuffer()
		for j, field := range record {
			if j > 0 {
				line = append(line, '\t')
			}
			line = append(line, field...)
		}
		_, err := b.Write(append(line, '\n'))
		return err
	})
	if err != nil {
		return err
	}
	return b.Flush()
}

func tsvField(s string) string {
	if s = oneLine(s); strings.HasPrefix(s, `"`) {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

// WriteCSV writes a header and the rows as RFC 4180 has them, with "\n" line
// ends. A text that a spreadsheet would run as a formula gets an apostrophe before it.
func (t *Table) WriteCSV(w io.Writer) error {
	c := csv.NewWriter(w)
	if err := t.records(noFormula, c.Write); err != nil {
		return err
	}
	c.Flush()
	return c.Error()
}

func noFormula(s string) string {
	start := strings.TrimLeft(s, " \t\r\n")
	if len(start) < 2 || !strings.Contains("=+-@", start[:1]) {
		return s
	}
	if _, err := strconv.ParseFloat(s, 64); err == nil && isFigure(s) {
		return s
	}
	return "'" + s
}

// WriteJSON writes an array with one object a row, keyed by column in the
// columns' order. An empty cell, NaN and the infinities are null.
func (t *Table) WriteJSON(w io.Writer) error {
	if t.err != nil {
		return t.err
	}
	b := bufio.NewWriter(w)
	quote := jsonQuoter()
	keys := make([]string, len(t.Columns))
	for j, name := range t.Columns {
		keys[j] = quote(name) + ": "
	}
	fields := make([]string, len(keys))
	before := "[\n  {"
	for _, row := range t.Rows {
		for j, key := range keys {
			switch c := cellAt(row, j); {
			case c.IsText():
				fields[j] = key + quote(c.text)
			case c.finite():
				fields[j] = key + c.String()
			default:
				fields[j] = key + "null"
			}
		}
		if _, err := b.WriteString(before + strings.Join(fields, ", ") + "}"); err != nil {
			return err
		}
		before = ",\n  {"
	}
	end := "\n]\n"
	if len(t.Rows) == 0 {
		end = "[]\n"
	}
	if _, err := b.WriteString(end); err != nil {
		return err
	}
	return b.Flush()
}

// jsonQuoter returns a function that quotes a string and leaves <, > and & legible.
func jsonQuoter() func(string) string {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	return func(s string) string {
		buf.Reset()
		_ = enc.Encode(s) // a string always encodes
		return strings.TrimSuffix(buf.String(), "\n")
	}
}
