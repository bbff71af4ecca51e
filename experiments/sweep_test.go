package experiments_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
)

const splits = `
steps:
  text: {use: corpus, source: sample}
  terms: {source: sample}
  candidates: {corpus: text}
  split: {candidates: candidates, gold: terms, sweep: {seed: [1, 2]}}
  ranker: {split: split, sweep: {measure: [m1, cvalue]}}
`

func TestAxesPassDownAndJoinByName(t *testing.T) {
	for step, want := range map[string]string{
		"use: ranking_scores, ranker: ranker, split: split":                                               "m1,1 m1,2 cvalue,1 cvalue,2",
		"use: ranking_scores, ranker: ranker, split: split, sweep: {measure: [m1]}":                       "m1,1 m1,2",
		"use: ranking_scores, ranker: {from: ranker, where: {seed: 1, measure: m1}}, split: split":        "1 2",
		"use: ranking_scores, ranker: {from: ranker, where: {measure: m1}, as: {seed: on}}, split: split": "1,1 1,2 2,1 2,2",
		"use: ranker, split: {from: split, over: seed}":                                                   "s",
		"use: ranker, sweep: {how: {fitted: {split: split, measure: m_bc}, plain: {measure: frequency}}}": "fitted,1 fitted,2 plain",
	} {
		l := newLab(t)
		plan, err := experiments.Load(l.ctx, l.write("spec.yaml", "version: 1"+splits+"  s: {"+step+"}"), experiments.Options{})
		l.must(err)
		var got []string
		for _, task := range plan.Tasks() {
			if task.Name == "s" || strings.HasPrefix(task.Name, "s[") {
				got = append(got, strings.NewReplacer("s[", "", "]", "", "seed=", "", "measure=", "", "on=", "", "how=", "").Replace(task.Name))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %v\nwant %s", step, got, want)
		}
	}
}

func TestRecordsFallIntoCells(t *testing.T) {
	const steps = "params: {c: 0.5}\nsteps:\n  s: {" + given + ", c_h: $c, sweep: {alpha_r: [1, 2, 6], beta_h: {low: 1.5, high: 3}}}\n"
	for cells, want := range map[string]string{
		"where: {alpha_r: 2}, value: [beta_h, c_h]":                                 "row,beta_h,c_h low,1.5,0.5 high,3,0.5",
		"except: {alpha_r: [2, 6]}, value: c_h":                                     "row,c_h 1.low,0.5 1.high,0.5",
		"row: $beta_h, column: 'a${alpha_r}$$', value: alpha_r":                     "row,a1$,a2$,a6$ low,1,2,6 high,1,2,6",
		"row: $beta_h, over: alpha_r, value: alpha_r":                               "row,alpha_r,alpha_r.sd low,3,2.6457513110645907 high,3,2.6457513110645907",
		"where: {alpha_r: 1.0e0, c_h: 5e-1}, value: c_h, low: c_h, high: beta_h":    "row,c_h,c_h.low,c_h.high low,0.5,0.5,1.5 high,0.5,0.5,3",
		"where: {alpha_r: 1, beta_h: low}, row: 'c=$c', column: $value, value: c_h": "row,c_h c=0.5,0.5",
	} {
		got := newLab(t).table(steps + "tables: {t: {cells: {from: s, " + cells + "}}}")
		if strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%s\n got %q\nwant %q", cells, got, want)
		}
	}
}

func TestExtendingAndSetting(t *testing.T) {
	l := newLab(t)
	l.write("base/terms.txt", "soil\nsea water\n")
	l.write("base/base.yaml", `version: 1
params: {c: 0.5}
steps:
  s: {`+given+`, c_h: $c, beta_h: 2, sweep: {alpha_r: [1, 2]}}
  terms: {source: terms.txt}
tables:
  t:
    cells: [{from: s, value: [c_h, beta_h]}, {from: terms, value: terms}]
  dropped: {cells: {from: terms}}
`)
	const child = "extends: base/base.yaml\nsteps: {s: {beta_h: null}}\ntables: {dropped: null}\n"
	if got, want := l.table(child), "row,c_h,beta_h,terms\n1,0.5,1,\n2,0.5,1,\nterms,,,2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, kept := l.outputs("out/spec")["tables/dropped.csv"]; kept {
		t.Error("null did not remove a table")
	}
	if got, want := l.table(child, "c=0.25", "s.alpha_r=[7]", "s.beta_h=3"), "row,c_h,beta_h,terms\n7,0.25,3,\nterms,,,2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASweepOfManyTasksKeepsItsOrder(t *testing.T) {
	l := newLab(t)
	results := l.run(fmt.Sprintf("steps: {s: {%s, sweep: {alpha_r: %s, c_h: %s}}}\ntables: {t: {cells: {from: s, value: c_h}}}", given, numbers(20), numbers(25)))
	table, err := results.Table("t")
	l.must(err)
	var got, want []string
	for i, row := range table.Rows {
		got, want = append(got, fmt.Sprint(row[0], " ", row[1])), append(want, fmt.Sprintf("%d.%d %[2]d", i/25+1, i%25+1))
	}
	if len(got) != 500 || !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSettingAnAxisMayLeaveItsParamUnused(t *testing.T) {
	const text = "params: {betas: [1, 2]}\nsteps:\n  s: {" + given + ", sweep: {beta_h: $betas}}\ntables:\n  t: {cells: {from: s, value: beta_h}}"
	l := newLab(t)
	if got, want := l.table(text, "s.beta_h=[3,4]"), l.table(text, "betas=[3,4]"); got != want || !strings.Contains(got, "4") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
