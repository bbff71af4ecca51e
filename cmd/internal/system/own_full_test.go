//go:build full

package system

import (
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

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
