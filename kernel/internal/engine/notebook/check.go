package notebook

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/instrument"
)

// runtimeImport is what a file needs if it may mention ctx or package rt.
var runtimeImport = fmt.Sprintf("import %s %q\n", instrument.Runtime, build.RuntimePath)

// unusedVariable leaves out an unused label, which stays an error. A type switch's variable is named first.
var unusedVariable = regexp.MustCompile(`^(\S+ )?declared and not used`)

// A checked is a type-checked package.
type checked struct {
	files map[*token.File]file
	// own is the last file.
	own    *ast.File
	pkg    *types.Package
	info   *types.Info
	errors []types.Error
	// unused holds the variables that are never used, which a notebook tolerates.
	unused []token.Pos
}

// check type-checks files as package main. With lenient set, it makes what it
// can of files that do not parse.
func (n *Notebook) check(ctx context.Context, lenient bool, files ...file) (*checked, error) {
	c := &checked{files: map[*token.File]file{}, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	var trees []*ast.File
	var paths []string
	for _, f := range files {
		tree, err := parser.ParseFile(n.builder.Files, "generated", f.text, parser.SkipObjectResolution)
		parsed := n.builder.Files.File(tree.FileStart)
		if n.parsed = append(n.parsed, parsed); err != nil && !lenient {
			return nil, generatedError{err}
		}
		trees, paths, c.own, c.files[parsed] = append(trees, tree), append(paths, f.paths...), tree, f
	}
	if err := n.builder.Need(ctx, paths...); err != nil {
		return nil, err
	}
	config := types.Config{Importer: n.builder, Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(err error) {
		var e types.Error
		switch {
		case !errors.As(err, &e), strings.HasPrefix(e.Msg, "\t"):
		case e.Soft && unusedVariable.MatchString(e.Msg):
			c.unused = append(c.unused, e.Pos)
		case e.Soft && strings.Contains(e.Msg, "imported") && strings.HasSuffix(e.Msg, "not used"):
		default:
			c.errors = append(c.errors, e)
		}
	}}
	c.pkg, _ = config.Check("main", n.builder.Files, trees, c.info)
	return c, ctx.Err()
}

// A generatedError is a fault in text that was generated from a sound cell.
type generatedError struct{ error }

func (e generatedError) Unwrap() error { return e.error }

// lookup returns what a name means where it stands, even if an error kept the type checker from looking.
func (c *checked) lookup(name *ast.Ident) types.Object {
	if object := c.info.Uses[name]; object != nil {
		return object
	}
	_, object := c.scopeAt(name.Pos()).LookupParent(name.Name, name.Pos())
	return object
}

func (c *checked) scopeAt(pos token.Pos) *types.Scope {
	if s := c.pkg.Scope().Innermost(pos); s != nil {
		return s
	}
	return c.pkg.Scope()
}

func (n *Notebook) ownerOf(c *checked, e types.Error) owner {
	parsed := n.builder.Files.File(e.Pos)
	if parsed == nil {
		return owner{}
	}
	return c.files[parsed].ownerAt(parsed.Offset(e.Pos))
}

// offset returns where a position of checked text lies in the cell, if it does.
func (d *draft) offset(pos token.Pos) (int, bool) {
	at := d.builder.Files.Position(pos)
	return d.syntax.Offset(at.Line, at.Column), at.Filename == d.syntax.Name
}

// problems are the errors of a cell that does not compile.
type problems []cell.Problem

func (ps problems) Error() string { return strings.Join(ps.Report(), "\n") }

// Report lists the first problems, each with its line.
func (ps problems) Report() []string {
	const most = 10
	var lines []string
	for i, p := range ps {
		if i == most {
			return append(lines, fmt.Sprintf("and %d more", len(ps)-most))
		}
		if p.Source == nil {
			lines = append(lines, p.Message)
			continue
		}
		line, column := p.Source.Position(p.Offset)
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", p.Source.Name, line, column, p.Message))
		lines = append(lines, p.Source.Excerpt(line, column)...)
	}
	return lines
}

func (n *Notebook) problemAt(at token.Position, message string) cell.Problem {
	p := cell.Problem{Source: n.sources[path.Base(at.Filename)], Message: cell.Unmark(message)}
	if p.Source != nil {
		p.Offset = p.Source.Offset(at.Line, at.Column)
	}
	return p
}

// problemsOf puts type errors in the user's terms, in the order of the text.
func (d *draft) problemsOf(errs []types.Error) error {
	var ps problems
	for _, e := range errs {
		p := d.problemAt(d.builder.Files.Position(e.Pos), e.Msg)
		p.Message += d.hint(p.Message)
		if !slices.Contains(ps, p) {
			ps = append(ps, p)
		}
	}
	if ps == nil {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b cell.Problem) int { return a.Offset - b.Offset })
	return ps
}

// hint says why a name that the user remembers is not there.
func (d *draft) hint(message string) string {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	if reason := d.dropped[name] + d.gone[name]; undefined && reason != "" {
		return fmt.Sprintf(" (%s)", reason)
	}
	for key, reason := range d.scope.suspended {
		receiver, method, _ := strings.Cut(key, ".")
		if undefined && key == name || method != "" && strings.Contains(message, "method "+method) && strings.Contains(message, receiver) {
			return fmt.Sprintf(" (%s no longer compiles: %s)", key, reason)
		}
	}
	base, _, selects := strings.Cut(message, ".")
	if selects && d.scope.variables[base] != nil && (d.packages[base] != nil || d.scope.imports[base] != "") {
		return fmt.Sprintf(" (the variable %[1]s hides the package; %%forget %[1]s brings it back)", base)
	}
	return ""
}
