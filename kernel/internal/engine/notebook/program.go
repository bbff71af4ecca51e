package notebook

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/instrument"
)

// assignment returns a statement that has targets as Go. A new symbol is zero already.
func (s statement) assignment(isNew func(*variable) bool) code {
	var left, zeroes []code
	for _, v := range s.targets {
		if v == nil && s.blank != nil {
			left = append(left, s.blank)
		} else if s.code != nil {
			left = append(left, bound(v))
		} else if v != nil && !isNew(v) {
			left, zeroes = append(left, bound(v)), append(zeroes, format("*new(@)", v.typ))
		}
	}
	switch {
	case s.code != nil:
		return format("@ = @", commas(left), s.code)
	case left != nil:
		return format("@ = @", commas(left), commas(zeroes))
	}
	return nil
}

// forWorker returns a statement as the worker runs it.
func (s statement) forWorker(isNew func(*variable) bool) code {
	switch {
	case s.targets == nil:
		return s.code
	case !s.call:
		return s.assignment(isNew)
	}
	values, failed := temporaries(len(s.targets)), text("false")
	if s.failable {
		failed = format("@ != nil", values[len(values)-1])
	}
	call := s.code
	s.code = commas(values)
	return format("{ @ := @; @(@); @ }", s.code, call, reference(refRuntime, "Settle"), failed, s.assignment(isNew))
}

// shownAs spells a variable's type in the worker. Showing the variable without
// the compiler is right only while that stays the same.
func shownAs(v *variable, s *scope, names naming) string {
	w := newWriter(s, names)
	w.bare = true
	w.write(slices.Concat(v.typ, v.witness))
	return w.body.String()
}

func (n *Notebook) workerNaming(s *scope, run string) workerNaming {
	return workerNaming{checkNaming{symbols: n.symbols}, newVersions(s), run}
}

// body returns the lines of the cell's function, and records which variables
// the worker is told of after how many statements.
func (d *draft) body(names naming, pending *Pending) []code {
	var lines []code
	tell := func(v *variable, steps int) {
		pending.told = append(pending.told, told{v.symbol, shownAs(v, d.next, names), steps})
		lines = append(lines, format("@(@, &@)", reference(refRuntime, "Declare"), text(strconv.Quote(v.symbol)), bound(v)))
	}
	used := map[string]bool{}
	for _, v := range d.scope.sortedVariables() {
		if used[v.symbol] = true; d.mentioned[v.name] && d.shownAs[v.symbol] != shownAs(v, d.next, names) {
			tell(v, 0)
		}
	}
	for i, s := range d.statements {
		lines = append(lines, s.forWorker(func(v *variable) bool { return !used[v.symbol] }))
		for _, v := range s.declares {
			used[v.symbol] = true
			tell(v, i+1)
		}
		lines = append(lines, format("@(@)", reference(refRuntime, "Step"), text(strconv.Itoa(i+1))))
	}
	return lines
}

// unit writes the cell's statements, with all that they reach, as one file.
func (d *draft) unit(ctx context.Context, pending *Pending) (build.Unit, error) {
	unit := build.Unit{Imports: d.imported}
	if len(d.statements) == 0 {
		return unit, nil
	}
	unit.Run = cell.Mark + d.symbols.fresh("cell")
	names := d.workerNaming(d.next, unit.Run)
	body := d.body(names, pending)
	reached := newReach(d.next, names.versions.methods)
	reached.add(slices.Concat(body...))

	w := newWriter(d.next, names)
	names.declareAll(w, sortedDecls(reached.decls))
	for _, v := range reached.sortedVariables() {
		w.declareVariable(v)
	}
	w.line(text("var _, _ = " + instrument.Atomic + ".LoadUint32, " + instrument.Runtime + ".Sleep"))
	w.line(text("func " + unit.Run + "() {"))
	for _, line := range body {
		w.line(line)
	}
	w.line(text("}"))
	f := w.finish(fmt.Sprintf("import _ \"unsafe\"\nimport %s \"sync/atomic\"\n%s", instrument.Atomic, runtimeImport))

	c, err := d.check(ctx, false, f)
	if err != nil {
		return unit, err
	}
	if err := d.problemsOf(c.errors); err != nil {
		return unit, generatedError{err}
	}
	unit.Imports = slices.Compact(slices.Sorted(slices.Values(slices.Concat(unit.Imports, f.paths, []string{build.RuntimePath}))))
	unit.Source = instrument.Rewrite(d.instrumentFile(f, c), instrument.Options{Run: unit.Run, Number: d.symbols.number, Shared: d.shared})
	return unit, nil
}

// declareAll writes declarations so that each local type is at its place.
func (n workerNaming) declareAll(w *writer, decls []*decl) {
	places := map[*decl]int{}
	for _, d := range decls {
		if d.localTypes > 0 {
			places[d] = n.place(n.versions.of(d), d.localTypes)
		}
	}
	slices.SortStableFunc(decls, func(a, b *decl) int { return places[a] - places[b] })
	written := 0
	for _, d := range decls {
		if gap := places[d] - written; gap > 0 {
			w.line(text("func _() { type (" + strings.Repeat("_ struct{};", gap) + ") }"))
			written += gap
		}
		w.declare(d, true)
		written += d.localTypes
	}
}

func (n *Notebook) instrumentFile(f file, c *checked) *instrument.File {
	return &instrument.File{Text: f.text, Files: n.builder.Files, Syntax: c.own, Package: c.pkg, Info: c.info, Unused: c.unused}
}
