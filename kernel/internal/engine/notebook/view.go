package notebook

import (
	"context"
	"slices"
	"strings"
)

// A cellView says how much of a cell is checked, and against what.
type cellView struct {
	scope  *scope
	bodies bool
	// steps are put in a function, and globals outside any.
	steps, globals []step
	lenient        bool
}

// checkCell checks the cell's text under the user's names, beside the heads of
// earlier declarations, and imports the packages that it takes for granted.
func (d *draft) checkCell(ctx context.Context, view cellView) (*checked, error) {
	for {
		c, err := d.check(ctx, view.lenient, d.cellFiles(view)...)
		if err != nil {
			return nil, err
		}
		if found, err := d.importMissing(ctx, c); !found {
			return c, err
		}
	}
}

func (d *draft) cellFiles(view cellView) []file {
	names := checkNaming{d.symbols, true}
	earlier, own := newWriter(view.scope, names), newWriter(view.scope, names)
	taken := map[string]bool{}
	for _, declared := range view.scope.activeDecls() {
		taken[declared.key] = true
		earlier.declare(declared, false)
	}
	for _, declared := range d.declarations() {
		taken[declared.key] = true
		own.declare(declared, view.bodies)
	}
	own.owners = append(own.owners, owner{start: own.body.Len()})
	global := map[string]bool{}
	for _, s := range view.globals {
		own.line(d.stepCode(s))
		for _, name := range s.defines {
			taken[name], global[name] = true, true
		}
	}

	var hiders []code
	for _, v := range view.scope.sortedVariables() {
		earlier.declareVariable(v)
		if !d.mentioned[v.name] || global[v.name] || d.unseen[v.name] && v == d.scope.variables[v.name] {
			continue
		}
		if alias := format("var @ = @", text(v.name), bound(v)); taken[v.name] {
			hiders = append(hiders, alias)
		} else {
			taken[v.name] = true
			earlier.line(alias)
		}
	}
	if !taken["ctx"] && view.scope.imports["ctx"] == "" {
		earlier.owners = append(earlier.owners, owner{start: earlier.body.Len()})
		earlier.line(format("var ctx @.Context", packageRef("context", "context")))
	}
	d.writeSteps(own, hiders, view.steps)

	lines, paths := d.importLines(func(name string) bool { return taken[name] })
	ownFile := own.finish(lines)
	ownFile.paths = append(ownFile.paths, paths...)
	return []file{earlier.finish(runtimeImport), ownFile}
}

// writeSteps writes the statements as a function. A name that is declared a
// second time opens a block, where Go would refuse it.
func (d *draft) writeSteps(w *writer, hiders []code, steps []step) {
	w.line(text("func _() {"))
	for _, hider := range hiders {
		w.line(hider)
	}
	w.line(text("{"))
	depth, declared := 2, map[string]bool{}
	for _, s := range steps {
		again := slices.DeleteFunc(slices.Clone(s.defines), func(name string) bool { return !declared[name] })
		if len(again) > 0 && (s.spec != nil || len(again) == len(s.defines)) {
			w.line(text("{"))
			depth, declared = depth+1, map[string]bool{}
		}
		for _, name := range s.defines {
			declared[name] = true
		}
		w.line(d.stepCode(s))
	}
	w.line(text(strings.Repeat("}", depth)))
}
