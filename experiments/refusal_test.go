package experiments_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/fault"
)

func numbers(n int) string {
	var list []string
	for i := range n {
		list = append(list, fmt.Sprint(i+1))
	}
	return "[" + strings.Join(list, ",") + "]"
}

func aliasBomb() string {
	text := "params:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		text += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text
}

// swept has lines 2 to 4 of a spec, whose next line is 5.
const swept = "steps:\n  text: {use: corpus, source: sample}\n  v: {use: vectors, corpus: text, sweep: {arch: [cbow, skipgram], dim: [5, 6]}}\n"

// badSpecs pairs a spec, less its first line, with its error, less the file's name.
var badSpecs = [][2]string{
	{"stepz: {}", `2: unknown key "stepz"; did you mean "steps"?`},
	{"title: x", "1: the spec has no steps"},
	{"steps:\n\ta: b", "3: not valid YAML"},
	{"steps: {a: {}, a: {}}", `2: not valid YAML: mapping key "a" already defined`},
	{"steps: {}\n---\nsteps: {}", "4: a second YAML document"},
	{"steps: !!python/object {}", "2: a spec cannot use YAML's"},
	{"title: " + strings.Repeat("[", 100_000), "2: nested more than 32 levels"},
	{"steps:\n" + strings.Repeat("- ", 100_000) + "x", "3: nested more than 32 levels"},
	{"about: " + strings.Repeat("x", 1<<20), "1: a spec may hold at most"},
	{aliasBomb(), "8: more than 200000 values"},
	{"extends: ./spec.yaml", "2: a cycle"},
	{"extends: demmo", `2: ...did you mean "demo"?`},
	{"extends: demo\nparams:\n  dimm: 5", `4: nothing uses $dimm; did you mean "dim"?`},

	{"steps:\n  vector: {}", `3: no kind of step is called "vector"; did you mean "vectors"?`},
	{swept + "  w: {use: vectors, corpus: text,\n    dimm: 5}", `6: unknown parameter of vectors "dimm"; did you mean "dim"?`},
	{swept + "  w: {use: vectors, corpus: text, sweep: {dimm: [5]}}", `5: unknown parameter of vectors "dimm"; did you mean "dim"?`},
	{swept + "  w: {use: vectors, corpus: text, dim: many}", "5: dim must be a whole number"},
	{swept + "  w: {use: vectors, corpus: text, sweep: {dim: [5, 0]}}", "5: dim must be at least 1"},
	{swept + "  w: {use: vectors, corpus: text, dim: 1000000000}", "5: dim must be at most"},
	{swept + "  w: {use: vectors, corpus: text, dim: [5, 6]}", "5: dim takes one value"},
	{swept + "  w: {use: vectors, corpus: text, dim: $size}", "5: $size is neither a param nor an axis"},
	{swept + "  w: {use: vectors, corpus: text, dim: 5, sweep: {dim: [6]}}", "5: dim is both set and swept"},
	{swept + "  w: {use: vectors, corpus: text, sweep: {dim: []}}", "5: the sweep of dim is an empty list"},
	{swept + "  w: {use: vectors, corpus: text, sweep: {rate: [1e-2, 0.01]}}", "5: the sweep of rate has 0.01 twice"},
	{swept + fmt.Sprintf("  w: {use: vectors, corpus: text, sweep: {dim: %s, seed: %[1]s, window: %[1]s}}", numbers(1000)), "5: this sweep has 1000000000 points"},
	{swept + "  w: {use: vectors}", `5: step w needs the input "corpus": the id of a step of kind corpus`},
	{swept + "  w: {use: vectors, corpus: text, sweep: {dims: $dims}}\nparams: {dims: [5, 6]}", `5: unknown parameter of vectors "dims"; did you mean "dim"?`},
	{swept + "  w: {use: vectors, corpus: txt}", `5: no step "txt"; did you mean "text"?`},
	{swept + "  w: {use: vectors, corpus: v}", "5: v is of kind vectors, but corpus takes the id of a step of kind corpus"},
	{swept + "  w: {use: corpus}", `5: step w needs the parameter "source"`},
	{swept + "  w: {use: corpus, source: missing.txt}", "5: ...missing.txt"},
	{"steps:\n  a: {use: vectors, corpus: b}\n  b: {use: vectors, corpus: a}", "4: a cycle among steps: a needs b needs a"},

	{swept + "tables: {../t: {cells: {from: v}}}", `5: "../t" cannot be an id`},
	{swept + "tables: {t: {cells: {from: v}}}\nfigures: {T: {cells: {from: v}}}", `6: the id "T" is taken`},
	{swept + "tables: {t: {}}", `5: t needs the key "cells"`},
	{swept + "tables: {t: {cells: {value: words}}}", `5: cells needs the key "from"`},
	{swept + "tables: {t: {cells: {from: v, value: wrds}}}", `5: step v has no column "wrds"; did you mean "words"?`},
	{swept + "tables: {t: {cells: {from: v, row: $arc}}}", `5: step v has no axis or column "arc"; did you mean "arch"?`},
	{swept + "tables: {t: {cells: {from: v, where: {dim: 7}}}}", "5: step v has no task with dim=7; it has 5, 6"},
	{swept + "tables: {t: {cells: {from: v, row: $arch}}}", "5: v[arch=cbow,dim=5] and v[arch=cbow,dim=6] fall in one cell: put $dim in row or column, or dim in where or over"},
	{swept + "tables: {t: {published: {a: {b: high}}}}", "5: a published value is written in plain digits"},
	{swept + "figures: {f: {kind: line, cells: {from: v}}}", `5: no kind of figure is called "line"; did you mean "lines"?`},
	{swept + "figures: {f: {cells: {from: v, row: $dim, column: $arch}}}", `5: a line's column is its x, which must be a number, not "cbow"`},
	{swept + "files: {f: {from: v}}", "5: step v makes no files"},
	{swept + "claims: {c: {text: x}}", "5: a claim needs either check or unchecked"},
	{swept + "claims: {c: {text: x, check: {all: {table: t}, above: 1}}}", `5: no table or figure "t"`},
}

func TestABadSpecIsRefusedAtItsLineBeforeAnyWork(t *testing.T) {
	l := newLab(t)
	refused := func(text, want string) {
		t.Helper()
		_, err := experiments.Load(l.ctx, l.write("spec.yaml", text), experiments.Options{})
		start, rest, _ := strings.Cut(want, "...")
		if !fault.IsInput(err) || !strings.Contains(err.Error(), "spec.yaml:"+start) || !strings.Contains(err.Error(), rest) {
			t.Errorf("%.200s\n got %v\nwant %s", text, err, want)
		}
	}
	for _, c := range badSpecs {
		refused("version: 1\n"+c[0], c[1])
	}
	refused("", "1: a spec is a mapping")
	refused("steps: {}", `1: the spec needs the line "version: 1"`)
	refused("holograms: 3\nversion: 99", "2: a newer termhood wrote this spec")
}

func TestTheBuiltInSpecsLoad(t *testing.T) {
	for _, name := range specs.Names() {
		if _, err := experiments.Load(t.Context(), name, experiments.Options{}); err != nil {
			t.Error(err)
		}
	}
}
