package codehash

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A wholePackage stands for a package together with all that it imports.
type wholePackage struct {
	hash string
	// callbacks are the methods of its interfaces. Through those it can call
	// the code of a gathering package, which it does not import.
	callbacks []string
}

// imported hashes the package with an import path, and all that it imports.
func (t *Tree) imported(importPath string) wholePackage {
	pkg, own := strings.CutPrefix(importPath, Module+"/")
	if !own {
		return wholePackage{hash: version(importPath)}
	}
	if whole, ok := t.whole[pkg]; ok {
		return whole
	}

	hash, folder := sha256.New(), t.folder(pkg)
	imports, callbacks := map[string]bool{}, map[string]bool{}
	for _, name := range files(folder) {
		text := must(fs.ReadFile(folder, name))
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(text))
		if strings.HasSuffix(name, ".go") {
			scanFile(name, text, imports, callbacks)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		inner := t.imported(name)
		fmt.Fprintf(hash, "%s %s\n", name, inner.hash)
		for _, method := range inner.callbacks {
			callbacks[method] = true
		}
	}
	t.whole[pkg] = wholePackage{fmt.Sprintf("%x", hash.Sum(nil)), slices.Sorted(maps.Keys(callbacks))}
	return t.whole[pkg]
}

// scanFile adds a Go file's imports, and the exported methods of its interfaces, to two sets.
func scanFile(name string, text []byte, imports, callbacks map[string]bool) {
	// Most files declare no interface, and their first lines say all that is needed.
	mode := parser.SkipObjectResolution
	if !bytes.Contains(text, []byte("interface")) {
		mode |= parser.ImportsOnly
	}
	file := must(parser.ParseFile(token.NewFileSet(), name, text, mode))
	if file.Name.Name == "main" {
		return // It is a generator, which the package does not link.
	}
	for _, spec := range file.Imports {
		imports[pathOf(spec)] = true
	}
	for node := range ast.Preorder(file) {
		for _, method := range interfaceMethods(node) {
			if token.IsExported(method) {
				callbacks[method] = true
			}
		}
	}
}

// interfaceMethods lists the methods that a node declares, if it is an interface type.
func interfaceMethods(node ast.Node) (names []string) {
	if declared, ok := node.(*ast.InterfaceType); ok {
		for _, method := range declared.Methods.List {
			for _, name := range method.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func pathOf(spec *ast.ImportSpec) string { return must(strconv.Unquote(spec.Path.Value)) }
