// Package tabular holds a table of texts and numbers, and writes it for
// programs (TSV, CSV, XLSX, JSON) and for people (aligned text, Markdown, HTML, LaTeX).
//
// The formats for programs keep every digit. Those for people round each
// column to the fewest decimals that its numbers need, at most four. In all of
// them a text stays a text: it never becomes a formula, a tag or a command.
//
// The verbs, such as [Table.Where], [Table.Sort] and [Table.Group], each return a new table, so
// they chain. If one fails, those after it do nothing, and its error comes at the end: from
// [Table.Err], from writing or showing the table, or from taking a column out of it.
package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/internal/fault"
)

// A Table is rows of cells under named columns. A row with fewer cells than
// there are columns ends in empty cells.
type Table struct {
	Title   string // shown above the table in the formats for people
	Note    string // shown below it
	Columns []string
	Rows    [][]Cell

	styles map[string]style // by column
	err    error            // of the first verb that failed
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

func cellAt(row []Cell, j int) Cell {
	if j >= len(row) {
		return Cell{}
	}
	return row[j]
}

// Err returns the error of the first verb that failed on the way to this table, or nil.
func (t *Table) Err() error { return t.err }

// with returns a table like t that has other rows.
func (t *Table) with(rows [][]Cell) *Table {
	other := *t
	other.Columns, other.Rows = slices.Clip(t.Columns), rows
	return &other
}

// failed returns the table that stands for an error.
func failed(err error) *Table { return &Table{err: err} }

// places returns the indexes of some columns, or the error of the table or of a name that it lacks.
func (t *Table) places(names ...string) ([]int, error) {
	if t.err != nil {
		return nil, t.err
	}
	places := make([]int, len(names))
	for i, name := range names {
		if places[i] = t.Column(name); places[i] < 0 {
			return nil, fault.Inputf("the table has no column %q; %s", name, fault.Suggest(name, t.Columns))
		}
	}
	return places, nil
}

// Floats returns a column's numbers, with NaN for an empty cell. It refuses a column that holds text.
func (t *Table) Floats(column string) ([]float64, error) {
	places, err := t.places(column)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(t.Rows))
	for i, row := range t.Rows {
		if values[i], err = numberIn(column, cellAt(row, places[0])); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func numberIn(column string, c Cell) (float64, error) {
	if x, ok := c.Float(); ok {
		return x, nil
	}
	if c.text != "" {
		return math.NaN(), fault.Inputf("the column %s holds the text %.40q, which is no number", column, c.text)
	}
	return math.NaN(), nil
}

// Strings returns a column's cells as texts, with all the digits of a number.
func (t *Table) Strings(column string) ([]string, error) {
	places, err := t.places(column)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		texts[i] = cellAt(row, places[0]).String()
	}
	return texts, nil
}

// FromMatrix returns a table of a gonum matrix's numbers, with a name for each of
// its columns. With no names, the columns are numbered from 1.
func FromMatrix(m mat.Matrix, columns ...string) *Table {
	rows, width := m.Dims()
	if len(columns) == 0 {
		for j := range width {
			columns = append(columns, strconv.Itoa(j+1))
		}
	}
	if len(columns) != width {
		return failed(fault.Inputf("the matrix has %d columns, and there are %d names", width, len(columns)))
	}
	t := New(columns...)
	for i := range rows {
		t.Add()
		for j := range width {
			t.Rows[i][j] = Number(m.At(i, j))
		}
	}
	return t
}
