package tabular

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
)

// This file holds the verbs that combine rows: grouping, joining and pivoting.

// keyOf returns a text that is the same for rows with equal cells in some columns. The integer 2 equals the number 2.
func keyOf(row []Cell, places []int) string {
	var key []byte
	for _, j := range places {
		switch c := cellAt(row, j); {
		case c.IsText():
			key = append(append(strconv.AppendInt(key, int64(len(c.text)), 10), '"'), c.text...)
		case !c.isMissing():
			key = append(key, c.String()...)
		}
		key = append(key, ';')
	}
	return string(key)
}

// groups returns the rows that have equal cells in some columns, in the order of each group's first row.
func (t *Table) groups(places []int) [][][]Cell {
	var groups [][][]Cell
	numbers := map[string]int{}
	for _, row := range t.Rows {
		key := keyOf(row, places)
		n, ok := numbers[key]
		if !ok {
			n, numbers[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[n] = append(groups[n], row)
	}
	return groups
}

// A Summary is a column that [Table.Group] computes from each group's rows.
type Summary struct {
	name, column string
	of           func(values []float64) Cell
}

// Count is the number of rows, under the name count.
func Count() Summary { return Summary{name: "count"} }

// Mean is the mean of a column's numbers, under the column's own name. Empty cells are passed over.
func Mean(column string) Summary {
	return Summary{column, column, func(values []float64) Cell { return numberOrEmpty(mean(values)) }}
}

// SD is the sample standard deviation of a column's numbers, under its name with "_sd" after it.
// It is empty for fewer than two numbers.
func SD(column string) Summary {
	return Summary{column + "_sd", column, func(values []float64) Cell {
		centre, squares := mean(values), 0.0
		for _, x := range values {
			squares += float64((x - centre) * (x - centre))
		}
		if len(values) < 2 {
			return Cell{}
		}
		return Number(math.Sqrt(squares / float64(len(values)-1)))
	}}
}

// mean works from the first value, so that equal values have their own mean exactly. It is NaN for no values.
func mean(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for _, x := range values {
		sum += x - values[0]
	}
	return values[0] + sum/float64(len(values))
}

// Group makes one row of all those that are equal in the columns by, with the summaries of
// each group. The groups keep the order of their first rows, and empty cells make a group too.
func (t *Table) Group(by []string, summaries ...Summary) *Table {
	keys, err := t.places(by...)
	if err != nil {
		return failed(err)
	}
	groups, grouped := t.groups(keys), &Table{Title: t.Title, Note: t.Note, Columns: slices.Clone(by)}
	for _, rows := range groups {
		grouped.Rows = append(grouped.Rows, pick(rows[0], keys))
	}

	for _, s := range summaries {
		if grouped.Column(s.name) >= 0 {
			return failed(fault.Inputf("two columns of the grouped table would be called %q", s.name))
		}
		grouped.Columns = append(grouped.Columns, s.name)
		if _, err := t.places(s.column); s.of != nil && err != nil {
			return failed(err)
		}
		for i, rows := range groups {
			cell := Int(len(rows))
			if s.of != nil {
				values, err := t.with(rows).Floats(s.column)
				if err != nil {
					return failed(err)
				}
				cell = s.of(slices.DeleteFunc(values, math.IsNaN))
			}
			grouped.Rows[i] = append(grouped.Rows[i], cell)
		}
	}
	return grouped
}

// maxCells bounds the result of a join or a pivot, which can be the product of its inputs.
const maxCells = 100_000_000

// Join sets beside each row of t the rows of other that are equal to it in the columns on. A row that
// has none stays, with empty cells, as in a left join. A column that both tables have gets "_2" after it.
func (t *Table) Join(other *Table, on ...string) *Table {
	if other == nil || len(on) == 0 {
		return failed(cmp.Or(t.err, fault.Inputf("a join needs another table, and the names of the columns to match")))
	}
	keys, err := t.places(on...)
	otherKeys, errOther := other.places(on...)
	if err = cmp.Or(err, errOther); err != nil {
		return failed(err)
	}

	joined := t.with(nil)
	var added []int
	for j, name := range other.Columns {
		if !slices.Contains(otherKeys, j) {
			for joined.Column(name) >= 0 {
				name += "_2"
			}
			joined.Columns, added = append(joined.Columns, name), append(added, j)
		}
	}

	partners, size := map[string][][]Cell{}, 0
	for _, rows := range other.groups(otherKeys) {
		partners[keyOf(rows[0], otherKeys)] = rows
	}
	for _, row := range t.Rows {
		if size += len(partners[keyOf(row, keys)]) * len(joined.Columns); size > maxCells {
			return failed(fault.Inputf("the join would have more than %d cells; its columns match too many rows", maxCells))
		}
	}
	for _, row := range t.Rows {
		found := partners[keyOf(row, keys)]
		if found == nil {
			found = [][]Cell{nil}
		}
		for _, partner := range found {
			joined.Add(row...)
			copy(joined.Rows[len(joined.Rows)-1][len(t.Columns):], pick(partner, added))
		}
	}
	return joined
}

// Pivot makes a row for each value in the column rows, and a column for each value in the column
// columns, both in the order of their first use. The cells come from the column values.
// It refuses two values for one cell: group them first.
func (t *Table) Pivot(rows, columns, values string) *Table {
	places, err := t.places(rows, columns, values)
	if err != nil {
		return failed(err)
	}
	pivoted, columnOf := &Table{Title: t.Title, Note: t.Note, Columns: []string{rows}}, map[string]int{}
	for _, group := range t.groups(places[1:2]) {
		columnOf[keyOf(group[0], places[1:2])] = len(pivoted.Columns)
		pivoted.Columns = append(pivoted.Columns, cellAt(group[0], places[1]).String())
	}
	groups := t.groups(places[:1])
	if len(groups)*len(pivoted.Columns) > maxCells {
		return failed(fault.Inputf("the pivot would have %d rows and %d columns, and may have %d cells", len(groups), len(pivoted.Columns), maxCells))
	}

	for i, group := range groups {
		pivoted.Add(cellAt(group[0], places[0]))
		filled := map[int]bool{}
		for _, row := range group {
			j := columnOf[keyOf(row, places[1:2])]
			if filled[j] {
				return failed(fault.Inputf("two rows have %s %q and %s %q; group them first", rows, pivoted.Rows[i][0], columns, pivoted.Columns[j]))
			}
			pivoted.Rows[i][j], filled[j] = cellAt(row, places[2]), true
		}
	}
	return pivoted
}
