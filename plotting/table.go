package plotting

import (
	"math"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// TableLines draws column y of a table against column x, as [Lines] does, with
// a line for each value of the column by, or one line if by is "".
func TableLines(t *tabular.Table, x, y, by string) *Figure {
	if t == nil {
		return givenNil("TableLines", "table")
	}
	for _, name := range []string{x, y, by} {
		if t.Column(name) < 0 && (name != "" || x == "" || y == "") {
			return failed("no column %q; %s", name, fault.Suggest(name, t.Columns))
		}
	}
	for _, r := range records(t) {
		for _, name := range []string{x, y} {
			if r.cell(name).IsText() {
				return failed("column %q holds the text %q, and a line needs numbers", name, r.text(name))
			}
		}
	}
	f := Lines(columns{name: by, x: x, y: y}.series(t)...)
	f.X.Label, f.Y.Label = x, y
	return f
}

// A record is a row whose cells are found by the names of their columns.
type record struct {
	table *tabular.Table
	row   []tabular.Cell
}

func records(t *tabular.Table) []record {
	all := make([]record, len(t.Rows))
	for i, row := range t.Rows {
		all[i] = record{t, row}
	}
	return all
}

func (r record) cell(column string) tabular.Cell {
	if j := r.table.Column(column); column != "" && j >= 0 && j < len(r.row) {
		return r.row[j]
	}
	return tabular.Cell{}
}

func (r record) text(column string) string { return r.cell(column).String() }

// number returns a cell's value, or NaN if it has none.
func (r record) number(column string) float64 {
	if x, ok := r.cell(column).Float(); ok {
		return x
	}
	return math.NaN()
}

// columns names the columns of a table that hold the parts of a series. Only x and y are needed.
type columns struct {
	name, x, y, low, high, marked string
}

// series returns the table's series in the order in which they first appear.
func (c columns) series(t *tabular.Table) []Series {
	var all []Series
	index := map[string]int{}
	for _, r := range records(t) {
		name := r.text(c.name)
		if _, ok := index[name]; !ok {
			index[name] = len(all)
			all = append(all, Series{Name: name})
		}
		s := &all[index[name]]
		s.X, s.Y = append(s.X, r.number(c.x)), append(s.Y, r.number(c.y))
		if c.low != "" {
			s.Low, s.High = append(s.Low, r.number(c.low)), append(s.High, r.number(c.high))
		}
		if c.marked != "" {
			s.Marked = append(s.Marked, r.number(c.marked) > 0)
		}
	}
	return all
}
