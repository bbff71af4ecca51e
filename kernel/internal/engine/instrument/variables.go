package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// global returns the notebook's variable that a node names, if any.
func (r *rewriter) global(node ast.Node) *types.Var {
	if name, ok := node.(*ast.Ident); ok {
		if v, ok := r.Info.Uses[name].(*types.Var); ok && v.Parent() == r.Package.Scope() {
			return v
		}
	}
	return nil
}

// findShared adds to Shared the variables that this file lets other code reach.
func (r *rewriter) findShared() {
	for _, decl := range r.Syntax.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		walk(function, func(node ast.Node, parents []ast.Node) func() {
			if v := r.global(node); v != nil && (function.Name.Name != r.Run || r.escapes(v, parents)) {
				r.Shared[v.Name()] = true
			}
			return nil
		})
	}
}

func (r *rewriter) escapes(v *types.Var, parents []ast.Node) bool {
	switch v.Type().Underlying().(type) {
	case *types.Struct, *types.Array: // a pointer to any part would do
		return true
	}
	if slices.ContainsFunc(parents, func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok }) {
		return true
	}
	for i, parent := range slices.Backward(parents) {
		switch parent := parent.(type) {
		case *ast.ParenExpr:
			continue
		case *ast.UnaryExpr:
			return parent.Op == token.AND && !isDeclare(parents[i-1])
		case *ast.SelectorExpr: // a method may take the address
			_, pointer := v.Type().Underlying().(*types.Pointer)
			return !pointer && !types.IsInterface(v.Type())
		}
		break
	}
	return false
}

// isDeclare reports whether node is the call that tells the worker of a variable.
func isDeclare(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && types.ExprString(call.Fun) == Runtime+".Declare"
}

// cacheVariables lets each outermost loop of the cell's statements work on
// copies of the variables that nothing else can reach. A copy lives in a
// register, where a variable of a plugin is behind two loads. Every assignment
// is written through, so nothing is lost to a panic or an interrupt.
func (r *rewriter) cacheVariables(node ast.Node, parents []ast.Node) func() {
	if r.cached != nil {
		return r.writeThrough(node)
	}
	loop := node
	for labeled, ok := loop.(*ast.LabeledStmt); ok; labeled, ok = loop.(*ast.LabeledStmt) {
		loop = labeled.Stmt
	}
	if _, jump := loop.(*ast.BranchStmt); jump || !isLoop(loop) {
		return nil
	}
	function, ok := parents[0].(*ast.FuncDecl)
	if !ok || function.Name.Name != r.Run || contains(function, func(n ast.Node) bool { _, ok := n.(*ast.BranchStmt); return ok && isLoop(n) }) {
		return nil
	}
	r.cached = r.cacheable(node, parents)
	if len(r.cached) == 0 {
		return func() { r.cached = nil }
	}
	copies := "{"
	for _, v := range slices.SortedFunc(maps.Keys(r.cached), func(a, b types.Object) int { return int(a.Pos() - b.Pos()) }) {
		copies += " " + cell.Mark + v.Name() + ", " + v.Name() + " := &" + v.Name() + ", " + v.Name() + "; _ = " + cell.Mark + v.Name() + ";"
	}
	closeBlock := r.wrap(node, copies, "}")
	return func() {
		closeBlock()
		r.cached = nil
	}
}

// cacheable returns the unshared variables of a loop whose every assignment can be followed by another.
func (r *rewriter) cacheable(loop ast.Node, outer []ast.Node) map[types.Object]bool {
	usable := map[types.Object]bool{}
	var refused []types.Object
	walk(loop, func(node ast.Node, parents []ast.Node) func() {
		if v := r.global(node); v != nil && !r.Shared[v.Name()] {
			usable[v] = true
		}
		_, ranges := node.(*ast.RangeStmt)
		for _, target := range assigned(node) {
			if v := r.global(ast.Unparen(target)); v != nil && (ranges || !inList(node, slices.Concat(outer, parents))) {
				refused = append(refused, v)
			}
		}
		return nil
	})
	for _, v := range refused {
		delete(usable, v)
	}
	return usable
}

func assigned(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	case *ast.RangeStmt:
		return []ast.Expr{node.Key, node.Value}
	}
	return nil
}

func (r *rewriter) writeThrough(node ast.Node) func() {
	stores := ""
	for _, target := range assigned(node) {
		if v := r.global(ast.Unparen(target)); v != nil && r.cached[v] {
			stores += "; *" + cell.Mark + v.Name() + " = " + v.Name()
		}
	}
	if stores == "" {
		return nil
	}
	return func() { r.insert(node.End(), stores) }
}
