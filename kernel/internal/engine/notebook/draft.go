package notebook

import (
	"context"
	"errors"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A draft is a cell on its way into the notebook, which it does not change.
//
// The cell is type-checked three times. Its statements come first, as the body
// of a function, which gives the types of its variables. Its declarations come
// next, since they may use those variables. Last comes the whole notebook,
// where the cell may have broken earlier code.
type draft struct {
	*Notebook
	syntax *cell.Syntax
	// scope is what remains of earlier cells, with this cell's imports.
	scope *scope
	// mentioned holds every name in the cell.
	mentioned map[string]bool
	// unseen holds the variables that the cell is read without.
	unseen map[string]bool
	// imported lists the cell's own imports, effects the blank ones, and automatic names those it left out.
	imported, effects []string
	automatic         map[string]string
	// dropped holds the variables that the cell's types cannot keep, with the reason.
	dropped map[string]string
	notices []string

	steps []step
	// refs and insertions are by offset in the cell. Once resolved, refs is complete.
	refs       map[int]ref
	insertions map[int]code
	resolved   bool
	statements []statement
	// declared is scope with the cell's declarations, and next also has its variables.
	declared, next *scope
}

func (n *Notebook) newDraft(syntax *cell.Syntax) *draft {
	d := &draft{
		Notebook: n, syntax: syntax, scope: n.committed.clone(), mentioned: map[string]bool{},
		unseen: map[string]bool{}, automatic: map[string]string{}, dropped: map[string]string{},
	}
	clear(d.scope.suspended)
	for _, t := range cell.Code(syntax.Text) {
		if t.Kind == token.IDENT {
			d.mentioned[t.Text] = true
		}
	}
	// "ctx, cancel := context.WithTimeout(ctx, d)" must not start from the one that has expired.
	d.unseen["ctx"] = slices.Contains(syntax.Declared(), "ctx")
	for _, declared := range d.declarations() {
		delete(d.scope.variables, declared.key)
		delete(d.scope.imports, declared.key)
		// A type keeps its methods, unless a whole program brings its own.
		if declared.kind == token.TYPE && declared.aliasOf == "" && !syntax.Program {
			delete(d.scope.decls, declared.key)
		} else {
			d.scope.remove(declared.key)
		}
	}
	d.steps = d.listSteps()
	return d
}

// analyze checks the cell. If it fails because its own earlier run left a
// variable that hides a name, as "url, _ := url.Parse(s)" does, it is read
// again as it was the first time.
func (d *draft) analyze(ctx context.Context) error {
	if err := d.importAll(ctx); err != nil {
		return err
	}
	before := d.scope.clone()
	err := d.settle(ctx)
	if !errors.As(err, new(problems)) {
		return err
	}
	retry := false
	for name, v := range before.variables {
		hides := before.decls[name] != nil || before.imports[name] != "" || d.packages[name] != nil || types.Universe.Lookup(name) != nil
		if hides && d.mentioned[name] && (v.yields || slices.Contains(d.syntax.Declared(), name)) {
			d.unseen[name], retry = true, true
		}
	}
	if d.scope, d.dropped = before, map[string]string{}; retry && d.settle(ctx) == nil {
		return nil
	}
	return err
}

// errAgain tells that an attempt has set aside earlier code or variables.
var errAgain = errors.New("check again")

func (d *draft) settle(ctx context.Context) error {
	for {
		if err := d.attempt(ctx); !errors.Is(err, errAgain) {
			return err
		}
	}
}

func (d *draft) attempt(ctx context.Context) error {
	d.refs, d.insertions, d.resolved = map[int]ref{}, map[int]code{}, false
	if err := d.orderVariables(ctx); err != nil {
		return err
	}
	c, err := d.checkCell(ctx, cellView{scope: d.scope, steps: d.steps})
	if err != nil {
		return err
	}
	if err := d.blame(c, d.withoutResultError(c)); err != nil {
		return err
	}
	if err := d.dropChanged(c); err != nil {
		return err
	}
	variables := d.translate(c)

	d.next = d.scope.clone()
	for _, v := range variables {
		d.next.assign(v)
	}
	if clear(d.refs); len(d.syntax.Decls) > 0 {
		if c, err = d.checkCell(ctx, cellView{scope: d.next, bodies: true}); err != nil {
			return err
		}
		if err := d.blame(c, c.errors); err != nil {
			return err
		}
		d.findRefs(c, nil)
	}
	d.resolved, d.declared = true, d.scope.clone()
	for _, declared := range d.declarations() {
		d.declared.decls[declared.key], d.next.decls[declared.key] = declared, declared
	}
	return d.checkNotebook(ctx)
}

// blame returns the errors of the cell's declarations, if there are any.
// Otherwise it sets aside the earlier code and variables that have errors,
// and only if there are none does it return those of the statements.
func (d *draft) blame(c *checked, errs []types.Error) error {
	var declared, earlier, stated []types.Error
	for _, e := range errs {
		switch o := d.ownerOf(c, e); {
		case o.decl != nil && o.decl.source == d.syntax.Source:
			declared = append(declared, e)
		case o.decl != nil, o.variable != nil && d.scope.variables[o.variable.name] == o.variable:
			earlier = append(earlier, e)
		default:
			stated = append(stated, e)
		}
	}
	if len(declared) > 0 || len(earlier) == 0 {
		return d.problemsOf(append(declared, stated...))
	}
	for _, e := range earlier {
		p := problems{d.problemAt(d.builder.Files.Position(e.Pos), e.Msg)}
		if o := d.ownerOf(c, e); o.variable != nil {
			d.drop(o.variable, "its type is gone")
		} else if _, ok := d.scope.suspended[o.decl.key]; !ok {
			d.scope.suspended[o.decl.key] = p.Report()[0]
		}
	}
	return errAgain
}

func (d *draft) drop(v *variable, why string) {
	delete(d.scope.variables, v.name)
	d.dropped[v.name] = why
}

// dropChanged drops the variables whose memory would be read wrongly as their type now is.
func (d *draft) dropChanged(c *checked) error {
	var again error
	for _, v := range d.scope.sortedVariables() {
		if layout(c.pkg.Scope().Lookup(v.symbol).Type(), c.pkg) != v.layout {
			d.drop(v, "its type has changed")
			again = errAgain
		}
	}
	return again
}

// checkNotebook checks every declaration against what its names now mean.
func (d *draft) checkNotebook(ctx context.Context) error {
	if len(d.next.decls) == 0 {
		return nil
	}
	w := newWriter(d.next, checkNaming{symbols: d.symbols})
	for _, declared := range d.next.activeDecls() {
		w.declare(declared, true)
	}
	for _, v := range d.next.sortedVariables() {
		w.declareVariable(v)
	}
	c, err := d.check(ctx, false, w.finish(runtimeImport))
	if err != nil {
		return err
	}
	return d.blame(c, c.errors)
}

// losses tells the user what the cell takes from earlier ones.
func (d *draft) losses() []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(d.dropped)) {
		if d.next.variables[name] == nil {
			lines = append(lines, "dropped the variable "+name+": "+d.dropped[name])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(d.next.suspended)) {
		if _, known := d.committed.suspended[key]; !known && !d.committed.incomplete && d.next.decls[key] != nil {
			lines = append(lines, key+" no longer compiles, and is set aside until it does: "+d.next.suspended[key])
		}
	}
	return lines
}
