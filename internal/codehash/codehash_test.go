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
func (Vectors) Save() int { return 44 }
func (Vectors) Observe() int { return 55 }
type scored interface{ score() int }
type Scores struct{}
func (Scores) score() int { return 66 }
func Compare(s scored) { s.score() }
// Train has a comment.
func Train() Vectors { embedding.Fit(rate /* inner remark */); Vectors{}.Norm(); return Vectors{} }
const rate = 22`,
	"pipeline/terms.go": `package pipeline
import "` + Module + `/lib/rank"
//go:embed page.html
var page string
func Rank() { rank.Sort(33, page) }`,
	"pipeline/page.html":      "a template",
	"embedding/fit.go":        `package embedding; import _ "` + Module + `/lib/internal/simd"; type watcher interface{ Observe() int }`,
	"embedding/fit_test.go":   "package embedding // test",
	"embedding/words/stop":    "the of",
	"embedding/testdata/case": "fixture",
	"internal/simd/dot.go":    "package simd",
	"internal/simd/dot.s":     "VMULPS",
	"rank/sort.go":            "package rank // ranking",
	"tabular/table.go":        "package tabular; type Table struct{}; func New(string) Table { return cells(77) }; func (Table) WriteLaTeX() { print(88) }",
}

func edited(old string) *Tree {
	source := fstest.MapFS{}
	for name, text := range library {
		source[name] = &fstest.MapFile{Data: []byte(strings.Replace(text, old, old+"0", 1))}
	}
	tree := New("lib/pipeline", "lib/tabular")
	tree.Add("lib", source)
	return tree
}

func TestAnEditChangesTheHashOfWhatReachesIt(t *testing.T) {
	hashes := func(tree *Tree) map[string]string {
		return map[string]string{
			"train":   tree.Function("lib/pipeline", "Train"),
			"table":   tree.Function("lib/pipeline", "Train", "Table"),
			"rank":    tree.Function("lib/pipeline", "Rank"),
			"compare": tree.Function("lib/pipeline", "Compare"),
		}
	}
	before := hashes(edited("nothing"))
	for edit, stale := range map[string]string{
		"22": "train table", "11": "train table", "VMULPS": "train table", "the of": "train table",
		"shown": "table", "77": "table", "55": "train table", "66": "compare", "33": "rank", "// ranking": "rank", "a template": "rank",
		"// test": "", "fixture": "", "a comment": "", "inner remark": "", "44": "", "88": "",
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
