// Package codehash hashes the source code that a function can reach, so that a
// stored result is recomputed when its code changes, and only then. It reads
// source that packages embed, so the hash is the same in the termhood binary,
// in a notebook's cell and in another module.
//
// A package that computes is hashed whole, with all that it imports. But a
// "gathering" package mixes code that computes with code that shows: pipeline and
// steps import everything, and tabular and glossary hold their own writers. There
// only the declarations that the function reaches are hashed, without their
// comments, or an edit to the LaTeX writer would train word vectors again.
package codehash

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// Module is the import path of this module.
const Module = "github.com/termhood/termhood"

// Own is this module's source. Packages add their parts when they are initialised.
var Own = New("lib/pipeline", "lib/tabular", "lib/internal/glossary", "internal/records", "experiments/internal/steps")

// A Tree is a module's source. Packages are named by their folder in the module.
// Asking for one that it lacks is a programmer's mistake, and panics.
type Tree struct {
	mu        sync.Mutex
	gathering []string
	parts     map[string]fs.FS
	parsed    map[string]*parsedPackage
	hashes    map[string]string // of functions
	whole     map[string]wholePackage
}

// New returns an empty tree, in which the gathering packages are hashed by declaration.
func New(gathering ...string) *Tree {
	return &Tree{gathering: gathering, parts: map[string]fs.FS{}, parsed: map[string]*parsedPackage{}, hashes: map[string]string{}, whole: map[string]wholePackage{}}
}

// Gathers reports whether a package is hashed by declaration.
func (t *Tree) Gathers(importPath string) bool {
	return slices.Contains(t.gathering, strings.TrimPrefix(importPath, Module+"/"))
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
