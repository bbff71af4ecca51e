package codehash

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"
)

// showing names the methods that only present a value. They count as reached
// only where they are named; a type's other methods always count, since any
// may be called through an interface.
var showing = []string{"MIMEBundle", "Table"}

// Function returns the hash of the code that a function of a gathering package
// can reach, together with the named methods of the types that it reaches.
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
	for _, method := range methods {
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

func (r *reach) name(pkg, name string) {
	for _, d := range r.tree.parse(pkg).named[name] {
		if r.seen[d] {
			continue
		}
		r.seen[d] = true
		if slices.Contains(showing, d.method) && !r.named[d.method] {
			r.waiting[d.method] = append(r.waiting[d.method], func() { r.visit(pkg, d) })
		} else {
			r.visit(pkg, d)
		}
	}
}

func (r *reach) visit(pkg string, d *declaration) {
	r.parts[d.text] = true
	var inspect func(ast.Node) bool
	inspect = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			r.name(pkg, node.Name)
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

func (r *reach) qualified(importPath, name string) {
	if pkg := strings.TrimPrefix(importPath, Module+"/"); slices.Contains(r.tree.gathering, pkg) {
		r.name(pkg, name)
	} else {
		r.parts[importPath+" "+r.tree.imported(importPath)] = true
	}
}

func (r *reach) selected(name string) {
	if !r.named[name] {
		r.named[name] = true
		for _, visit := range r.waiting[name] {
			visit()
		}
	}
}
