package results

import (
	"slices"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
)

// Doubts lists the keys that a spec uses and its results lack. Keys come from
// records, so they cannot be checked before the work; and a run with other
// settings may rightly lack some, so these are warnings.
func Doubts(s *spec.Spec, grids []*Grid) []error {
	var doubts []error
	for _, g := range grids {
		rows, columns := g.computed()
		for _, row := range g.Layout.Published {
			for _, column := range row.Value {
				if slices.Contains(g.Cell(row.Key.Value, column.Key.Value).Remarks, notComputed) {
					doubts = append(doubts, g.lacks(row.Key.At, spec.Range{Row: []string{row.Key.Value}, Column: []string{column.Key.Value}}))
					break
				}
			}
		}
		doubts = slices.Concat(doubts, g.mislabelled("row", g.Layout.Rows, rows), g.mislabelled("column", g.Layout.Columns, columns))
		for _, claim := range s.Claims {
			for _, c := range claim.Value.Check {
				for _, o := range []*spec.Operand{c.All, c.Some, c.Above, c.Below, c.Near} {
					if o != nil && o.Table.Value == g.ID.Value && len(g.terms(o.Range)) == 0 {
						doubts = append(doubts, g.lacks(o.Table.At, o.Range))
					}
				}
			}
		}
	}
	return doubts
}

// computed lists the rows and the columns that have a value of ours.
func (g *Grid) computed() (rows, columns []string) {
	for _, c := range g.Cells {
		if !c.Value.IsEmpty() {
			rows, columns = append(rows, c.Row), append(columns, c.Column)
		}
	}
	slices.Sort(columns)
	return slices.Compact(rows), slices.Compact(columns)
}

// lacks names the first of a range's keys that has no value.
func (g *Grid) lacks(at spec.Position, r spec.Range) error {
	rows, columns := g.computed()
	for _, part := range []struct {
		name          string
		wanted, known []string
	}{{"row", r.Row, rows}, {"column", r.Column, columns}} {
		for _, key := range part.wanted {
			if !slices.ContainsFunc(part.known, func(k string) bool { return wildcard(key, k) }) {
				return at.Errorf("%s has no %s %q; %s", g.ID.Value, part.name, key, fault.Suggest(key, part.known))
			}
		}
	}
	return at.Errorf("%s has no number in the rows %q and columns %q", g.ID.Value, r.Row, r.Column)
}

// mislabelled finds the labels whose key is a slip for one that has none.
func (g *Grid) mislabelled(name string, labels spec.Named[string], known []string) []error {
	listed := labels.Keys()
	bare := slices.DeleteFunc(slices.Clone(known), func(key string) bool { return slices.Contains(listed, key) })
	var doubts []error
	for _, e := range labels {
		if key := e.Key.Value; !slices.Contains(known, key) && slices.ContainsFunc(bare, func(k string) bool { return fault.Close(key, k) }) {
			doubts = append(doubts, e.Key.At.Errorf("%s has no %s %q; %s", g.ID.Value, name, key, fault.Suggest(key, bare)))
		}
	}
	return doubts
}
