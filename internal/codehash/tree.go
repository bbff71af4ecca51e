// Package codehash hashes the source code that a function can reach, so that a
// stored result is recomputed when its code changes, and only then. It reads
// source that packages embed, so the hash is the same in the termhood binary,
// in a notebook's cell and in another module.
//
// Packages are hashed whole, with all that they import. The exceptions are the
// two that gather everything, pipeline and steps: there only the declarations
// that the function reaches are hashed, or any edit would make all results stale.
package codehash

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Module is the import path of this module.
const Module = "github.com/termhood/termhood"

// Own is this module's source. Packages add their parts when they are initialised.
var Own = New("lib/pipeline", "experiments/internal/steps")

// A Tree is a module's source. Packages are named by their folder in the module.
// Asking for one that it lacks is a programmer's mistake, and panics.
type Tree struct {
	mu        sync.Mutex
	gathering []string
	parts     map[string]fs.FS
	parsed    map[string]*parsedPackage
	hashes    map[string]string
}

// New returns an empty tree, in which the gathering packages are hashed by declaration.
func New(gathering ...string) *Tree {
	return &Tree{gathering: gathering, parts: map[string]fs.FS{}, parsed: map[string]*parsedPackage{}, hashes: map[string]string{}}
}

// Add supplies the source in and below the folder dir.
func (t *Tree) Add(dir string, source fs.FS) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.parts[dir] = source
}

func (t *Tree) folder(pkg string) fs.FS {
	for dir := pkg; dir != "."; dir = path.Dir(dir) {
		if part, ok := t.parts[dir]; ok {
			return must(fs.Sub(part, path.Clean("./"+strings.TrimPrefix(pkg, dir))))
		}
	}
	panic("codehash: no source for package " + pkg)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Sprint("codehash: ", err))
	}
	return v
}

// files lists a package's files: all in its folder and in folders below that
// hold no Go, which it may embed, but not its tests.
func files(folder fs.FS) []string {
	var names []string
	must(0, fs.WalkDir(folder, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case !d.IsDir():
			if !strings.HasSuffix(name, "_test.go") {
				names = append(names, name)
			}
		case d.Name() == "testdata" || must(fs.Glob(folder, name+"/*.go")) != nil:
			return fs.SkipDir
		}
		return nil
	}))
	return names
}

// imported returns the hash of the package with an import path, and of all that it imports.
func (t *Tree) imported(importPath string) string {
	pkg, own := strings.CutPrefix(importPath, Module+"/")
	if !own {
		return version(importPath)
	}
	if hash, ok := t.hashes[pkg]; ok {
		return hash
	}
	h, folder, imports := sha256.New(), t.folder(pkg), map[string]bool{}
	for _, name := range files(folder) {
		text := must(fs.ReadFile(folder, name))
		fmt.Fprintf(h, "%s %x\n", name, sha256.Sum256(text))
		if strings.HasSuffix(name, ".go") {
			file := must(parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly))
			if file.Name.Name == "main" {
				continue // a generator, which the package does not link
			}
			for _, spec := range file.Imports {
				imports[pathOf(spec)] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(h, "%s %s\n", name, t.imported(name))
	}
	t.hashes[pkg] = fmt.Sprintf("%x", h.Sum(nil))
	return t.hashes[pkg]
}

func pathOf(spec *ast.ImportSpec) string { return must(strconv.Unquote(spec.Path.Value)) }
