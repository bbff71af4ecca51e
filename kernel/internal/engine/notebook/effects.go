package notebook

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// changedBy returns the notebook's variables that a statement assigns, or whose fields or elements it
// assigns. A call that returns nothing is taken to change its receiver or first argument, as slices.Sort does.
func (t *translator) changedBy(root ast.Node) []*variable {
	var changed []*variable
	for node := range ast.Preorder(root) {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				targets = []ast.Expr{node.X}
			}
		case *ast.CallExpr:
			targets = t.subjectOf(node)
		}
		for _, target := range targets {
			if v := t.locals[t.c.info.ObjectOf(rootName(target))]; v != nil {
				changed = append(changed, v)
			}
		}
	}
	return changed
}

// subjectOf returns what a call with no result probably changes. Showing a value changes nothing.
func (t *translator) subjectOf(call *ast.CallExpr) []ast.Expr {
	f := t.callee(call)
	if !t.c.info.Types[call].IsVoid() || f != nil && f.Pkg() != nil && slices.Contains([]string{"display", "log", "time"}, f.Pkg().Name()) {
		return nil
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && f != nil && f.Signature().Recv() != nil {
		return []ast.Expr{selector.X}
	}
	return call.Args[:min(len(call.Args), 1)]
}

// rootName returns the x of x.f[i], or nil.
func rootName(expr ast.Expr) *ast.Ident {
	for {
		switch e := ast.Unparen(expr).(type) {
		case *ast.Ident:
			return e
		case *ast.SelectorExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.StarExpr:
			expr = e.X
		default:
			return nil
		}
	}
}

// Effects returns what the cell reads and writes, if its first statements have run.
func (p *Pending) Effects(steps int) wire.Effects {
	e := wire.Effects{Name: p.ran.source.Name, Declares: map[string]string{}, Assigns: map[string]string{}}
	s, reads := p.ran.scope, map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(s.decls)) {
		if d := s.decls[key]; d.source == p.ran.source && !d.passing {
			e.Declares[cmp.Or(d.receiver, d.key)] += d.fingerprint
		}
	}

	methods := s.methods()
	for i, statement := range p.ran.statements {
		reached := newReach(s, methods)
		reached.add(statement.code)
		for d := range reached.decls {
			reads[cmp.Or(d.receiver, d.key)] = reads[cmp.Or(d.receiver, d.key)] || d.source != p.ran.source
		}
		for _, v := range reached.variables {
			reads[v.name] = reads[v.name] || e.Assigns[v.name] == ""
		}
		if i <= steps {
			for _, v := range slices.Concat(statement.declares, statement.changes) {
				e.Assigns[v.name] = v.symbol
			}
		}
	}
	for name, read := range reads {
		if read {
			e.Reads = append(e.Reads, name)
		}
	}
	return e
}
