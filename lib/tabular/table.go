// Package tabular holds a table of texts and numbers, and writes it for
// programs (TSV, CSV, JSON) and for people (aligned text, Markdown, HTML, LaTeX).
//
// The formats for programs keep every digit. Those for people round each
// column to the fewest decimals that its numbers need, at most four. In all of
// them a text stays a text: it never becomes a formula, a tag or a command.
package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Table is rows of cells under named columns. A row with fewer cells than
// there are columns ends in empty cells.
type Table struct {
	Title   string // shown above the table in the formats for people
	Note    string // shown below it
	Columns []string
	Rows    [][]Cell
}

// New returns a table with these columns and no rows.
func New(columns ...string) *Table { return &Table{Columns: columns} }

// Add appends a row. It panics if there are more cells than columns.
func (t *Table) Add(cells ...Cell) {
	if len(cells) > len(t.Columns) {
		panic(fmt.Sprintf("tabular: %d cells for %d columns", len(cells), len(t.Columns)))
	}
	row := make([]Cell, len(t.Columns))
	copy(row, cells)
	t.Rows = append(t.Rows, row)
}

// Column returns the index of the named column, or -1.
func (t *Table) Column(name string) int { return slices.Index(t.Columns, name) }

// Head returns a table of the first n rows, which it shares with t.
func (t *Table) Head(n int) *Table {
	head := *t
	head.Rows = slices.Clip(t.Rows[:min(max(n, 0), len(t.Rows))])
	return &head
}

// Select returns a table of the named columns, in that order. It panics on a
// name that is not a column.
func (t *Table) Select(columns ...string) *Table {
	out := &Table{Title: t.Title, Note: t.Note, Columns: columns, Rows: make([][]Cell, len(t.Rows))}
	for _, name := range columns {
		j := t.Column(name)
		if j < 0 {
			panic(fmt.Sprintf("tabular: no column %q; there are %s", name, strings.Join(t.Columns, ", ")))
		}
		for i, row := range t.Rows {
			out.Rows[i] = append(out.Rows[i], cellAt(row, j))
		}
	}
	return out
}

func cellAt(row []Cell, j int) Cell {
	if j >= len(row) {
		return Cell{}
	}
	return row[j]
}

// maxDecimals is how finely the formats for people show a number.
const maxDecimals = 4

// A layout is how one column is shown to people.
type layout struct {
	decimals int
	right    bool // the column holds numbers, or texts that start as numbers do, like "0.56 ± 0.01"
}

func (t *Table) layouts() []layout {
	layouts := make([]layout, len(t.Columns))
	for j := range layouts {
		figures, words := 0, 0
		for _, row := range t.Rows {
			c := cellAt(row, j)
			if _, ok := c.Float(); ok || isFigure(c.text) {
				figures++
			} else if c.text != "" {
				words++
			}
			if c.kind == number {
				_, fraction, _ := strings.Cut(c.String(), ".")
				layouts[j].decimals = min(max(layouts[j].decimals, len(fraction)), maxDecimals)
			}
		}
		layouts[j].right = figures > words
	}
	return layouts
}

func isFigure(s string) bool {
	return strings.ContainsAny(s, "0123456789") && strings.Trim(s, "0123456789.,+-−±%()[] ") == ""
}

// show returns a cell as people read it, on one line.
func (l layout) show(c Cell) string {
	if c.kind != number {
		return oneLine(c.String())
	}
	f, _ := c.Float()
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e15) {
		return strconv.FormatFloat(f, 'g', 3, 64)
	}
	return strconv.FormatFloat(f, 'f', l.decimals, 64)
}

// shown returns the header and then each row as people read them, escaped.
func (t *Table) shown(escape func(string) string) ([][]string, []layout) {
	layouts := t.layouts()
	lines := make([][]string, len(t.Rows)+1)
	for j, name := range t.Columns {
		lines[0] = append(lines[0], escape(oneLine(name)))
		for i, row := range t.Rows {
			lines[i+1] = append(lines[i+1], escape(layouts[j].show(cellAt(row, j))))
		}
	}
	return lines, layouts
}

// oneLine turns tabs, line breaks and other control characters into spaces.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || 0x7f <= r && r <= 0x9f || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, s)
}
