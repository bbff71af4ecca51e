package experiments_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/testenv"
)

func TestVerdictsAndTheirNotes(t *testing.T) {
	l := newLab(t)
	l.write("terms.txt", "a\nb\nc\nd\n")
	l.run(`
steps:
  s: {` + given + `, sweep: {c_h: {same: 0.59684, edge: 0.55, far: 0.5501, blamed: 0.9, coarse: 0.3, share: 46, pinned: 1, loose: 2}}}
  terms: {source: terms.txt}
tables:
  t:
    cells: [{from: s, row: $c_h, column: x, value: c_h}, {from: terms, row: count, column: x, value: terms}]
    published: {same: {x: 0.5968}, edge: {x: 0.5000}, far: {x: 0.5000}, blamed: {x: 0.10}, coarse: {x: 0}, share: {x: 50}, count: {x: 5}, hidden: {x: 0.6200}, lost: {x: 1}, pinned: {x: 1}, loose: {x: 1}}
    notes:
      - {row: [b*d, same], cause: Other data.}
      - {row: hidden, unchecked: The gold is hidden.}
      - {row: [pinned, loose], fixed: The model sets it.}
      - {row: same, column: x, text: On dev.}
`)
	const want = `table,row,column,value,published,verdict,note
t,same,x,0.59684,0.5968,matches,On dev.
t,edge,x,0.55,0.5000,close,
t,far,x,0.5501,0.5000,differs,No cause is known.
t,blamed,x,0.9,0.10,differs,Other data.
t,coarse,x,0.3,0,matches,Equal only because the published value is printed with so few digits.
t,share,x,46,50,close,
t,pinned,x,1,1,fixed,The model sets it.
t,loose,x,2,1,differs,No cause is known.
t,count,x,4,5,differs,No cause is known.
t,hidden,x,,0.6200,unchecked,The gold is hidden.
t,lost,x,,1,unchecked,This run does not compute it.
`
	if got := l.read("out/spec/results.csv"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestARunsFigureIsRenamedByKeyOrByLabel(t *testing.T) {
	results := newLab(t).run(`
steps: {s: {` + given + `, sweep: {c_h: [1, 2]}}}
figures: {f: {cells: {from: s, row: cbow, column: $c_h, value: c_h}, rows: {cbow: CBOW}}}`)
	draw := func(names ...string) (string, error) {
		figure, err := results.Figure("f")
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			figure.Names[name] = "Ours"
		}
		var svg strings.Builder
		err = figure.Write(&svg, "svg")
		return svg.String(), err
	}
	plain, _ := draw()
	byKey, keyErr := draw("cbow")
	byLabel, labelErr := draw("CBOW")
	if keyErr != nil || labelErr != nil || byKey != byLabel || byKey == plain {
		t.Errorf("the key and the label do not rename alike: %v, %v", keyErr, labelErr)
	}
	if _, err := draw("skipgram"); err == nil || !strings.Contains(err.Error(), "choose from CBOW, cbow") {
		t.Errorf("an unknown name gave %v", err)
	}
}

func TestClaimsAreChecked(t *testing.T) {
	// The figure has a = 1, 4 and b = 2, 5, and a rule at 4.5.
	const figure = `
steps:
  s: {` + given + `, sweep: {x: {1: {alpha_r: 1, c_h: 2}, 2: {alpha_r: 4, c_h: 5}}}, c_m: 4.5}
figures:
  f:
    cells: [{from: s, row: a, column: $x, value: alpha_r}, {from: s, row: b, column: $x, value: c_h}]
    rules: {from: s, where: {x: 1}, row: rule, value: c_m}
claims:
`
	cases := [][2]string{
		{"all: {table: f, row: b}, above: {table: f, row: a}, by: column", "holds: In “f”, 2 (b, 1) is above 1 (a, 1). The claim is true in 2 of 2 cells."},
		{"all: {table: f, row: b}, above: {table: f, row: a}", "does not hold: In “f”, 2 (b, 1) is not above 4 (a, 2). The claim is true in 1 of 2 cells."},
		{"some: {table: f, row: b}, above: {table: f, row: '*'}", "holds: In “f”, 5 (b, 2) is above 4.5000 (rule, 1)"},
		{"all: {table: f, row: a}, below: {table: f, row: rule}, by: column", "holds"},
		{"all: {table: f, row: a}, below: 4", "does not hold"},
		{"all: {table: f, row: b}, above: {table: f, row: a}, by: column, margin: 1.5", "does not hold"},
		{"all: {table: f, row: b}, near: {table: f, row: a}, by: column, margin: 1", "holds"},
		{"all: {table: f, row: b}, near: {table: f, row: a}, by: column, margin: 0.9", "does not hold"},
		{"all: {table: f, row: [a, gone]}, above: 0", "unchecked"},
	}
	text := figure
	for i, c := range cases {
		text += fmt.Sprintf("  c%d: {text: x, check: {%s}}\n", i, c[0])
	}
	results := newLab(t).run(text)
	if summary := results.String(); !strings.HasSuffix(summary, "not held   c1, c4, c5, c7") {
		t.Errorf("the summary does not name the claims that fail:\n%s", summary)
	}
	claims := results.Claims()
	for i, c := range cases {
		if got := claims.Rows[i][1].String() + ": " + claims.Rows[i][3].String(); !strings.HasPrefix(got, c[1]) {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

// hostile is a spec whose every text means something in some output format.
const hostile = `
title: <script>alert(1)</script>
about: <img src=x>
steps:
  s: {` + given + `, sweep: {c_h: {"=SUM(A1)": 1, "<script>": 2, "50% & a_b": 3, 'a|b\}#': 4, Mα³β: 5}}}
tables:
  t: {title: "<b>$5 {", cells: {from: s, row: $c_h, value: c_h}, published: {Mα³β: {c_h: 5.5}}, notes: {row: <script>, text: <i>}}
figures:
  f: {kind: bars, cells: {from: s, row: $c_h, value: c_h}, y: <script>}
readings: {<u>: <s>}
`

func TestUsersTextStaysText(t *testing.T) {
	l := newLab(t)
	l.run(hostile)
	for name, banned := range map[string][]string{
		"report.html":   {"<script>a", "<script><", "<img src=x", "<b>$5", "<i>", "<u>", "<s>"},
		"figures/f.svg": {"<script"},
		"results.csv":   {",=SUM"},
		"tables/t.csv":  {"\n=SUM"},
		"tables/t.md":   {" a|b", " <script>"},
		"tables/t.tex":  {"50% ", "a_b"},
		"numbers.tex":   {"50%", `\}`, "#}{"},
	} {
		for _, text := range banned {
			if strings.Contains(l.read("out/spec/"+name), text) {
				t.Errorf("%s holds %q as it is", name, text)
			}
		}
	}
}

func TestKeysThatTheResultsLackAreReported(t *testing.T) {
	l := newLab(t)
	ctx, warnings := testenv.Warnings(t)
	l.ctx = store.With(ctx, store.Open(t.TempDir()))
	const steps = "steps: {s: {" + given + ", sweep: {c_h: {first: 1, second: 2}}}}\n"
	l.run(steps + `tables:
  t:
    cells: {from: s, value: c_h}
    rows: {First: The first}
    published: {secnd: {c_h: 2}}
claims: {c: {text: x, check: {all: {table: t, column: ch}, above: 0}}}`)
	for _, want := range []string{`:6: t has no row "First"; did you mean "first"?`, `:7: t has no row "secnd"; did you mean "second"?`, `:8: t has no column "ch"; did you mean "c_h"?`} {
		if !strings.Contains(warnings(), want) {
			t.Errorf("got %s, want %s", warnings(), want)
		}
	}
	for cells, want := range map[string]string{
		"where: {beta_h: 7}":       `no record of step s has beta_h "7"; did you mean "1"?`,
		"row: $beta_h, value: c_m": "fall in the cell (1, c_m), which differ in c_h",
	} {
		_, err := experiments.Run(l.ctx, l.write("spec.yaml", "version: 1\n"+steps+"tables: {t: {cells: {from: s, "+cells+"}}}"), experiments.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
