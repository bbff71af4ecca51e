package spec

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// An id names a file that a run writes, so it can hold nothing that leaves the folder.
var id = regexp.MustCompile(`^[A-Za-z0-9_][\w-]{0,99}$`)

var printed = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

// check finds the mistakes that need no knowledge of steps. written is root before any setting changed it.
func (s *Spec) check(root, written *Node) error {
	if s.Name == "." || !filepath.IsLocal(s.Name) {
		return root.At.Errorf("the file's name must be able to name the output folder")
	}
	if len(s.Steps) == 0 {
		return root.At.Errorf("the spec has no steps")
	}
	err := cmp.Or(checkIDs(root, "steps"), checkIDs(root, "tables", "figures", "files"), checkIDs(root, "claims"), s.checkParams(root, written))
	for _, grid := range s.Grids() {
		err = cmp.Or(err, grid.Value.check(grid.Key), s.checkPanels(grid.Value))
	}
	for _, claim := range s.Claims {
		if (claim.Value.Unchecked == "") == (len(claim.Value.Check) == 0) {
			err = cmp.Or(err, claim.Key.At.Errorf("a claim needs either check or unchecked"))
		}
		for _, c := range claim.Value.Check {
			err = cmp.Or(err, c.check(s.Grids().Keys()))
		}
	}
	return err
}

// Grids lists the tables and then the figures, which have a kind.
func (s *Spec) Grids() Named[Figure] {
	var grids Named[Figure]
	for _, t := range s.Tables {
		grids = append(grids, Entry[Figure]{t.Key, Figure{Table: t.Value}})
	}
	for _, f := range s.Figures {
		if f.Value.Panels != nil {
			f.Value.Kind.Value = cmp.Or(f.Value.Kind.Value, "panels")
		}
		f.Value.Kind.Value, f.Value.Style = cmp.Or(f.Value.Kind.Value, "lines"), f.Value.under(s.Style)
		grids = append(grids, f)
	}
	return grids
}

// checkIDs checks the keys of sections that share one set of names.
func checkIDs(root *Node, sections ...string) error {
	seen := map[string]bool{}
	for _, name := range sections {
		for _, pair := range section(root, name).Pairs {
			folded := strings.ToLower(pair.Key.Value) // as some file systems do
			if !id.MatchString(folded) {
				return pair.Key.At.Errorf("%q cannot be an id: use up to 100 letters, digits, _ and -", pair.Key.Value)
			}
			if seen[folded] {
				return pair.Key.At.Errorf("the id %q is taken", pair.Key.Value)
			}
			seen[folded] = true
		}
	}
	return nil
}

// checkParams refuses a param that nothing uses: it is a slip, and setting it would do nothing.
func (s *Spec) checkParams(root, written *Node) error {
	used := map[string]bool{}
	root.AddNames(used)
	written.AddNames(used)
	known := slices.DeleteFunc(s.Params.Keys(), func(name string) bool { return !used[name] })
	for _, param := range s.Params {
		// An extended spec's param may be left over once its steps are changed.
		if name := param.Key.Value; !used[name] && param.Key.At.File == root.At.File {
			if slices.ContainsFunc(known, func(k string) bool { return fault.Close(name, k) }) {
				return param.Key.At.Errorf("nothing uses $%s; %s", name, fault.Suggest(name, known))
			}
			return param.Key.At.Errorf("nothing uses $%s", name)
		}
	}
	return nil
}

// checkPanels refuses a panel that is no figure with cells of its own.
func (s *Spec) checkPanels(f Figure) error {
	for _, panel := range f.Panels {
		switch other, ok := s.Figures.Get(panel.Key.Value); {
		case !ok:
			return panel.Key.At.Errorf("no figure %q; %s", panel.Key.Value, fault.Suggest(panel.Key.Value, s.Figures.Keys()))
		case other.Panels != nil:
			return panel.Key.At.Errorf("%s has panels of its own, and so cannot be one", panel.Key.Value)
		}
	}
	return nil
}

func (f Figure) check(id Text) error {
	switch hasCells := len(f.Cells) > 0 || len(f.Published) > 0; {
	case f.Kind.Value == "panels" && (hasCells || len(f.Panels) == 0):
		return id.At.Errorf("%s is a grid of other figures: it needs the key \"panels\", and has no cells", id.Value)
	case f.Kind.Value != "panels" && !hasCells:
		return id.At.Errorf("%s needs the key \"cells\"", id.Value)
	}
	for _, limits := range [][]float64{f.XLimits, f.YLimits} {
		if limits != nil && (len(limits) != 2 || limits[0] >= limits[1]) {
			return id.At.Errorf("the limits of an axis are two numbers, the lesser first, such as [0, 1]")
		}
	}
	for _, row := range f.Published {
		for _, cell := range row.Value {
			if !printed.MatchString(cell.Value.Value) {
				return cell.Value.At.Errorf("a published value is written in plain digits, such as 0.5968, not %q", cell.Value.Value)
			}
		}
	}
	return nil
}

func (c Check) check(grids []string) error {
	subjects := slices.DeleteFunc([]*Operand{c.All, c.Some}, func(o *Operand) bool { return o == nil })
	objects := slices.DeleteFunc([]*Operand{c.Above, c.Below, c.Near}, func(o *Operand) bool { return o == nil })
	if len(subjects) != 1 || len(objects) != 1 || subjects[0].Table.Value == "" {
		return c.At.Errorf("a check selects cells with one of all and some, and has one of above, below and near")
	}
	for _, o := range append(subjects, objects...) {
		if name := o.Table.Value; name != "" && !slices.Contains(grids, name) {
			return o.Table.At.Errorf("no table or figure %q; %s", name, fault.Suggest(name, grids))
		}
	}
	return nil
}
