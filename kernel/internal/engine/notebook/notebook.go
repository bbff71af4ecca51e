// Package notebook keeps what a notebook has declared, and turns each new cell
// into a file that the compiler accepts.
//
// Every cell is compiled as package main, with the earlier declarations that
// it reaches repeated before it. Variables and types have the same symbols in
// every cell, and so are shared once loaded; see [symbols] for the invariant
// that makes this safe.
package notebook

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A Notebook is the state that cells build on. It serves one call at a time.
type Notebook struct {
	builder *build.Builder
	// packages maps a name to the packages that it may stand for with no import.
	packages map[string][]string
	symbols  *symbols
	sources  map[string]*cell.Source
	// parsed lists the files to take out of the builder's file set.
	parsed []*token.File

	committed *scope
	history   []ran
	// gone says what became of variables that the user may still ask for.
	gone map[string]string
	// shared holds the symbols of the variables that a pointer or a stored function may reach.
	shared map[string]bool
	// shownAs holds the type under which the worker knows each variable's symbol.
	shownAs map[string]string
}

// A ran is a cell that has run, as far as it ran.
type ran struct {
	source *cell.Source
	scope  *scope
	// effects lists the packages that it imported under the name "_".
	effects    []string
	statements []statement
}

// New returns an empty notebook, whose cells need no import for packages.
func New(builder *build.Builder, packages []string) *Notebook {
	n := &Notebook{
		builder: builder, packages: map[string][]string{}, sources: map[string]*cell.Source{},
		symbols:   &symbols{numbers: map[string]int{}, first: map[string]string{}, places: map[string]int{}},
		committed: newScope(), gone: map[string]string{}, shared: map[string]bool{}, shownAs: map[string]string{},
	}
	for _, path := range packages {
		if name := packageName(path); !slices.Contains(n.packages[name], path) {
			n.packages[name] = append(n.packages[name], path)
		}
	}
	return n
}

func (n *Notebook) forgetParsed() {
	for _, f := range n.parsed {
		n.builder.Files.RemoveFile(f)
	}
	n.parsed = nil
}

// A Pending is a cell that has been checked, and has changed nothing yet.
type Pending struct {
	// Unit is what to compile, unless Show is the symbol of a variable to show.
	Unit build.Unit
	Show string
	// Notices tell what committing the cell will lose.
	Notices []string

	// declared is the scope before any statement runs.
	declared *scope
	ran      ran
	dropped  map[string]string
	told     []told
}

// A told is a variable that the worker knows as a type, once some statements have run.
type told struct {
	symbol, shownAs string
	steps           int
}

// Prepare checks a cell. Its name must be new, or that of the previous part of the same cell.
func (n *Notebook) Prepare(ctx context.Context, name, text string) (*Pending, error) {
	defer n.forgetParsed()
	source := cell.NewSource(name, text)
	n.sources[name] = source
	syntax := cell.Parse(source)
	if len(syntax.Problems) > 0 {
		return nil, problems(syntax.Problems[:1])
	}
	if pending := n.justShow(syntax); pending != nil {
		return pending, nil
	}
	d := n.newDraft(syntax)
	if err := d.analyze(ctx); err != nil {
		return nil, err
	}
	pending := &Pending{Notices: append(d.notices, d.losses()...), declared: d.declared, dropped: d.dropped, ran: ran{source, d.next, d.effects, d.statements}}
	var err error
	pending.Unit, err = d.unit(ctx, pending)
	return pending, err
}

// justShow serves a cell that is one variable's name, if the worker can show it unaided.
func (n *Notebook) justShow(syntax *cell.Syntax) *Pending {
	if len(syntax.Stmts) != 1 || len(syntax.Decls)+len(syntax.Imports)+len(syntax.Timers) > 0 || strings.Contains(syntax.StmtText, ";") {
		return nil
	}
	stmt, ok := syntax.Stmts[0].(*ast.ExprStmt)
	if !ok {
		return nil
	}
	name, ok := stmt.X.(*ast.Ident)
	if !ok {
		return nil
	}
	v := n.committed.variables[name.Name]
	if v == nil || v.isError || n.shownAs[v.symbol] != shownAs(v, n.committed, n.workerNaming(n.committed, "")) {
		return nil
	}
	show := statement{code: format("@(@)", reference(refRuntime, "Result"), bound(v))}
	return &Pending{Show: v.symbol, declared: n.committed, ran: ran{syntax.Source, n.committed, nil, []statement{show}}}
}

