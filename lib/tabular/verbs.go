package tabular

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// A Row is one row of a table, as the function of a verb sees it.
type Row struct {
	table *Table
	cells []Cell
	err   *error // where a mistake is noted
}

// Cell returns the row's cell in a column. A name that is no column makes the verb fail.
func (r Row) Cell(column string) Cell {
	if j := r.table.Column(column); j >= 0 {
		return cellAt(r.cells, j)
	}
	if *r.err == nil {
		_, *r.err = r.table.places(column)
	}
	return Cell{}
}

// Float returns the row's number in a column, or NaN if the cell is empty. A text makes the verb fail.
func (r Row) Float(column string) float64 {
	x, err := numberIn(column, r.Cell(column))
	*r.err = cmp.Or(*r.err, err)
	return x
}

// Text returns the row's cell in a column as a text.
func (r Row) Text(column string) string { return r.Cell(column).String() }

// Where keeps the rows for which a function is true.
func (t *Table) Where(keep func(Row) bool) *Table {
	kept := t.with(nil)
	for i := 0; i < len(t.Rows) && kept.err == nil; i++ {
		if keep(Row{t, t.Rows[i], &kept.err}) {
			kept.Rows = append(kept.Rows, t.Rows[i])
		}
	}
	return kept
}

// Head keeps the first n rows, which it shares with t.
func (t *Table) Head(n int) *Table { return t.Slice(0, n) }

// Slice keeps the rows that t.Rows[from:to] would, as far as there are any.
func (t *Table) Slice(from, to int) *Table {
	to = min(max(to, 0), len(t.Rows))
	return t.with(slices.Clip(t.Rows[min(max(from, 0), to):to]))
}

// Select keeps the named columns, in that order.
func (t *Table) Select(columns ...string) *Table {
	places, err := t.places(columns...)
	if err != nil {
		return failed(err)
	}
	selected := t.with(make([][]Cell, len(t.Rows)))
	selected.Columns = slices.Clone(columns)
	for i, row := range t.Rows {
		selected.Rows[i] = pick(row, places)
	}
	return selected
}

func pick(row []Cell, places []int) []Cell {
	cells := make([]Cell, len(places))
	for i, j := range places {
		cells[i] = cellAt(row, j)
	}
	return cells
}

// Rename gives a column another name.
func (t *Table) Rename(column, name string) *Table {
	places, err := t.places(column)
	if err == nil && name != column && t.Column(name) >= 0 {
		err = fault.Inputf("the table has a column %q already", name)
	}
	if err != nil {
		return failed(err)
	}
	renamed := t.with(t.Rows)
	renamed.Columns, renamed.styles = slices.Clone(t.Columns), map[string]style{}
	renamed.Columns[places[0]] = name
	for _, old := range t.Columns {
		s := t.styles[old]
		for _, reference := range []*string{&old, &s.deviation, &s.pValue} {
			if *reference == column {
				*reference = name
			}
		}
		renamed.styles[old] = s
	}
	return renamed
}

// Compute adds a column of numbers, or replaces the one of that name. NaN gives an empty cell.
func (t *Table) Compute(column string, value func(Row) float64) *Table {
	return t.set(column, func(_ int, r Row) Cell { return numberOrEmpty(value(r)) })
}

// ComputeText is [Table.Compute] for a column of texts.
func (t *Table) ComputeText(column string, value func(Row) string) *Table {
	return t.set(column, func(_ int, r Row) Cell { return Text(value(r)) })
}

// WithFloats adds a column that has these numbers, one for each row. A table
// with no columns takes any number of them, so New().WithFloats(…) makes one.
func (t *Table) WithFloats(column string, values []float64) *Table {
	if len(t.Columns) == 0 {
		t = t.with(make([][]Cell, len(values)))
	}
	if t.err == nil && len(values) != len(t.Rows) {
		return failed(fault.Inputf("the table has %d rows, and the column %s has %d values", len(t.Rows), column, len(values)))
	}
	return t.set(column, func(i int, _ Row) Cell { return numberOrEmpty(values[i]) })
}

func numberOrEmpty(x float64) Cell {
	if math.IsNaN(x) {
		return Cell{}
	}
	return Number(x)
}

func (t *Table) set(column string, value func(i int, r Row) Cell) *Table {
	changed, j := t.with(make([][]Cell, len(t.Rows))), t.Column(column)
	if j < 0 {
		j, changed.Columns = len(t.Columns), append(changed.Columns, column)
	}
	for i := 0; i < len(t.Rows) && changed.err == nil; i++ {
		changed.Rows[i] = make([]Cell, len(changed.Columns))
		copy(changed.Rows[i], t.Rows[i])
		changed.Rows[i][j] = value(i, Row{t, t.Rows[i], &changed.err})
	}
	return changed
}

// Sort orders the rows by some columns, each from its least value or, with a minus
// before its name, from its greatest. Empty cells come last, and equal rows keep their order.
func (t *Table) Sort(columns ...string) *Table {
	names, signs := slices.Clone(columns), slices.Repeat([]int{1}, len(columns))
	for i, name := range names {
		if t.Column(name) < 0 && strings.HasPrefix(name, "-") {
			names[i], signs[i] = name[1:], -1
		}
	}
	places, err := t.places(names...)
	if err != nil {
		return failed(err)
	}
	if len(places) == 0 {
		return t
	}

	// The first key is copied beside each row's number, which spares most visits to the rows.
	type entry struct {
		first Cell
		row   int
	}
	entries := make([]entry, len(t.Rows))
	for i, row := range t.Rows {
		entries[i] = entry{cellAt(row, places[0]), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		order := compareCells(a.first, b.first, signs[0])
		for k := 1; k < len(places) && order == 0; k++ {
			order = compareCells(cellAt(t.Rows[a.row], places[k]), cellAt(t.Rows[b.row], places[k]), signs[k])
		}
		return cmp.Or(order, a.row-b.row)
	})
	sorted := t.with(make([][]Cell, len(t.Rows)))
	for i, e := range entries {
		sorted.Rows[i] = t.Rows[e.row]
	}
	return sorted
}

// compareCells orders numbers before texts, and each upward or, with the sign -1, downward. What is missing comes last either way.
func compareCells(a, b Cell, sign int) int {
	class := func(c Cell) int {
		switch {
		case c.isMissing():
			return 2
		case c.IsText():
			return 1
		}
		return 0
	}
	if order := class(a) - class(b); order != 0 || a.isMissing() {
		return order
	}
	if a.IsText() {
		return sign * strings.Compare(a.text, b.text)
	}
	x, _ := a.Float()
	y, _ := b.Float()
	return sign * cmp.Compare(x, y)
}

// isMissing reports whether a cell is empty or NaN.
func (c Cell) isMissing() bool {
	return c.kind == empty || c.kind == number && math.IsNaN(math.Float64frombits(c.bits))
}
