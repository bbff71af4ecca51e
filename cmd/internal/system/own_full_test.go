//go:build full

package system

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func (u *user) edit(path, old, replacement string) {
	u.Helper()
	text, err := os.ReadFile(u.path(path))
	if u.must(err); !strings.Contains(string(text), old) {
		u.Fatalf("%s lacks %q", path, old)
	}
	u.write(path, strings.Replace(string(text), old, replacement, 1))
}

func TestFullTheExampleOfOwnMethodsRuns(t *testing.T) {
	u := newUser(t)
	// One home for all runs lets Go's build cache serve them.
	u.env[0] = "TERMHOOD_HOME=" + testenv.SharedHome(t)
	u.exits(0, u.termhood("new", "study"))
	run := []string{"run", "study/own-method.yaml", "--allow-code"}
	if out := u.exits(2, u.termhood(run[:2]...)); !strings.Contains(out, "mine.go") || !strings.Contains(out, "rank.py") {
		t.Errorf("the refusal does not show what would run:\n%s", out)
	}
	score := func(row string) string {
		_, rest, _ := strings.Cut(u.outputs("out/own-method")["results.csv"], "comparison,"+row+",score,")
		value, _, _ := strings.Cut(rest, ",")
		return value
	}
	u.exits(0, u.termhood(run...))
	before := score("standalone")

	// With the power 0 the script is frequency, and now the Go function is too.
	u.edit("study/mine.go", "float64(c.Alone) * math.Sqrt(float64(c.Documents))", "float64(c.Frequency)")
	u.exits(0, u.termhood(run...))
	if after := score("standalone"); after == before || after != score("0") {
		t.Errorf("the Go function scores %s and then %s, and the script %s", before, after, score("0"))
	}
	if out := u.exits(0, u.termhood(append(run, "--dry-run")...)); !strings.Contains(out, ": 0 of ") {
		t.Errorf("a second run has work to do:\n%s", out)
	}
}

func TestFullKeysFollowWhatComputesAndNotWhatShows(t *testing.T) {
	u := newUser(t)
	u.exits(0, u.command("sh", "-c", `mkdir source && cd "$0" && tar c --exclude=./bin --exclude=./.git --exclude=./out . | tar x -C "$OLDPWD/source"`, testenv.Root(t)))
	u.exits(0, u.termhood("run", "demo"))
	staleAfter := func(path, old, replacement string) string {
		u.edit(filepath.Join("source", path), old, replacement)
		build := u.command("go", "build", "-C", "source", "-trimpath", "-o", "../edited", ".")
		build.Env = append(build.Env, "CGO_ENABLED=0")
		u.exits(0, build)
		return u.exits(0, u.command("./edited", "run", "demo", "--dry-run"))
	}
	u.edit("source/plotting/bars.go", "// Bars draws", "// Bars paints")
	if out := staleAfter("lib/tabular/latex.go", "// WriteLaTeX writes", "// WriteLaTeX makes"); !strings.Contains(out, "demo: 0 of ") {
		t.Errorf("an edit to comments leaves work to do:\n%s", out)
	}
	out := staleAfter("lib/internal/word2vec/train.go", "\nfunc ", "\nvar _ = 1\n\nfunc ")
	if !strings.Contains(out, "\nvectors: its code changed") && !strings.HasPrefix(out, "vectors: ") || !strings.Contains(out, "swept_scores[arch=cbow,dim=10]") || strings.Contains(out, "ranking_scores") {
		t.Errorf("after an edit to word2vec:\n%s", out)
	}
}
