package notebook

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A statement is a step as it is run.
type statement struct {
	// code is the statement, or the right-hand side if there are targets.
	code code
	// targets are the variables that are assigned, with nil for "_".
	targets []*variable
	// blank stands for "_" where that has a declared type.
	blank code
	// declares lists the variables that exist once the statement has run.
	declares []*variable
	// changes lists the variables that it assigns, in whole or in part.
	changes []*variable
	// call tells that code is one call, and failable that its last result is an error.
	call, failable bool
	// kernelOnly leaves it out of an exported program.
	kernelOnly bool
}

// A translator turns checked steps into statements.
type translator struct {
	*draft
	c *checked
	// locals maps the variables of the checked text to the notebook's.
	locals map[types.Object]*variable
	// objects holds what each free name of the steps means, by offset.
	objects map[int]types.Object
	// latest holds the variable that each name has come to mean, with its type.
	latest map[string]typedVariable
}

type typedVariable struct {
	*variable
	t types.Type
}

// translate sets the draft's statements, and returns the variables that they declare.
func (d *draft) translate(c *checked) []*variable {
	t := &translator{draft: d, c: c, locals: map[types.Object]*variable{}, objects: map[int]types.Object{}, latest: map[string]typedVariable{}}
	nodes := d.checkedSteps(c)
	t.bindEarlier()
	declares := make([][]*variable, len(nodes))
	for i, node := range nodes {
		declares[i] = t.declare(node)
	}
	d.findRefs(c, t.locals)
	unread := t.checkErrors(nodes)

	d.statements = nil
	for i, node := range nodes {
		if i == d.leadingVariables() {
			d.callFunctions("init")
		}
		t.completeTypes(node, declares[i])
		timed := t.startTimer(i)
		d.statements = append(d.statements, t.statement(i, node, declares[i]))
		d.statements[len(d.statements)-1].changes = t.changedBy(node)
		if check := unread[node]; check != nil {
			d.statements = append(d.statements, statement{code: check})
		}
		if timed {
			d.statements = append(d.statements, statement{code: format("@()", reference(refRuntime, "StopTimer")), kernelOnly: true})
		}
	}
	if d.leadingVariables() == len(nodes) {
		d.callFunctions("init")
	}
	t.startTimer(len(nodes))
	if !slices.ContainsFunc(d.statements, func(s statement) bool { return s.code.mentions("main") }) {
		d.callFunctions("main")
	}
	all := slices.Concat(declares...)
	for _, v := range all {
		v.hides = t.keepsDecl(v.name)
	}
	return all
}

func (c code) mentions(name string) bool {
	return slices.ContainsFunc(c, func(p piece) bool { return p.ref.kind == refDecl && p.ref.name == name })
}

// keepsDecl reports whether a variable only hides the declaration of its name, and does not replace it.
func (t *translator) keepsDecl(name string) bool {
	earlier := t.scope.decls[name]
	if t.c.pkg.Scope().Lookup(name) != nil && earlier == nil {
		_, isVariable := t.c.pkg.Scope().Lookup(name).(*types.Var)
		return !isVariable
	}
	return earlier != nil && (earlier.kind == token.TYPE || slices.ContainsFunc(t.statements, func(s statement) bool { return s.code.mentions(name) }))
}

// bindEarlier finds the variables of earlier cells in the checked text.
func (t *translator) bindEarlier() {
	for name, v := range t.scope.variables {
		t.latest[name] = typedVariable{v, t.c.pkg.Scope().Lookup(v.symbol).Type()}
		if object, ok := t.c.pkg.Scope().Lookup(name).(*types.Var); ok && !t.unseen[name] {
			t.locals[object] = v
		}
	}
	for _, stmt := range stepsFunction(t.c).Body.List {
		if hider, ok := stmt.(*ast.DeclStmt); ok {
			name := hider.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Names[0]
			t.locals[t.c.info.Defs[name]] = t.scope.variables[name.Name]
		}
	}
	for name, object := range t.c.info.Uses {
		if offset, own := t.offset(name.Pos()); own {
			t.objects[offset] = object
		}
	}
}

// sides returns the names on the left of a declaration or assignment and what
// is on its right. A name is nil where the left side is more than a name.
func sides(node ast.Node) (left []*ast.Ident, right []ast.Expr) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		return node.Names, node.Values
	case *ast.AssignStmt:
		if node.Tok != token.DEFINE && node.Tok != token.ASSIGN {
			return nil, nil
		}
		for _, target := range node.Lhs {
			name, _ := target.(*ast.Ident)
			left = append(left, name)
		}
		return left, node.Rhs
	}
	return nil, nil
}

