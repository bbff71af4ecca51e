package experiments_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/experiments"
)

// stale returns what a run of a spec's text would compute, and why.
func (l lab) stale(text string) string {
	l.Helper()
	plan, err := experiments.Load(l.ctx, l.write("spec.yaml", "version: 1\n"+text), experiments.Options{Out: l.path("out")})
	l.must(err)
	table, err := plan.Stale(l.ctx)
	l.must(err)
	var lines []string
	for _, row := range table.Rows {
		lines = append(lines, row[0].String()+": "+row[1].String())
	}
	return strings.Join(lines, "\n")
}

func trained(settings string) string {
	return "steps:\n  text: {use: corpus, source: text.txt}\n  vectors: {corpus: text, dim: 4" + settings + "}\ntables: {t: {cells: {from: vectors}}}\n"
}

func TestOnlyWhatMattersMakesATaskStale(t *testing.T) {
	l := newLab(t)
	l.write("text.txt", "Bacteria live in wet soil.")
	if got := l.run(trained(", window: 2, sample: 1e-5")).Computed(); got != 2 {
		t.Fatalf("the first run computed %d tasks", got)
	}
	for text, want := range map[string]string{
		trained(", sample: 0.00001, window: 2"):                                                                        "",
		trained(", window: 2, sample: 1.0E-5, epochs: 5") + "# a note":                                                 "",
		strings.ReplaceAll(trained(", window: 2, sample: 1e-5"), "\n", "\r\n"):                                         "",
		"steps: {v: {use: vectors, corpus: c, dim: 4, window: 2, sample: 1e-5}, c: {use: corpus, source: ./text.txt}}": "",
		trained(", sample: 1e-5"): "vectors: window changed from 2 to 50",
	} {
		if got := l.stale(text); got != want {
			t.Errorf("%s\n got %q, want %q", text, got, want)
		}
	}
	if got := l.run(trained(", sample: 1e-5")).Computed(); got != 1 {
		t.Errorf("without the window, %d tasks were computed", got)
	}

	moved := l
	moved.dir = l.dir + "-moved"
	l.must(os.Rename(l.dir, moved.dir))
	if got := moved.run(trained(", sample: 1e-5")).Computed(); got != 0 {
		t.Errorf("in a moved folder, %d tasks were computed", got)
	}
	before, err := os.Stat(moved.path("text.txt"))
	l.must(err)
	l.must(os.Chtimes(moved.write("text.txt", "Bacteria live in dry soil."), before.ModTime(), before.ModTime()))
	if got, want := moved.stale(trained(", sample: 1e-5")), "text: the content of text.txt changed\nvectors: its input corpus changed"; got != want {
		t.Errorf("with the text edited, got %q, want %q", got, want)
	}
}

func TestAFailedTaskKeepsTheOthersAndTheLastOutput(t *testing.T) {
	l := newLab(t)
	const good = "steps:\n  s: {" + given + ", sweep: {c_h: [1, 2, $c]}}\n  ontology: {source: o.obo}\ntables: {t: {cells: {from: s}}}\n"
	l.write("o.obo", "[Term]\nid: X:1\n")
	l.run(good + "params: {c: 3}")
	before := l.outputs("out")
	l.write("o.obo", "[Term]\nid: X:1\nis_a: X:2\n\n[Term]\nid: X:2\nis_a: X:1\n")
	_, err := experiments.Run(l.ctx, l.path("spec.yaml"), experiments.Options{Out: l.path("out"), Set: []string{"c=4"}, Jobs: 1})
	if err == nil || !strings.Contains(err.Error(), "ontology: ") {
		t.Fatalf("got error %v", err)
	}
	if diff := cmp.Diff(before, l.outputs("out")); diff != "" {
		t.Error(diff)
	}
	if got := l.stale(good + "params: {c: 4}"); got != "ontology: the content of o.obo changed" {
		t.Errorf("still to do: %q", got)
	}
}

func TestOnlyRunsWhatOneTableNeedsAndLosesNothing(t *testing.T) {
	l := newLab(t)
	const text = "params: {c: 1}\nsteps: {a: {" + given + "}, b: {" + given + ", c_h: 2, c_m: $c}}\ntables: {t: {cells: {from: a}}, u: {cells: {from: b}}}"
	only := func(set ...string) *experiments.Results {
		results, err := experiments.Run(l.ctx, l.write("spec.yaml", "version: 1\n"+text), experiments.Options{Out: l.path("out"), Only: []string{"t"}, Set: set})
		l.must(err)
		return results
	}
	if n := only().Computed(); n != 1 || l.outputs("out/spec")["tables/u.csv"] != "" {
		t.Errorf("computed %d tasks, and wrote %v", n, l.outputs("out/spec"))
	}
	l.run(text)
	whole := l.outputs("out")
	only()
	if diff := cmp.Diff(whole, l.outputs("out")); diff != "" {
		t.Errorf("asking for one table of a finished run changed it: %s", diff)
	}
	only("c=2")
	if strings.Contains(l.read("out/spec/results.csv"), "\nu,") || l.read("out/spec/tables/u.csv") != whole["spec/tables/u.csv"] {
		t.Error("a stale table must leave the results, and keep its files")
	}
	l.write("out/spec/mine.txt", "kept")
	l.run("steps: {a: {" + given + "}}\ntables: {t: {cells: {from: a}}}")
	if files := l.outputs("out/spec"); files["tables/u.csv"] != "" || files["mine.txt"] == "" {
		t.Error("a whole run must remove outdated outputs, and nothing else")
	}
}
