// Package instrument rewrites a checked file so that it can be interrupted and
// cannot end the worker, and so that its local types have symbols of their own.
//
// A method is compiled anew by each cell that reaches it, and the copies share
// their data symbols. How a function is rewritten must therefore depend only on
// itself and on what it reaches.
package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// The names under which a file must import package rt and sync/atomic.
const (
	Runtime = cell.Mark + "rt"
	Atomic  = cell.Mark + "atomic"
)

const check = " if " + Atomic + ".LoadUint32(&" + Runtime + ".Alarm) != 0 { " + Runtime + ".Check() };"

// Options say what a file cannot.
type Options struct {
	// Run names the function that holds the cell's statements.
	Run string
	// Number returns a number that stands for key and for nothing else.
	Number func(key string) int
	// Shared holds the variables that code other than a cell's own statements
	// may reach, by a pointer or by name. Rewrite adds to it.
	Shared map[string]bool
}

type rewriter struct {
	editor
	Options
	recursive map[*types.Func]bool
	// trailer keeps in use the imports whose functions were replaced.
	trailer string
	// cached holds the variables of which the loop being visited has a copy.
	cached map[types.Object]bool
}

// Rewrite returns the text to compile.
func Rewrite(file *File, options Options) string {
	r := &rewriter{editor: editor{File: file}, Options: options}
	r.recursive = r.findRecursion()
	r.findShared()
	rules := []func(ast.Node, []ast.Node) func(){r.use, r.cacheVariables, r.addChecks, r.watchChannels, r.guardGoroutines, r.replaceCalls}
	for _, decl := range file.Syntax.Decls {
		r.renameLocalTypes(decl)
		walk(decl, func(node ast.Node, parents []ast.Node) func() {
			var afters []func()
			for _, rule := range rules {
				if after := rule(node, parents); after != nil {
					afters = append(afters, after)
				}
			}
			return func() {
				for i := range afters {
					afters[len(afters)-1-i]()
				}
			}
		})
	}
	return r.apply() + r.trailer
}

// wrap puts text around a node.
func (r *rewriter) wrap(node ast.Node, before, after string) func() {
	r.insert(node.Pos(), before)
	return func() { r.insert(node.End(), after) }
}

// callee returns the function or method that an expression names, if any.
func (r *rewriter) callee(expr ast.Expr) *types.Func {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		f, _ := r.Info.Uses[expr].(*types.Func)
		return f
	case *ast.SelectorExpr:
		return r.callee(expr.Sel)
	case *ast.IndexExpr:
		return r.callee(expr.X)
	case *ast.IndexListExpr:
		return r.callee(expr.X)
	}
	return nil
}

// replaceCalls redirects the library functions that would end the worker or
// sleep through an interrupt.
func (r *rewriter) replaceCalls(node ast.Node, _ []ast.Node) func() {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	name, f := selector.Sel, r.callee(selector)
	if selection := r.Info.Selections[selector]; f == nil || selection != nil && selection.Kind() == types.MethodExpr {
		return nil
	}
	switch f.FullName() {
	case "os.Exit", "syscall.Exit", "time.Sleep":
		r.trailer += fmt.Sprintf("\nvar _ = %s\n", r.source(node.Pos(), node.End()))
		r.replace(node.Pos(), node.End(), Runtime+"."+f.Name())
	case "log.Fatal", "log.Fatalln", "(*log.Logger).Fatal", "(*log.Logger).Fatalln":
		r.replace(name.Pos(), name.End(), "Print"+f.Name()[len("Fatal"):])
		return r.wrap(node, Runtime+".Fatal(", ")")
	case "log.Fatalf", "(*log.Logger).Fatalf":
		r.replace(name.Pos(), name.End(), "Printf")
		return r.wrap(node, Runtime+".Fatalf(", ")")
	}
	return nil
}

// renameLocalTypes numbers the types that a function declares, and gives each
// its own name back as an alias. The compiler tells them apart only by their
// order in the file, which two cells' types may have in common.
func (r *rewriter) renameLocalTypes(decl ast.Decl) {
	function, ok := decl.(*ast.FuncDecl)
	if !ok {
		return
	}
	owner, count := r.Info.Defs[function.Name].(*types.Func).FullName(), 0
	walk(function, func(node ast.Node, parents []ast.Node) func() {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || spec.Assign.IsValid() || spec.Name.Name == "_" {
			return nil
		}
		count++
		symbol := fmt.Sprint(spec.Name.Name, cell.Mark, r.Number(fmt.Sprint(owner, " ", count)))
		for node := range ast.Preorder(spec) {
			if name, ok := node.(*ast.Ident); ok && (name == spec.Name || r.Info.Uses[name] == r.Info.Defs[spec.Name]) {
				r.replace(name.Pos(), name.End(), symbol)
			}
		}
		r.insert(spec.End(), r.alias(spec, symbol, parents[len(parents)-1].(*ast.GenDecl).Lparen.IsValid()))
		return nil
	})
}

func (r *rewriter) alias(spec *ast.TypeSpec, target string, grouped bool) string {
	text := "; type " + spec.Name.Name
	if grouped {
		text = "; " + spec.Name.Name
	}
	if spec.TypeParams == nil {
		return text + " = " + target
	}
	parameters, arguments := "", ""
	for _, field := range spec.TypeParams.List {
		for _, name := range field.Names {
			// The alias has to pass on a parameter that the type leaves blank.
			given := name.Name
			if given == "_" {
				given = fmt.Sprint(cell.Mark, "blank", len(arguments))
			}
			parameters, arguments = parameters+given+" "+r.source(field.Type.Pos(), field.Type.End())+",", arguments+given+","
		}
	}
	return text + "[" + parameters + "] = " + target + "[" + arguments + "]"
}

// isCall reports whether a call runs code, as a conversion or a builtin does not.
func (r *rewriter) isCall(call *ast.CallExpr) bool {
	callee := r.Info.Types[call.Fun]
	return !callee.IsType() && !callee.IsBuiltin()
}

func isLoop(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	case *ast.BranchStmt:
		return node.Tok == token.GOTO
	}
	return false
}

// contains reports whether any node under root satisfies match.
func contains(root ast.Node, match func(ast.Node) bool) bool {
	for node := range ast.Preorder(root) {
		if match(node) {
			return true
		}
	}
	return false
}
