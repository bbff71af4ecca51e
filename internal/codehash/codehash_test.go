package codehash

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

var library = map[string]string{
	"pipeline/vectors.go": `package pipeline
import ("` + Module + `/lib/embedding"; "` + Module + `/lib/tabular")
type Vectors struct{}
func (Vectors) Table() { tabular.New("shown") }
func (Vectors) Norm() int { return 11 }
// Train has a comment.
func Train() Vectors { embedding.Fit(rate); return Vectors{} }
const rate = 22`,
	"pipeline/terms.go": `package pipeline
import "` + Module + `/lib/rank"
func Rank() { rank.Sort(33) }`,
	"embedding/fit.go":        `package embedding; import _ "` + Module + `/lib/internal/simd"`,
	"embedding/fit_test.go":   "package embedding // test",
	"embedding/words/stop":    "the of",
	"embedding/testdata/case": "fixture",
	"internal/simd/dot.go":    "package simd",
	"internal/simd/dot.s":     "VMULPS",
	"rank/sort.go":            "package rank // ranking",
	"tabular/table.go":        "package tabular // cells",
}

func edited(old string) *Tree {
	source := fstest.MapFS{}
	for name, text := range library {
		source[name] = &fstest.MapFile{Data: []byte(strings.Replace(text, old, old+"0", 1))}
	}
	tree := New("lib/pipeline")
	tree.Add("lib", source)
	return tree
}

func TestAnEditChangesTheHashOfWhatReachesIt(t *testing.T) {
	hashes := func(tree *Tree) map[string]string {
		return map[string]string{
			"train": tree.Function("lib/pipeline", "Train"),
			"table": tree.Function("lib/pipeline", "Train", "Table"),
			"rank":  tree.Function("lib/pipeline", "Rank"),
		}
	}
	before := hashes(edited("nothing"))
	for edit, stale := range map[string]string{
		"22": "train table", "11": "train table", "VMULPS": "train table", "the of": "train table",
		"shown": "table", "// cells": "table", "33": "rank", "// ranking": "rank",
		"// test": "", "fixture": "", "a comment": "",
	} {
		for name, hash := range hashes(edited(edit)) {
			if got, want := hash != before[name], strings.Contains(stale, name); got != want {
				t.Errorf("editing %q: %s changed = %v, want %v", edit, name, got, want)
			}
		}
	}
}

func TestPinnedVersionsAreThoseOfGoMod(t *testing.T) {
	goMod, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range pinned {
		if !strings.Contains(string(goMod), m.path+" "+m.version) {
			t.Errorf("go.mod does not require %s %s: update pinned", m.path, m.version)
		}
	}
}
