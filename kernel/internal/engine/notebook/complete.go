package notebook

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// cursorName stands in for the word that is being typed.
const cursorName = cell.Mark + "cursor"

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordAt returns the name, or the part of one, that touches an offset.
func wordAt(text string, offset int) cell.Span {
	return cell.Span{
		Start: len(strings.TrimRightFunc(text[:offset], isWordRune)),
		End:   len(text) - len(strings.TrimLeftFunc(text[offset:], isWordRune)),
	}
}

// A probe is a cell that is still being written, checked as far as it can be.
type probe struct {
	*draft
	*checked
	// path leads from the file to the name at the cursor.
	path []ast.Node
	name *ast.Ident
}

// probe checks text with word replaced by name. If the whole does not parse,
// the text is cut after the word and its brackets are closed.
func (n *Notebook) probe(ctx context.Context, text string, word cell.Span, name string) *probe {
	before := withoutMagics(text[:word.Start]) + name
	closers := cell.Unclosed(cell.Code(before))
	inner, outer, _ := strings.Cut(closers, "}")
	if outer != "" || strings.HasSuffix(closers, "}") {
		outer = "\n}" + outer
	}
	var syntax *cell.Syntax
	for _, ending := range []string{withoutMagics(text[word.End:]), closers, inner + " {}" + outer, inner + ":" + outer, inner + "; ; {}" + outer, inner + "; {}" + outer, "()" + closers, closers + "{}", closers} {
		if syntax = cell.Parse(cell.NewSource("In[]", before+ending)); len(syntax.Problems) == 0 {
			break
		}
	}
	d := n.newDraft(syntax)
	// A path that is half typed must not be looked for on the network.
	syntax.Imports = slices.DeleteFunc(syntax.Imports, func(spec *ast.ImportSpec) bool {
		path := strings.Trim(spec.Path.Value, "\"`")
		return n.builder.Package(path) == nil && !slices.Contains(n.packages[packageName(path)], path)
	})
	_ = d.importAll(ctx)
	for _, inStatements := range []bool{true, false} {
		view := cellView{scope: d.scope, bodies: true, lenient: true, steps: d.steps}
		if !inStatements {
			view.steps, view.globals = nil, d.globalSteps()
		}
		c, _ := d.checkCell(ctx, view)
		if c == nil {
			return nil
		}
		p := &probe{draft: d, checked: c}
		// Only in the second view do functions see the cell's variables.
		if p.find(word.Start) && (!inStatements || p.path[1] == ast.Node(stepsFunction(c))) {
			return p
		}
	}
	return nil
}

// globalSteps returns the cell's declarations of variables, as they could stand outside a function.
func (d *draft) globalSteps() []step {
	var steps []step
	for _, s := range d.steps {
		if assignment, ok := s.stmt.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
			at := d.syntax.At(assignment.TokPos)
			d.syntax.StmtText = d.syntax.StmtText[:at] + " " + d.syntax.StmtText[at+1:]
			s.spec = new(ast.ValueSpec)
		}
		if s.spec != nil {
			steps = append(steps, s)
		}
	}
	return steps
}

