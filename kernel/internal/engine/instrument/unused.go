package instrument

import (
	"go/ast"
	"slices"
)

// UseAll returns the file with a use of each unused variable, and no other change.
func UseAll(file *File) string {
	e := &editor{File: file}
	walk(file.Syntax, e.use)
	return e.apply()
}

// use adds "_ = name" where the scope of each unused variable that node declares begins.
func (e *editor) use(node ast.Node, parents []ast.Node) (after func()) {
	switch node := node.(type) {
	case *ast.AssignStmt, *ast.DeclStmt:
		if uses := e.uses(node); uses != "" && inList(node, parents) {
			return func() { e.insert(node.End(), ";"+uses) }
		}
	case *ast.CommClause:
		e.insert(node.Colon+1, e.uses(node.Comm))
	case *ast.IfStmt:
		e.insert(node.Body.Lbrace+1, e.uses(node.Init))
	case *ast.ForStmt:
		e.insert(node.Body.Lbrace+1, e.uses(node.Init))
	case *ast.RangeStmt:
		e.insert(node.Body.Lbrace+1, e.uses(node.Key, node.Value))
	case *ast.SwitchStmt:
		e.useInSwitch(node.Body, e.uses(node.Init))
	case *ast.TypeSwitchStmt:
		e.useInSwitch(node.Body, e.uses(node.Init, node.Assign))
	}
	return nil
}

// uses returns a statement for each unused variable that the nodes declare.
func (e *editor) uses(nodes ...ast.Node) string {
	uses := ""
	for _, node := range nodes {
		if node == nil || len(e.Unused) == 0 {
			continue
		}
		ast.Inspect(node, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && slices.Contains(e.Unused, name.Pos()) {
				uses += " _ = " + name.Name + ";"
			}
			_, literal := n.(*ast.FuncLit)
			return !literal
		})
	}
	return uses
}

func (e *editor) useInSwitch(body *ast.BlockStmt, uses string) {
	if len(body.List) > 0 {
		e.insert(body.List[0].(*ast.CaseClause).Colon+1, uses)
	} else if uses != "" {
		e.insert(body.Lbrace+1, "default:"+uses)
	}
}
