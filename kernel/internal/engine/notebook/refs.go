package notebook

import (
	"go/ast"
	"go/types"
	"strings"
)

// findRefs records what each free name of the checked text refers to. Names in
// statements are bound to the variables in locals, and those in declarations,
// for which locals is nil, are left to be looked up each time.
func (d *draft) findRefs(c *checked, locals map[types.Object]*variable) {
	selected := map[*ast.Ident]bool{}
	for node := range ast.Preorder(c.own) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
		case *ast.Ident:
			if offset, ok := d.offset(node.Pos()); ok && strings.HasPrefix(d.syntax.Text[offset:], node.Name) {
				if r := d.refOf(c, node, selected[node], locals); r.kind != refNone {
					d.refs[offset] = r
				}
			}
		}
	}
}

func (d *draft) refOf(c *checked, name *ast.Ident, selected bool, locals map[types.Object]*variable) ref {
	r, object := ref{name: name.Name}, c.info.Uses[name]
	field, isField := c.info.Defs[name].(*types.Var)
	switch used := object.(type) {
	case nil:
	case *types.PkgName:
		r.kind, r.path = refPackage, used.Imported().Path()
	case *types.Var:
		switch {
		case locals[used] != nil:
			r.kind, r.bound = refBound, locals[used]
		case used.Embedded() && embedsDecl(used, c.pkg):
			r.kind = refField
		case used.Parent() == c.pkg.Scope() && name.Name == "ctx" && !d.hidesContext(locals == nil):
			r.kind = refContext
		case used.Parent() == c.pkg.Scope():
			r.kind = refVariable
		}
	default:
		if used.Parent() == c.pkg.Scope() {
			r.kind = refDecl
			if isField && field.Embedded() {
				r.kind = refEmbedded
			}
		}
	}
	if r.kind == refNone && object != nil && !selected && object.Pkg() != nil && object.Pkg() != c.pkg && object.Parent() == object.Pkg().Scope() {
		r.kind, r.path = refMember, object.Pkg().Path()
	}
	return r
}

// hidesContext reports whether ctx is a variable of the user's.
func (d *draft) hidesContext(inDeclarations bool) bool {
	old := d.scope.variables["ctx"]
	if inDeclarations && d.next.variables["ctx"] != old {
		return true
	}
	return old != nil && !d.unseen["ctx"]
}

// embedsDecl reports whether an embedded field is named after a type of the notebook.
func embedsDecl(field *types.Var, pkg *types.Package) bool {
	t := field.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := t.(interface{ Obj() *types.TypeName })
	return ok && named.Obj().Parent() == pkg.Scope()
}
