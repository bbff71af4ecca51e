//go:build long

package experiments_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
)

func TestLongLaTeXCompilesAndQuotesCells(t *testing.T) {
	l := newLab(t)
	l.run(hostile)
	_, err := experiments.Run(l.ctx, "demo", experiments.Options{Out: l.path("out")})
	l.must(err)
	tables, err := filepath.Glob(l.path("out/*/tables/*.tex"))
	l.must(err)
	l.write("paper.tex", `\documentclass{article}\usepackage{booktabs}\input{out/spec/numbers}\input{out/demo/numbers}
\begin{document}Quoted \termhood{t}{Mα³β}{c_h} of \termhoodpublished{t}{Mα³β}{c_h} and \termhood{t}{50(25) (26) a_b}{c_h}.
\par\input{`+strings.Join(tables, `}\par\input{`)+`}\end{document}`)
	cmd := exec.Command("sh", "-c", "pdflatex -halt-on-error paper.tex && pdftotext paper.pdf")
	cmd.Dir = l.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if got := l.read("paper.txt"); !strings.Contains(got, "Quoted 5.0000 of 5.5 and 3.0000.") {
		t.Errorf("the paper reads:\n%s", got)
	}
}
