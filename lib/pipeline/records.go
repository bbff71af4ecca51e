package pipeline

import (
	"slices"

	"github.com/termhood/termhood/lib/tabular"
)

// titled returns t with a title, which people see above it.
func titled(title string, t *tabular.Table) *tabular.Table {
	t.Title = title
	return t
}

// withoutColumns returns t less the columns whose names pass a test. It may change t.
func withoutColumns(t *tabular.Table, drop func(column string) bool) *tabular.Table {
	kept := slices.DeleteFunc(slices.Clone(t.Columns), drop)
	if !slices.Equal(kept, t.Columns[:len(kept)]) {
		return t.Select(kept...)
	}
	// Columns at the end can go without a copy of the others.
	for i, row := range t.Rows {
		t.Rows[i] = row[:len(kept)]
	}
	t.Columns = kept
	return t
}
