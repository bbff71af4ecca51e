package notebook

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A step is a statement at the top of a cell, or one line of a var declaration.
type step struct {
	cell.Span
	// One of stmt and spec is set.
	stmt    ast.Stmt
	spec    *ast.ValueSpec
	defines []string
}

func (d *draft) listSteps() []step {
	var steps []step
	for _, stmt := range d.syntax.Stmts {
		declaration, ok := stmt.(*ast.DeclStmt)
		if !ok || declaration.Decl.(*ast.GenDecl).Tok != token.VAR {
			steps = append(steps, step{Span: d.syntax.Span(stmt), stmt: stmt, defines: cell.Defines(stmt)})
			continue
		}
		for _, spec := range declaration.Decl.(*ast.GenDecl).Specs {
			alone := &ast.DeclStmt{Decl: &ast.GenDecl{Specs: []ast.Spec{spec}}}
			steps = append(steps, step{Span: d.syntax.Span(spec), spec: spec.(*ast.ValueSpec), defines: cell.Defines(alone)})
		}
	}
	return steps
}

func (d *draft) stepCode(s step) code {
	if s.spec != nil {
		return format("var @", d.slice(d.syntax.StmtText, s.Span))
	}
	return d.slice(d.syntax.StmtText, s.Span)
}

// leadingVariables counts the var declarations before the first other statement.
func (d *draft) leadingVariables() int {
	if i := slices.IndexFunc(d.steps, func(s step) bool { return s.spec == nil }); i >= 0 {
		return i
	}
	return len(d.steps)
}

// orderVariables puts the var declarations that open a cell in the order in
// which a program would initialize them, where there is such an order.
func (d *draft) orderVariables(ctx context.Context) error {
	d.steps = d.listSteps()
	leading := d.steps[:d.leadingVariables()]
	if len(leading) < 2 {
		return nil
	}
	c, err := d.checkCell(ctx, cellView{scope: d.scope, bodies: true, globals: leading})
	if err != nil || slices.ContainsFunc(c.errors, func(e types.Error) bool {
		return strings.Contains(e.Msg, "cycle") || strings.Contains(e.Msg, "itself") || strings.Contains(e.Msg, "redeclared")
	}) {
		return err
	}
	// A variable with no initializer has rank 0, and is ready before all others.
	ranks := map[int]int{}
	for rank, initializer := range slices.Backward(c.info.InitOrder) {
		offset, own := d.offset(initializer.Lhs[0].Pos())
		if i := slices.IndexFunc(leading, func(s step) bool { return s.Start <= offset && offset < s.End }); own && i >= 0 {
			ranks[leading[i].Start] = max(ranks[leading[i].Start], rank+1)
		}
	}
	slices.SortStableFunc(leading, func(a, b step) int { return ranks[a.Start] - ranks[b.Start] })
	return nil
}

// checkedSteps finds each step in the checked text: a statement, or a *ast.ValueSpec.
func (d *draft) checkedSteps(c *checked) []ast.Node {
	starts := map[int]ast.Node{}
	var visit func(list []ast.Stmt)
	visit = func(list []ast.Stmt) {
		for _, stmt := range list {
			node := ast.Node(stmt)
			if declaration, ok := stmt.(*ast.DeclStmt); ok {
				if _, own := d.offset(stmt.Pos()); !own {
					node = declaration.Decl.(*ast.GenDecl).Specs[0]
				}
			}
			if offset, own := d.offset(node.Pos()); own {
				starts[offset] = node
			} else if block, ok := stmt.(*ast.BlockStmt); ok {
				visit(block.List)
			}
		}
	}
	visit(stepsFunction(c).Body.List)
	nodes := make([]ast.Node, len(d.steps))
	for i, s := range d.steps {
		nodes[i] = starts[s.Start]
	}
	return nodes
}

// stepsFunction returns the function that writeSteps wrote.
func stepsFunction(c *checked) *ast.FuncDecl {
	for _, decl := range slices.Backward(c.own.Decls) {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Name.Name == "_" {
			return function
		}
	}
	return nil
}

// withoutResultError leaves out the complaint that the last expression is not used.
func (d *draft) withoutResultError(c *checked) []types.Error {
	if len(d.steps) == 0 {
		return c.errors
	}
	last := d.steps[len(d.steps)-1]
	stmt, ok := d.checkedSteps(c)[len(d.steps)-1].(*ast.ExprStmt)
	return slices.DeleteFunc(c.errors, func(e types.Error) bool {
		offset, own := d.offset(e.Pos)
		return ok && own && offset >= last.Start && strings.HasSuffix(e.Msg, "is not used") && !inLiteral(stmt, e.Pos)
	})
}

func inLiteral(root ast.Node, pos token.Pos) bool {
	for node := range ast.Preorder(root) {
		if literal, ok := node.(*ast.FuncLit); ok && literal.Body.Pos() <= pos && pos < literal.End() {
			return true
		}
	}
	return false
}
