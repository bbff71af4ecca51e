package experiments_test

import (
	"context"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
)

type trial struct {
	System       string
	Run          int
	Score, Cost  float64
	Low, High, P float64
}

// withTrials defines a step whose records need no work, and returns a spec's text that uses it.
func withTrials(l lab, rest string) string {
	l.must(experiments.DefineStep("trials", func(_ context.Context, args struct{ Runs int }) (all []trial, _ error) {
		for run := range args.Runs {
			shift := float64(run) / 100
			all = append(all, trial{"old", run, 0.5 + shift, 1 + shift, 0.4, 0.6, 0.5}, trial{"new", run, 0.75 + shift, 2, 0.7, 0.8, 0.01})
		}
		return all, nil
	}))
	return "steps: {trials: {runs: 3}}\n" + rest
}

func (l lab) holds(name string, wanted ...string) {
	l.Helper()
	for _, want := range wanted {
		if got := l.read("out/spec/" + name); !strings.Contains(got, want) {
			l.Errorf("%s lacks %q:\n%.3000s", name, want, got)
		}
	}
}

func TestATableHasItsBoldMarksDigitsAndGroups(t *testing.T) {
	l := newLab(t)
	l.run(withTrials(l, `tables:
  t:
    cells: [{from: trials, over: run, row: $system, value: score, p: p}, {from: trials, where: {run: 0}, row: $system, value: cost}]
    best: max
    show: {score: {percent: true, group: Quality}, cost: {best: min, digits: 1}}`))
	l.holds("tables/t.tex", `\textbf{76.0\%} \ensuremath{\pm} 1.0\%\rlap{$^{*}$} & 2.0 `, `51.0\% \ensuremath{\pm} 1.0\% & \textbf{1.0}`, `{c}{Quality}`, "p < 0.05")
	l.holds("tables/t.md", `**76.0%** ± 1.0%\*`)
	l.holds("numbers.tex", `{computed}{t}{new}{score}{76.0\%}`, `{spread}{t}{new}{score}`)
	l.holds("report.html", `>76.0%</button></b><sup>*</sup>`, `\termhoodspread{t}{new}{score}`, `href="tables/t.tex"`)
}

func TestEveryKindOfFigureIsDrawnInTheSpecsStyle(t *testing.T) {
	l := newLab(t)
	results := l.run(withTrials(l, `style: {width: one-column, font: serif, also: eps}
figures:
  scatter: {kind: scatter, cells: &runs {from: trials, row: $system, column: $run, x: cost, value: score}, fit: true, labelled: true}
  histogram: {kind: histogram, cells: *runs, bins: 4, width: 4, y_limits: [0, 9]}
  box: {kind: box, cells: *runs}
  differences: {kind: differences, cells: {from: trials, where: {run: 0}, row: $system, value: score, low: low, high: high, p: p}}
  both: {panels: {box: Spread, scatter: Cost}, width: two-columns}`))
	l.holds("figures/box.eps", "%%HiResBoundingBox: 0 0 237.6 ")
	l.holds("figures/both.svg", "(a) Spread", "(b) Cost", "Least squares")
	l.holds("figures/differences.svg", "p = 0.010", "Not significant")
	f, err := results.Figure("histogram")
	if l.must(err); f.Width != 4 || f.Font != "serif" || f.Y.Max != 9 {
		t.Errorf("the figure's style is %+v", f)
	}

	for figure, want := range map[string]string{
		"{cells: {from: trials}, kind: bars, bins: 3}":     "bins is for a figure of the kind histogram",
		"{cells: {from: trials}, kind: bars, width: wide}": `not "wide"`,
		"{cells: {from: trials}, kind: bars, font: Arial}": `no font "Arial"`,
		"{panels: {g: x}}": `no figure "g"`,
	} {
		_, err := experiments.Load(l.ctx, l.write("spec.yaml", "version: 1\n"+withTrials(l, "figures: {f: "+figure+"}")), experiments.Options{})
		if err == nil || !strings.Contains(err.Error(), "spec.yaml:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", figure, err, want)
		}
	}
}

func TestTheReportLeadsWithItsSummaryAndWhatFailed(t *testing.T) {
	l := newLab(t)
	l.run(`summary: {Found: Nearly equal.}
steps: {s: {` + given + `, c_h: 0.99991, c_m: 0.99994}}
tables: {t: {title: Penalties, cells: {from: s, row: r, value: [c_h, c_m]}, rows: {r: Given}, columns: {c_h: Heads, c_m: Modifiers}}}
claims:
  yes: {text: It holds., check: {all: {table: t, column: c_m}, above: {table: t, column: c_h}}}
  no: {text: It fails., check: {all: {table: t}, above: 1}}`)
	page := l.read("out/spec/report.html")
	for _, next := range []string{"Nearly equal.", "It fails.", "none known", "It holds.", `href="#t.72.635f6d">0.99994 (Given, Modifiers)`, "0.99991 (Given, Heads)", `id="t.72.635f6d"`} {
		var found bool
		if _, page, found = strings.Cut(page, next); !found {
			t.Fatalf("%q does not come next in the report", next)
		}
	}
}
