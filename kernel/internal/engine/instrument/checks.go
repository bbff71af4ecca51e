package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
)

// addChecks tests the alarm wherever code can run without end. A check keeps a
// small function from being inlined, so it is left out where it is not needed.
func (r *rewriter) addChecks(node ast.Node, _ []ast.Node) func() {
	switch node := node.(type) {
	case *ast.ForStmt:
		r.insert(node.Body.Lbrace+1, check)
	case *ast.RangeStmt:
		if !r.isBrief(node) {
			r.insert(node.Body.Lbrace+1, check)
		}
	case *ast.BranchStmt:
		if node.Tok == token.GOTO {
			return r.wrap(node, "{"+check, "}")
		}
	case *ast.FuncDecl:
		if r.recursive[r.Info.Defs[node.Name].(*types.Func)] || r.callsUnknown(node.Body) {
			r.insert(node.Body.Lbrace+1, check)
		}
	case *ast.FuncLit:
		if r.callsUnknown(node.Body) {
			r.insert(node.Body.Lbrace+1, check)
		}
	}
	return nil
}

// isBrief reports whether a loop makes one pass over memory and calls nothing.
func (r *rewriter) isBrief(loop *ast.RangeStmt) bool {
	switch r.Info.TypeOf(loop.X).Underlying().(type) {
	case *types.Slice, *types.Array:
		return !contains(loop.Body, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			return ok && r.isCall(call) || isLoop(node)
		})
	}
	return false
}

// callsUnknown reports whether body could call itself in a way that no call
// graph shows: through a function value, an interface, or a library that is
// handed either, as when a String method prints its receiver.
func (r *rewriter) callsUnknown(body *ast.BlockStmt) bool {
	return contains(body, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || !r.isCall(call) {
			return false
		}
		f := r.callee(call.Fun)
		if f == nil {
			return true
		}
		if receiver := f.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
			return true
		}
		for parameter := range f.Signature().Params().Variables() {
			if f.Pkg() != r.Package && holdsCode(parameter.Type()) {
				return true
			}
		}
		return false
	})
}

func holdsCode(t types.Type) bool {
	if _, generic := t.(*types.TypeParam); generic {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature:
		return true
	case *types.Slice:
		return types.IsInterface(t.Elem())
	}
	return false
}

// findRecursion returns the functions that can reach themselves by name.
func (r *rewriter) findRecursion() map[*types.Func]bool {
	mentions := map[*types.Func][]*types.Func{}
	for _, decl := range r.Syntax.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			caller := r.Info.Defs[decl.Name].(*types.Func)
			for node := range ast.Preorder(decl.Body) {
				if name, ok := node.(*ast.Ident); ok {
					if f := r.callee(name); f != nil && f.Pkg() == r.Package {
						mentions[caller] = append(mentions[caller], f.Origin())
					}
				}
			}
		}
	}
	recursive := map[*types.Func]bool{}
	for f := range mentions {
		seen := map[*types.Func]bool{}
		var visit func(*types.Func)
		visit = func(g *types.Func) {
			for _, next := range mentions[g] {
				if !seen[next] {
					seen[next] = true
					visit(next)
				}
			}
		}
		visit(f)
		recursive[f] = seen[f]
	}
	return recursive
}

// watchChannels makes each operation that may block also wait for the cell to be stopped.
func (r *rewriter) watchChannels(node ast.Node, parents []ast.Node) func() {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		if node.Op != token.ARROW || isCase(node, parents) {
			return nil
		}
		name := ".Receive("
		if _, both := r.Info.TypeOf(node).(*types.Tuple); both {
			name = ".ReceiveOK("
		}
		r.replace(node.OpPos, node.OpPos+2, " "+Runtime+name)
		return func() { r.insert(node.End(), ")") }
	case *ast.SendStmt:
		if !isCase(node, parents) {
			r.replace(node.Arrow, node.Arrow+2, ").Send(")
			return r.wrap(node, " "+Runtime+".To(", ")")
		}
	case *ast.SelectStmt:
		for _, clause := range node.Body.List {
			if clause.(*ast.CommClause).Comm == nil {
				return nil
			}
		}
		// The loop keeps the select a terminating statement if it was one.
		r.insert(node.Body.Lbrace+1, " case <-"+Runtime+".Stopped(): for { "+Runtime+".Stop() };")
	case *ast.RangeStmt:
		if _, ok := r.Info.TypeOf(node.X).Underlying().(*types.Chan); ok {
			r.insert(node.X.Pos(), " "+Runtime+".Range(")
			return func() { r.insert(node.X.End(), ")") }
		}
	}
	return nil
}

// isCase reports whether a send or receive is itself the case of a select.
func isCase(node ast.Node, parents []ast.Node) bool {
	for i := len(parents) - 1; i >= 0; i-- {
		switch parent := parents[i].(type) {
		case *ast.CommClause:
			return parent.Comm == node
		case *ast.AssignStmt:
			if parent.Rhs[0] != node {
				return false
			}
		case *ast.ParenExpr, *ast.ExprStmt:
		default:
			return false
		}
		node = parents[i]
	}
	return false
}
