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

// withoutColumns returns t less the columns whose names pass a test.
func withoutColumns(t *tabular.Table, drop func(column string) bool) *tabular.Table {
	return t.Select(slices.DeleteFunc(slices.Clone(t.Columns), drop)...)
}