// Commit keeps a cell of which the first statements have run. It
// returns the symbols of the variables that nothing can reach any more.
func (n *Notebook) Commit(p *Pending, steps int, hidden bool) (release []string) {
	next := p.declared.clone()
	next.incomplete = p.declared.incomplete || steps < len(p.ran.statements)
	maps.DeleteFunc(next.decls, func(_ string, d *decl) bool { return d.passing })
	passed := slices.Collect(maps.Values(n.committed.variables))
	for _, s := range p.ran.statements[:steps] {
		for _, v := range s.declares {
			next.assign(v)
			passed = append(passed, v)
		}
	}
	for _, t := range p.told {
		if t.steps <= steps {
			n.shownAs[t.symbol] = t.shownAs
		}
	}
	for name, why := range p.dropped {
		n.gone[name] = fmt.Sprintf("%s dropped it, as %s", p.ran.source.Name, why)
	}
	if !hidden {
		n.history = append(n.history, p.ran)
		n.history[len(n.history)-1].statements = p.ran.statements[:steps]
	}
	return n.replace(next, passed)
}

// replace commits a scope, and returns those of the variables that it leaves unreachable.
func (n *Notebook) replace(next *scope, variables []*variable) (release []string) {
	n.committed = next
	maps.DeleteFunc(n.gone, func(name, _ string) bool { return next.variables[name] != nil })
	for _, v := range variables {
		if kept := next.variables[v.name]; (kept == nil || kept.symbol != v.symbol) && !n.shared[v.symbol] {
			release = append(release, v.symbol)
		}
	}
	return release
}

// Forget removes variables, declarations and imports. If one of the names is unknown it removes none.
func (n *Notebook) Forget(names []string) (release []string, err error) {
	next := n.committed.clone()
	next.incomplete = true
	for _, name := range names {
		switch {
		case next.variables[name] != nil:
			delete(next.variables, name)
		case next.decls[name] != nil:
			next.remove(name)
		case next.imports[name] != "":
			delete(next.imports, name)
		case slices.Contains(next.dots, name):
			next.dots = slices.DeleteFunc(next.dots, func(path string) bool { return path == name })
		default:
			return nil, fmt.Errorf("%s is not declared", name)
		}
	}
	return n.replace(next, n.committed.sortedVariables()), nil
}

// Restarted forgets the variables, which died with the worker, and returns their names.
func (n *Notebook) Restarted() []wire.Name {
	names := n.Names()[:len(n.committed.variables)]
	for _, v := range names {
		n.gone[v.Name] = "it was lost when the worker ended"
	}
	n.committed = n.committed.clone()
	clear(n.committed.variables)
	n.committed.incomplete = true
	return names
}

// Names lists the variables, and then the declarations.
func (n *Notebook) Names() []wire.Name {
	var names []wire.Name
	for _, v := range n.committed.sortedVariables() {
		names = append(names, wire.Name{Name: v.name, Kind: "var", Type: v.shown, Symbol: v.symbol})
	}
	for _, key := range slices.Sorted(maps.Keys(n.committed.decls)) {
		d := n.committed.decls[key]
		line, _, _ := strings.Cut(d.summary(), "\n")
		if n.committed.active(key) == nil {
			line += " (does not compile)"
		}
		names = append(names, wire.Name{Name: key, Kind: d.kind.String(), Type: strings.TrimSuffix(line, " {"), Output: statedOutput.FindString(d.body.String())})
	}
	return names
}

var statedOutput = regexp.MustCompile(`(?i)(?://\s*(?:unordered )?output:.*\n)(?:\s*//.*\n)*`)

var iotaPadding = regexp.MustCompile(`^const \(_ = 0; (?:_; )*(.*)\)$`)

// summary returns a declaration as the user wrote it, less a function's body.
func (d *decl) summary() string { return iotaPadding.ReplaceAllString(d.head.String(), "const $1") }

var compilerLine = regexp.MustCompile(`^(.*?):(\d+)(?::(\d+))?: (.*)`)

// Failure puts an error of this package or of the builder in the user's terms.
func (n *Notebook) Failure(err error) *wire.Failure {
	var ps problems
	var refusal build.CompileError
	if errors.As(err, &refusal) {
		for line := range strings.Lines(refusal.Output) {
			if m := compilerLine.FindStringSubmatch(line); m != nil {
				at := token.Position{Filename: m[1]}
				at.Line, _ = strconv.Atoi(m[2])
				at.Column, _ = strconv.Atoi(m[3])
				ps = append(ps, n.problemAt(at, m[4]))
			}
		}
	}
	if ps != nil || errors.As(err, &ps) {
		report := ps.Report()
		return wire.Fail("compile error", report[0], report[1:]...)
	}
	return wire.Fail("error", cell.Unmark(err.Error()))
}