// declare makes the variables that a step declares. One with the name and type
// of an earlier variable is that variable, so that stored closures see it.
func (t *translator) declare(node ast.Node) []*variable {
	var declared []*variable
	left, _ := sides(node)
	for _, name := range left {
		object := t.c.info.Defs[name]
		if object == nil || name.Name == "_" {
			continue
		}
		v := &variable{
			name: name.Name, layout: layout(object.Type(), t.c.pkg), isError: isError(object.Type()) && types.IsInterface(object.Type()),
			shown: types.TypeString(object.Type(), qualifier(t.c.pkg)),
		}
		if before, ok := t.latest[v.name]; ok && types.Identical(before.t, object.Type()) {
			v.symbol = before.symbol
		} else {
			v.symbol = t.symbols.fresh(v.name)
		}
		t.locals[object], t.latest[v.name] = v, typedVariable{v, object.Type()}
		declared = append(declared, v)
	}
	return declared
}

func qualifier(main *types.Package) types.Qualifier {
	return func(p *types.Package) string {
		if p == main {
			return ""
		}
		return p.Name()
	}
}

// isError reports whether values of a type are errors that can be nil.
func isError(t types.Type) bool {
	_, pointer := t.Underlying().(*types.Pointer)
	return (pointer || types.IsInterface(t)) && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}

// codeOf returns the cell's text for nodes of the checked text, from the first to the last.
func (t *translator) codeOf(first, last ast.Node) code {
	start, _ := t.offset(first.Pos())
	// The position just after a node is the directive's own, so its last byte is asked for.
	end, _ := t.offset(last.End() - 1)
	return t.slice(t.syntax.StmtText, cell.Span{Start: start, End: end + 1})
}

func (t *translator) statement(i int, node ast.Node, declares []*variable) statement {
	if result, ok := node.(*ast.ExprStmt); ok && i == len(t.steps)-1 {
		return statement{code: t.result(t.steps[i], result.X)}
	}
	if before, after := t.checkBareCall(node); before != nil {
		return statement{code: slices.Concat(before, t.stepCode(t.steps[i]), after)}
	}
	left, right := sides(node)
	s := statement{declares: declares}
	for _, name := range left {
		v := t.locals[t.c.info.ObjectOf(name)]
		if v == nil && (name == nil || name.Name != "_") {
			s.targets = nil
			break
		}
		s.targets = append(s.targets, v)
	}
	if !slices.ContainsFunc(s.targets, func(v *variable) bool { return v != nil }) {
		return statement{code: t.stepCode(t.steps[i])}
	}
	if len(right) == 0 {
		return s
	}
	s.code = t.codeOf(right[0], right[len(right)-1])
	if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil {
		s.blank = format("*new(@)", t.codeOf(spec.Type, spec.Type))
	}
	if call, ok := ast.Unparen(right[0]).(*ast.CallExpr); ok && len(right) == 1 && t.c.info.Types[call.Fun].IsValue() {
		results := t.results(call)
		s.call, s.failable = true, isError(results[len(results)-1])
	}
	return s
}

func (t *translator) results(expr ast.Expr) []types.Type {
	tuple, ok := t.c.info.TypeOf(expr).(*types.Tuple)
	if !ok {
		return []types.Type{t.c.info.TypeOf(expr)}
	}
	var results []types.Type
	for v := range tuple.Variables() {
		results = append(results, v.Type())
	}
	return results
}

func temporaries(n int) []code {
	names := make([]code, n)
	for i := range names {
		names[i] = reference(refTemporary, fmt.Sprint("value", i+1))
	}
	return names
}

