package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

const recovery = " defer " + Runtime + ".Recover();"

// starters are the library functions whose last argument runs in a new goroutine.
var starters = []string{"(*sync.WaitGroup).Go", "time.AfterFunc", "context.AfterFunc", "(*golang.org/x/sync/errgroup.Group).Go"}

// guardGoroutines keeps a panic in a new goroutine from ending the worker.
func (r *rewriter) guardGoroutines(node ast.Node, parents []ast.Node) func() {
	if stmt, ok := node.(*ast.GoStmt); ok {
		if literal, ok := ast.Unparen(stmt.Call.Fun).(*ast.FuncLit); ok {
			r.insert(literal.Body.Lbrace+1, recovery)
			return nil
		}
		return r.guardCall(stmt)
	}
	if len(parents) == 0 {
		return nil
	}
	call, ok := parents[len(parents)-1].(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || node != call.Args[len(call.Args)-1] {
		return nil
	}
	if f := r.callee(call.Fun); f == nil || !slices.Contains(starters, f.FullName()) {
		return nil
	}
	if signature, ok := r.Info.TypeOf(node.(ast.Expr)).Underlying().(*types.Signature); !ok {
		return nil
	} else if signature.Results().Len() > 0 {
		return r.wrap(node, " "+Runtime+".GuardError(", ")")
	}
	return r.wrap(node, " "+Runtime+".Guard(", ")")
}

// guardCall turns "go f(x, 1)" into "{ a := f; b := x; go func() { ...; a(b, 1) }() }",
// which still evaluates the function and its arguments before the goroutine starts.
func (r *rewriter) guardCall(stmt *ast.GoStmt) func() {
	call := stmt.Call
	if slices.ContainsFunc(call.Args, r.needsContext) {
		return nil
	}
	var operands []string
	temporaries := 0
	r.replace(stmt.Go, stmt.Go+2, "{")
	done := stmt.Go + 2
	for _, operand := range append([]ast.Expr{call.Fun}, call.Args...) {
		if r.isFixed(operand) {
			operands = append(operands, r.source(operand.Pos(), operand.End()))
			continue
		}
		names := make([]string, 1)
		if results, ok := r.Info.TypeOf(operand).(*types.Tuple); ok {
			names = make([]string, results.Len())
		}
		for i := range names {
			temporaries++
			names[i] = fmt.Sprint(cell.Mark, "go", temporaries)
		}
		r.replace(done, operand.Pos(), "; "+strings.Join(names, ", ")+" := ")
		operands, done = append(operands, names...), operand.End()
	}
	arguments := strings.Join(operands[1:], ", ")
	if call.Ellipsis.IsValid() {
		arguments += "..."
	}
	at := r.Files.Position(stmt.Pos())
	return func() {
		r.replace(done, stmt.End(), fmt.Sprintf("; go func() {%s /*line %s*/%s(%s) }() }", recovery, at, operands[0], arguments))
	}
}

// isFixed reports whether an operand is the same whenever it is evaluated, and
// may be one that no variable can hold, such as nil or a generic function.
func (r *rewriter) isFixed(operand ast.Expr) bool {
	if t := r.Info.Types[operand]; t.Value != nil || t.IsNil() || t.IsBuiltin() {
		return true
	}
	f := r.callee(operand)
	return f != nil && f.Signature().Recv() == nil && f.Signature().TypeParams().Len() > 0
}

// needsContext reports whether an argument takes its type from the parameter,
// as a comparison or a shifted constant may, so that a variable would change it.
func (r *rewriter) needsContext(argument ast.Expr) bool {
	if r.isFixed(argument) {
		return false
	}
	t := r.Info.TypeOf(argument)
	basic, ok := t.Underlying().(*types.Basic)
	if !ok || t == types.Typ[types.Bool] || t == types.Typ[types.Int] {
		return false
	}
	_, computed := ast.Unparen(argument).(*ast.BinaryExpr)
	return computed && basic.Info()&types.IsBoolean != 0 && basic.Info()&types.IsUntyped == 0 || contains(argument, func(node ast.Node) bool {
		shift, ok := node.(*ast.BinaryExpr)
		return ok && (shift.Op == token.SHL || shift.Op == token.SHR) && r.Info.Types[shift.X].Value != nil
	})
}
