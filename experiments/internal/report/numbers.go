package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/lib/tabular"
)

// numbersPreamble can be read twice, so that one paper can quote several runs.
const numbersPreamble = `% Written by termhood. After \input of this file,
%   \termhood{TABLE}{ROW}{COLUMN}           gives a cell as its table rounds it,
%   \termhoodspread{TABLE}{ROW}{COLUMN}     gives its deviation and its interval, and
%   \termhoodpublished{TABLE}{ROW}{COLUMN}  gives the published value.
% The keys are those of results.csv, as they are spelt below.
\providecommand{\termhoodset}[5]{\expandafter\gdef\csname termhood|#1|\detokenize{#2|#3|#4}\endcsname{#5}}
\providecommand{\termhoodget}[4]{\ifcsname termhood|#1|\detokenize{#2|#3|#4}\endcsname
  \csname termhood|#1|\detokenize{#2|#3|#4}\expandafter\endcsname
  \else\PackageError{termhood}{No #1 cell \detokenize{#2, #3, #4}}{See numbers.tex.}\fi}
\providecommand{\termhood}{\termhoodget{computed}}
\providecommand{\termhoodspread}{\termhoodget{spread}}
\providecommand{\termhoodpublished}{\termhoodget{published}}
`

func (r *Report) writeNumbers(w io.Writer) error {
	var b strings.Builder
	b.WriteString(numbersPreamble)
	for _, g := range r.Grids {
		for _, c := range g.Cells {
			keys, f := macroKeys(g, c), g.Format(c.Column)
			if !c.Value.IsEmpty() {
				fmt.Fprintf(&b, "\\termhoodset{computed}%s{%s}\n", keys, tabular.EscapeLaTeX(f.Value(c.Value)))
			}
			if text := spread(f, c); text != "" {
				fmt.Fprintf(&b, "\\termhoodset{spread}%s{%s}\n", keys, tabular.EscapeLaTeX(text))
			}
			if c.Published != "" {
				fmt.Fprintf(&b, "\\termhoodset{published}%s{%s}\n", keys, c.Published)
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// macroKeys returns the three arguments that name a cell.
func macroKeys(g *results.Grid, c *results.Cell) string {
	return fmt.Sprintf("{%s}{%s}{%s}", g.ID.Value, texKey(c.Row), texKey(c.Column))
}

// macro returns what an author writes to quote a cell, with its spread.
func macro(g *results.Grid, c *results.Cell) string {
	keys := macroKeys(g, c)
	if spread(g.Format(c.Column), c) == "" {
		return `\termhood` + keys
	}
	return `\termhood` + keys + ` \termhoodspread` + keys
}

// texKey spells a key so that TeX reads it as it stands, whatever it holds.
func texKey(key string) string {
	var b strings.Builder
	for _, r := range key {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune(" _.,:+-/=", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "(%X)", r)
		}
	}
	return b.String()
}
