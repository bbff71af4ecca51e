package report

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/results"
)

const (
	pageCells    = 3000 // the most cells of one grid that the page shows
	printColumns = 6    // as many columns as fit across a sheet of A4, however wide their numbers
)

// A section is a grid as the page shows it.
type section struct {
	ID, Title, Note string
	Image           template.URL
	Files           []string
	Verdicts        []Count
	Whole           block
	Printed         []block // the same columns in narrower blocks, if the whole is too wide for paper
	Omitted         int     // rows left out
	Footnotes       []string
	common          []string // the remarks on every cell, which join the note
}

// A block is some columns of a grid, with all its rows.
type block struct {
	Groups  []group // the upper headers, if there are any
	Columns []string
	Rows    []pageRow
	Copy    bool // It repeats cells of another block, which has their ids.
}

type group struct {
	Label string
	Span  int
}

type pageRow struct {
	Label string
	Cells []pageCell
}

type pageCell struct {
	ID, Macro                string
	Value, Spread, Published string
	Bold, Starred            bool
	Verdict                  results.Verdict
	Footnotes                []int
}

func newSection(g *results.Grid) section {
	s := section{ID: g.ID.Value, Title: g.Title(), Files: filesOf(g), Verdicts: verdicts(g)}
	s.writeNote(g)

	// A figure with more columns than rows, such as a curve, is listed the other way round.
	rows, columns, cell, turned := g.Rows, g.Columns, g.Cell, g.IsFigure() && len(g.Columns) > len(g.Rows)
	if turned {
		rows, columns, cell = columns, rows, func(row, column string) *results.Cell { return g.Cell(column, row) }
	}
	shown := min(len(rows), 1+pageCells/max(len(columns), 1))
	s.Omitted = len(rows) - shown

	best := bestValues(g)
	layOut := func(columns []results.Heading) block {
		b := block{Columns: labels(columns)}
		if !turned {
			b.Groups = groups(g, columns)
		}
		for _, row := range rows[:shown] {
			cells := make([]pageCell, len(columns))
			for i, column := range columns {
				if c := cell(row.Key, column.Key); c != nil {
					cells[i] = s.cell(g, c, best[c.Column])
				}
			}
			b.Rows = append(b.Rows, pageRow{row.Label, cells})
		}
		return b
	}
	if s.Whole = layOut(columns); len(columns) > printColumns {
		blocks := (len(columns) + printColumns - 1) / printColumns
		for some := range slices.Chunk(columns, (len(columns)+blocks-1)/blocks) {
			b := layOut(some)
			b.Copy = true
			s.Printed = append(s.Printed, b)
		}
	}
	return s
}

// writeNote joins the grid's note, what its marks mean, and the remarks that are on every cell.
func (s *section) writeNote(g *results.Grid) {
	s.Note = g.Layout.Note + " " + legend(g)
	if slices.ContainsFunc(g.Cells, g.Significant) {
		s.Note += fmt.Sprintf(" * p < %v.", g.Layout.Level)
	}
	if len(g.Cells) > 0 {
		s.common = slices.Clone(g.Cells[0].Remarks)
	}
	for _, c := range g.Cells {
		s.common = slices.DeleteFunc(s.common, func(remark string) bool { return !slices.Contains(c.Remarks, remark) })
	}
	for _, remark := range s.common {
		if !strings.Contains(s.Note, remark) {
			s.Note += " " + remark
		}
	}
	s.Note = strings.TrimSpace(s.Note)
}

func (s *section) cell(g *results.Grid, c *results.Cell, best string) pageCell {
	f := g.Format(c.Column)
	shown := pageCell{
		ID: anchor(g, c.Key), Value: f.Value(c.Value), Spread: spread(f, c), Published: c.Published,
		Starred: g.Significant(c), Verdict: c.Verdict, Footnotes: s.footnotes(c),
	}
	if shown.Bold = shown.Value == best; !c.Value.IsEmpty() {
		shown.Macro = macro(g, c)
	}
	return shown
}

// bestValues returns, for each column that has one in bold, its best value as it is shown.
func bestValues(g *results.Grid) map[string]string {
	best := map[string]string{}
	for _, column := range g.Columns {
		f := g.Format(column.Key)
		sign, leader := map[string]int{"max": 1, "min": -1}[f.Best], math.NaN()
		for _, row := range g.Rows {
			if x := value(g, row, column); sign != 0 && !math.IsNaN(x) && (math.IsNaN(leader) || cmp.Compare(x, leader) == sign) {
				leader, best[column.Key] = x, f.Value(g.Cell(row.Key, column.Key).Value)
			}
		}
	}
	return best
}

// groups returns the upper headers of some columns, or nil if none has one.
func groups(g *results.Grid, columns []results.Heading) []group {
	var all []group
	for _, column := range columns {
		if label := g.Format(column.Key).Group; len(all) > 0 && all[len(all)-1].Label == label {
			all[len(all)-1].Span++
		} else {
			all = append(all, group{label, 1})
		}
	}
	if len(all) == 1 && all[0].Label == "" {
		return nil
	}
	return all
}

// footnotes returns the numbers of a cell's remarks, adding those that are new.
func (s *section) footnotes(c *results.Cell) []int {
	var numbers []int
	for _, remark := range c.Remarks {
		if slices.Contains(s.common, remark) {
			continue
		}
		if !slices.Contains(s.Footnotes, remark) {
			s.Footnotes = append(s.Footnotes, remark)
		}
		numbers = append(numbers, 1+slices.Index(s.Footnotes, remark))
	}
	return numbers
}
