package codehash

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"
)

// alwaysCalled names the methods that the standard library calls through its
// interfaces, and so count as reached wherever their type is.
var alwaysCalled = []string{
	"String", "Error", "Unwrap", "Is", "Len", "Less", "Swap", "Read", "Write", "Close", "Choices",
	"MarshalBinary", "UnmarshalBinary", "MarshalText", "UnmarshalText", "MarshalJSON", "UnmarshalJSON", "GobEncode", "GobDecode",
}

// Function returns the hash of the code that a function of a gathering package
// can reach. A method of a type that it reaches counts if some reached code
// names it, or if it is among the given methods.
func (t *Tree) Function(pkg, name string, methods ...string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := fmt.Sprint(pkg, ".", name, methods)
	if hash, ok := t.hashes[key]; ok {
		return hash
	}
	if t.parse(pkg).named[name] == nil {
		panic("codehash: package " + pkg + " declares no " + name)
	}
	r := reach{tree: t, seen: map[*declaration]bool{}, parts: map[string]bool{}, named: map[string]bool{}, waiting: map[string][]func(){}}
	for _, method := range slices.Concat(methods, alwaysCalled) {
		r.named[method] = true
	}
	r.name(pkg, name)
	all := strings.Join(slices.Sorted(maps.Keys(r.parts)), "\x00")
	t.hashes[key] = fmt.Sprintf("%x", sha256.Sum256([]byte(all)))
	return t.hashes[key]
}

// A reach follows names with no type checking, so it may take in too much, never too little.
type reach struct {
	tree    *Tree
	seen    map[*declaration]bool
	parts   map[string]bool     // the declarations' texts and the packages' hashes
	named   map[string]bool     // the fields and methods selected so far
	waiting map[string][]func() // the visits that are due once a method is named
}

// name reaches all that a package declares under a name.
func (r *reach) name(pkg, name string) {
	for _, d := range r.tree.parse(pkg).named[name] {
		r.declaration(pkg, d)
	}
}

// declaration visits d once: now, or if it is a method, when something names it.
func (r *reach) declaration(pkg string, d *declaration) {
	if r.seen[d] {
		return
	}
	r.seen[d] = true
	if d.method != "" && !r.named[d.method] {
		r.waiting[d.method] = append(r.waiting[d.method], func() { r.visit(pkg, d) })
	} else {
		r.visit(pkg, d)
	}
}

// implementations reaches the methods that may stand behind an interface of the
// package, whose own types need not be named anywhere in the reached code.
func (r *reach) implementations(pkg string, declared *ast.InterfaceType) {
	for _, method := range interfaceMethods(declared) {
		// Nearly every type has a Table, and the step that made a value covers that.
		if method == "Table" {
			continue
		}
		for _, d := range r.tree.parse(pkg).methods[method] {
			r.declaration(pkg, d)
		}
	}
}

// visit adds a declaration to the hash, and follows the names in it.
func (r *reach) visit(pkg string, d *declaration) {
	r.parts[d.code()] = true
	var inspect func(ast.Node) bool
	inspect = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			r.name(pkg, node.Name)
		case *ast.InterfaceType:
			r.implementations(pkg, node)
		case *ast.SelectorExpr:
			ast.Inspect(node.X, inspect)
			if x, ok := node.X.(*ast.Ident); ok && d.imports[x.Name] != "" {
				r.qualified(d.imports[x.Name], node.Sel.Name)
			}
			r.selected(node.Sel.Name)
			return false
		}
		return true
	}
	ast.Inspect(d.node, inspect)
}

// qualified follows a name of another package.
func (r *reach) qualified(importPath, name string) {
	if r.tree.Gathers(importPath) {
		r.name(strings.TrimPrefix(importPath, Module+"/"), name)
		return
	}
	whole := r.tree.imported(importPath)
	r.parts[importPath+" "+whole.hash] = true
	for _, method := range whole.callbacks {
		r.selected(method)
	}
}

// selected notes the name of a field or method, and visits the methods that waited for it.
func (r *reach) selected(name string) {
	if !r.named[name] {
		r.named[name] = true
		for _, visit := range r.waiting[name] {
			visit()
		}
	}
}