// result returns the code that shows the last expression, and fails on its error.
func (t *translator) result(s step, expr ast.Expr) code {
	value, here, show := t.stepCode(s), t.at(s.Start), reference(refRuntime, "Result")
	results := t.results(expr)
	if t.c.info.Types[expr].IsVoid() || len(results) == 0 {
		return value
	}
	if t.c.info.Types[expr].IsNil() {
		return format("@(nil)", show)
	}
	if n := t.c.info.Types[expr].Value; n != nil && n.Kind() == constant.Int && results[0] == types.Typ[types.UntypedInt] {
		if _, fits := constant.Int64Val(n); !fits {
			big := packageRef("big", "math/big")
			value = format("func() *@.Int { n, _ := new(@.Int).SetString(@, 10); return n }()", big, big, text(`"`+n.ExactString()+`"`))
		}
	}
	names := temporaries(len(results))
	shown, check := names, code(nil)
	// A pointer to an error's struct is worth looking at, unless a call has just returned it.
	_, call := ast.Unparen(expr).(*ast.CallExpr)
	if last := len(names) - 1; isError(results[last]) && (call || types.IsInterface(results[last])) {
		shown, check = names[:last], format("\n@", failIf(here, names[last]))
	}
	if len(shown) == 0 || t.isQuiet(s, expr) {
		for i := range shown {
			names[i] = text("_")
		}
		if check == nil {
			return format("@ = @", commas(names), value)
		}
		return format("{\n@ := @@\n}", commas(names), value, check)
	}
	if check == nil {
		return format("@@(@)", here, show, value)
	}
	return format("{\n@ := @@\n@@(@)\n}", commas(names), value, check, here, show, commas(shown))
}

// checkBareCall returns the code to put around a statement that is only a call, so that the
// cell fails on the call's error. It returns nil for any other statement, and for plain printing.
func (t *translator) checkBareCall(node ast.Node) (before, after code) {
	stmt, ok := node.(*ast.ExprStmt)
	if !ok {
		return nil, nil
	}
	call, ok := ast.Unparen(stmt.X).(*ast.CallExpr)
	if !ok || !t.c.info.Types[call].IsValue() || t.c.info.Types[call.Fun].IsBuiltin() {
		return nil, nil
	}
	results := t.results(call)
	if f := t.callee(call); len(results) == 0 || !isError(results[len(results)-1]) || f != nil && cannotFail.MatchString(f.FullName()) {
		return nil, nil
	}
	start, _ := t.offset(stmt.Pos())
	err := reference(refTemporary, "failure")
	return format("{ "+strings.Repeat("_, ", len(results)-1)+"@ := ", err), format("; @ }", failIf(t.at(start), err))
}

// cannotFail matches the functions whose errors are always nil in a notebook.
var cannotFail = regexp.MustCompile(`^(fmt\.Print|\(\*(strings\.Builder|bytes\.Buffer)\)\.Write)`)

func failIf(here, err code) code {
	return format("if @ != nil { @@(@) }", err, here, reference(refRuntime, "Fail"), err)
}

// callee returns the function or method that a call names, or nil.
func (t *translator) callee(call *ast.CallExpr) *types.Func {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	f, _ := t.c.info.Uses[name].(*types.Func)
	return f
}

// isQuiet reports whether the last expression ends in a semicolon, or only counts the bytes that it wrote.
func (t *translator) isQuiet(s step, expr ast.Expr) bool {
	if strings.HasPrefix(strings.TrimLeft(t.syntax.StmtText[s.End:], " \t"), ";") {
		return true
	}
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return false
	}
	f := t.callee(call)
	if results := t.results(expr); f == nil || f.Pkg() == nil || f.Pkg() == t.c.pkg || len(results) != 2 || !isError(results[1]) {
		return false
	}
	return f.Pkg().Path() == "fmt" || strings.HasPrefix(f.Name(), "Write") || f.Pkg().Path() == "io" && strings.HasPrefix(f.Name(), "Copy")
}

// startTimer serves each %time before step i, and reports whether one is for that step alone.
func (t *translator) startTimer(i int) (alone bool) {
	after, before := 0, len(t.syntax.Text)
	if i > 0 {
		after = t.steps[i-1].End
	}
	if i < len(t.steps) {
		before = t.steps[i].Start
	}
	for _, offset := range t.syntax.Timers {
		if after < offset && offset <= before {
			t.statements = append(t.statements, statement{code: format("@()", reference(refRuntime, "StartTimer")), kernelOnly: true})
			alone = i < len(t.steps) && !strings.Contains(t.syntax.Text[offset:before], "\n")
		}
	}
	return alone
}

// callFunctions calls the cell's own init functions, or its main.
func (d *draft) callFunctions(name string) {
	for _, node := range d.syntax.Decls {
		if function, ok := node.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == name {
			declared, _ := d.newDecl(token.FUNC, function.Name)
			d.statements = append(d.statements, statement{code: format("@()", reference(refDecl, declared.key))})
		}
	}
}