func withoutMagics(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if (strings.HasPrefix(line, "%") && !strings.HasPrefix(strings.TrimLeft(line, "%"), "time") || strings.HasPrefix(line, "!")) && strings.HasSuffix(line, "\n") {
			line = cell.Blank(line)
		} else if strings.HasPrefix(line, "%forget ") || strings.HasPrefix(line, "%set ") {
			name, rest, _ := strings.Cut(line, " ")
			line = cell.Blank(name) + " " + rest
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// find looks for the name that starts at an offset of the cell.
func (p *probe) find(offset int) bool {
	ast.PreorderStack(p.own, nil, func(node ast.Node, stack []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && p.name == nil {
			if at, own := p.offset(name.Pos()); own && at == offset {
				p.name, p.path = name, slices.Clone(stack)
			}
		}
		return p.name == nil
	})
	return p.name != nil
}

func (p *probe) parent(level int) ast.Node { return p.path[max(len(p.path)-level, 0)] }

// Complete lists the names that fit at an offset of a cell's text.
func (n *Notebook) Complete(ctx context.Context, text string, offset int) wire.Completion {
	defer n.forgetParsed()
	word := wordAt(text, offset)
	var matches []wire.Match
	if typed, _, ok := cell.InString(text, offset); ok {
		word.Start, matches = offset-len(typed), n.importPaths()
	} else if p := n.probe(ctx, text, word, cursorName); p != nil {
		matches = p.candidates()
	}
	typed := text[word.Start:offset]
	exact := slices.ContainsFunc(matches, func(m wire.Match) bool { return strings.HasPrefix(m.Text, typed) })
	seen := map[string]bool{}
	matches = slices.DeleteFunc(matches, func(m wire.Match) bool {
		fits := strings.HasPrefix(m.Text, typed) || !exact && strings.HasPrefix(strings.ToLower(m.Text), strings.ToLower(typed))
		again := seen[m.Text]
		seen[m.Text] = true
		return !fits || again || m.Text == "_" || strings.Contains(m.Text, cell.Mark)
	})
	return wire.Completion{Start: word.Start, End: offset, Matches: matches}
}

func (n *Notebook) importPaths() []wire.Match {
	paths := slices.DeleteFunc(n.builder.Packages(), func(path string) bool {
		return strings.Contains("/"+path+"/", "/internal/") || strings.HasPrefix(path, "vendor/")
	})
	paths = append(paths, slices.Concat(slices.Collect(maps.Values(n.packages))...)...)
	slices.Sort(paths)
	var matches []wire.Match
	for _, path := range paths {
		matches = append(matches, wire.Match{Text: path, Kind: "module"})
	}
	return matches
}

// candidates lists what may stand at the cursor, the nearest first.
func (p *probe) candidates() []wire.Match {
	if selector, ok := p.parent(1).(*ast.SelectorExpr); ok && selector.Sel == p.name {
		return p.matches(p.members(selector.X))
	}
	matches := p.matches(p.fieldsToSet())
	for s := p.scopeAt(p.name.Pos()); s != nil; s = s.Parent() {
		var objects []types.Object
		for _, name := range s.Names() {
			if _, visible := s.LookupParent(name, p.name.Pos()); visible != nil && visible.Parent() == s {
				objects = append(objects, visible)
			}
		}
		matches = append(matches, p.matches(objects)...)
		if s == p.pkg.Scope() {
			// The checked text has only the variables that the cell mentions.
			for _, v := range p.scope.sortedVariables() {
				matches = append(matches, wire.Match{Text: v.name, Kind: "variable", Signature: v.shown})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.scope.imports)) {
		matches = append(matches, wire.Match{Text: name, Kind: "module", Signature: p.scope.imports[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(p.packages)) {
		matches = append(matches, wire.Match{Text: name, Kind: "module", Signature: p.packages[name][0]})
	}
	for keyword := token.BREAK; keyword <= token.VAR; keyword++ {
		matches = append(matches, wire.Match{Text: keyword.String(), Kind: "keyword"})
	}
	return matches
}

// members returns what may follow a dot after an expression.
func (p *probe) members(expr ast.Expr) []types.Object {
	t := p.info.TypeOf(expr)
	if name, ok := expr.(*ast.Ident); ok {
		switch object := p.lookup(name).(type) {
		case nil:
		case *types.PkgName:
			var objects []types.Object
			for _, name := range object.Imported().Scope().Names() {
				objects = append(objects, object.Imported().Scope().Lookup(name))
			}
			return objects
		default:
			t = object.Type()
		}
	}
	if t == nil {
		return nil
	}
	var objects []types.Object
	for _, name := range slices.Sorted(maps.Keys(memberNames(t, map[string]bool{}, map[types.Type]bool{}))) {
		if object, _, _ := types.LookupFieldOrMethod(t, true, p.pkg, name); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// memberNames adds the names of a type's methods and fields, and of those it embeds.
func memberNames(t types.Type, names map[string]bool, seen map[types.Type]bool) map[string]bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if seen[t] {
		return names
	}
	seen[t] = true
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names[method.Obj().Name()] = true
		}
	}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if names[field.Name()] = true; field.Embedded() {
				memberNames(field.Type(), names, seen)
			}
		}
	}
	return names
}

// fieldsToSet returns a struct's fields, if the cursor is where a literal names one.
func (p *probe) fieldsToSet() []types.Object {
	literal, ok := p.parent(1).(*ast.CompositeLit)
	if pair, isPair := p.parent(1).(*ast.KeyValueExpr); isPair && pair.Key == ast.Expr(p.name) {
		literal, ok = p.parent(2).(*ast.CompositeLit)
	}
	if !ok || literal.Type == ast.Expr(p.name) || p.info.TypeOf(literal) == nil {
		return nil
	}
	t := p.info.TypeOf(literal).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	var fields []types.Object
	if structure, ok := t.(*types.Struct); ok {
		for field := range structure.Fields() {
			fields = append(fields, field)
		}
	}
	return fields
}

func (p *probe) matches(objects []types.Object) []wire.Match {
	var matches []wire.Match
	for _, object := range objects {
		if object.Pkg() != nil && object.Pkg() != p.pkg && !object.Exported() {
			continue
		}
		m := wire.Match{Text: object.Name(), Kind: "variable", Signature: types.TypeString(object.Type(), qualifier(p.pkg))}
		switch object := object.(type) {
		case *types.Const, *types.Nil:
			m.Kind = "constant"
		case *types.Func:
			m.Kind = "function"
		case *types.Builtin:
			m.Kind, m.Signature = "function", ""
		case *types.TypeName:
			m.Kind, m.Signature = "type", ""
		case *types.PkgName:
			m.Kind, m.Signature = "module", object.Imported().Path()
		case *types.Var:
			if object.IsField() {
				m.Kind = "field"
			}
		}
		matches = append(matches, m)
	}
	return matches
}
