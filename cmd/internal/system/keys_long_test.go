//go:build long

package system

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func TestLongKeysFollowWhatComputesAndNotWhatShows(t *testing.T) {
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
