package system

import (
	"bytes"
	"encoding/json"
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/testenv"
)

type goPackage struct {
	ImportPath, Name, Dir, Doc      string
	Deps, TestGoFiles, XTestGoFiles []string
}

func packages(t *testing.T) []goPackage {
	cmd := exec.Command("go", "list", "-json=ImportPath,Name,Dir,Doc,Deps,TestGoFiles,XTestGoFiles", "./...")
	cmd.Dir = testenv.Root(t)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var all []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func within(importPath, folder string) bool {
	return strings.HasPrefix(importPath+"/", codehash.Module+"/"+folder+"/")
}

func TestImportsRunOneWay(t *testing.T) {
	banned := map[string][]string{
		"lib":         {"plotting", "experiments", "kernel", "cmd"},
		"plotting":    {"experiments", "kernel", "cmd"},
		"experiments": {"kernel", "cmd"},
		"kernel":      {"lib", "plotting", "experiments", "cmd"},
		"internal":    {"lib", "plotting", "experiments", "kernel", "cmd"},
	}
	for _, p := range packages(t) {
		for folder, others := range banned {
			for _, dep := range p.Deps {
				if within(p.ImportPath, folder) && slices.ContainsFunc(others, func(other string) bool { return within(dep, other) }) {
					t.Errorf("%s depends on %s", p.ImportPath, dep)
				}
			}
		}
	}
}

// A package that is hashed whole would carry all the writers into the keys of its results.
func TestOnlyGatheringPackagesImportTheTableWriters(t *testing.T) {
	for _, p := range packages(t) {
		computes := within(p.ImportPath, "lib") && p.Name != "main" && !codehash.Own.Gathers(p.ImportPath)
		if computes && slices.Contains(p.Deps, codehash.Module+"/lib/tabular") {
			t.Errorf("%s imports tabular: name it in codehash.Own", p.ImportPath)
		}
	}
}

func TestPackagesAreExplainedAndPublicOnesHaveAnExample(t *testing.T) {
	for _, p := range packages(t) {
		if p.Doc == "" {
			t.Errorf("%s has no package comment", p.ImportPath)
		}
		hasAPI := p.Name != "main" && !within(p.ImportPath, "examples") && !strings.Contains(p.ImportPath+"/", "/internal/") && !strings.HasPrefix(p.Doc, "Package "+p.Name+" has no API")
		if hasAPI && !slices.ContainsFunc(append(p.TestGoFiles, p.XTestGoFiles...), func(name string) bool {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments)
			return err == nil && slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
		}) {
			t.Errorf("%s has no Example that runs", p.ImportPath)
		}
	}
}
