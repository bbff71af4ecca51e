package notebook

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// An errorFlow finds the errors that a cell's statements assign to err and never read.
type errorFlow struct {
	*translator
	// reads lists where each err is read. A read in a function literal could be at any time.
	reads    map[types.Object][]token.Pos
	captured map[types.Object]bool
	checks   map[ast.Node]code
}

// checkErrors returns the check to put after each step that needs one, and
// inserts the checks that statements inside blocks need.
func (t *translator) checkErrors(steps []ast.Node) map[ast.Node]code {
	f := &errorFlow{t, map[types.Object][]token.Pos{}, map[types.Object]bool{}, map[ast.Node]code{}}
	for _, node := range steps {
		f.findReads(node)
	}
	f.visitList(steps, nil, true)
	return f.checks
}

func (f *errorFlow) findReads(root ast.Node) {
	written := map[*ast.Ident]bool{}
	for node := range ast.Preorder(root) {
		left, _ := sides(node)
		for _, name := range left {
			written[name] = true
		}
		if name, ok := node.(*ast.Ident); ok && name.Name == "err" && !written[name] {
			object := f.c.info.Uses[name]
			f.reads[object] = append(f.reads[object], name.Pos())
			f.captured[object] = f.captured[object] || inLiteral(root, name.Pos())
		}
	}
}

// assignedError returns the err that a statement gives a value, if any.
func (f *errorFlow) assignedError(node ast.Node) (*ast.Ident, types.Object) {
	if stmt, ok := node.(*ast.DeclStmt); ok && len(stmt.Decl.(*ast.GenDecl).Specs) == 1 {
		node = stmt.Decl.(*ast.GenDecl).Specs[0]
	}
	left, right := sides(node)
	for _, name := range left {
		if name != nil && name.Name == "err" && len(right) > 0 {
			if object, ok := f.c.info.ObjectOf(name).(*types.Var); ok && isError(object.Type()) {
				return name, object
			}
		}
	}
	return nil, nil
}

// visitList looks at statements that follow one another inside the loops.
func (f *errorFlow) visitList(list []ast.Node, loops []ast.Node, top bool) {
	for i, node := range list {
		f.visitBlocks(node, loops)
		if before, after := f.checkBareCall(node); before != nil && !top {
			start, _ := f.offset(node.Pos())
			end, _ := f.offset(node.End() - 1)
			f.insertions[start], f.insertions[end+1] = before, after
		}
		name, object := f.assignedError(node)
		if name == nil || f.isRead(object, node, list[i+1:], loops) {
			continue
		}
		start, _ := f.offset(name.Pos())
		err := text("err")
		if v := f.locals[object]; v != nil {
			err = bound(v)
		}
		if check := failIf(f.at(start), err); top {
			f.checks[node] = check
		} else {
			end, _ := f.offset(node.End() - 1)
			f.insertions[end+1] = format("; @", check)
		}
	}
}

// visitBlocks finds the lists of statements in a statement, outside function literals.
func (f *errorFlow) visitBlocks(root ast.Node, loops []ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		var list []ast.Stmt
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ForStmt, *ast.RangeStmt:
			loops = append(slices.Clip(loops), node)
			return true
		case *ast.BlockStmt:
			list = node.List
		case *ast.CaseClause:
			list = node.Body
		case *ast.CommClause:
			list = node.Body
		default:
			return true
		}
		nodes := make([]ast.Node, len(list))
		for i, stmt := range list {
			nodes[i] = stmt
		}
		f.visitList(nodes, loops, false)
		return false
	})
}

// isRead reports whether the value that stmt assigns may be read before the statements after it overwrite it.
func (f *errorFlow) isRead(err types.Object, stmt ast.Node, after, loops []ast.Node) bool {
	if f.captured[err] || f.locals[err] != nil && f.functionsRead(after) {
		return true
	}
	between := func(start, end token.Pos) bool {
		return slices.ContainsFunc(f.reads[err], func(pos token.Pos) bool { return start <= pos && pos < end })
	}
	for _, later := range after {
		if _, object := f.assignedError(later); object == err {
			return between(stmt.End(), later.End())
		}
	}
	return between(stmt.End(), f.c.own.FileEnd) || slices.ContainsFunc(loops, func(loop ast.Node) bool {
		return err.Pos() < loop.Pos() && between(loop.Pos(), loop.End())
	})
}

// functionsRead reports whether statements call a function of the notebook that mentions the variable err.
func (f *errorFlow) functionsRead(statements []ast.Node) bool {
	for _, stmt := range statements {
		for node := range ast.Preorder(stmt) {
			name, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if function, ok := f.c.info.Uses[name].(*types.Func); ok && function.Parent() == f.c.pkg.Scope() && f.usesErr(name.Name) {
				return true
			}
		}
	}
	return false
}

// usesErr reports whether a function mentions err without declaring it.
func (f *errorFlow) usesErr(name string) bool {
	if earlier := f.scope.decls[name]; earlier != nil {
		return slices.ContainsFunc(earlier.body, func(p piece) bool { return p.ref.kind == refVariable && p.ref.name == "err" })
	}
	mentions, declares := false, false
	for _, node := range f.syntax.Decls {
		if function, ok := node.(*ast.FuncDecl); ok && function.Name.Name == name {
			for node := range ast.Preorder(function) {
				names, _ := sides(node)
				if field, ok := node.(*ast.Field); ok {
					names = field.Names
				}
				isErr := func(name *ast.Ident) bool { return name != nil && name.Name == "err" }
				ident, _ := node.(*ast.Ident)
				mentions, declares = mentions || isErr(ident), declares || slices.ContainsFunc(names, isErr)
			}
		}
	}
	return mentions && !declares
}
