package report

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/lib/dataset"
)

//go:embed page.html
var pageText string

// pageCells is the most cells of one grid that the page shows.
const pageCells = 3000

type page struct {
	*Report
	Title    string
	Sections []section
	Credits  []dataset.Info
}

// A section is a grid as the page shows it.
type section struct {
	ID, Title, Note string
	Image           template.URL
	Columns         []string
	Rows            []pageRow
	Omitted         int // rows left out
	Footnotes       []string
	common          []string // the remarks on every cell, which join the note
}

type pageRow struct {
	Label string
	Cells []pageCell
}

type pageCell struct {
	Value, Spread, Published string
	Verdict                  results.Verdict
	Footnotes                []int
}

func (r *Report) writePage(w io.Writer, files []steps.File) error {
	t, err := template.New("").Funcs(template.FuncMap{"paragraphs": paragraphs, "class": class}).Parse(pageText)
	if err != nil {
		return err
	}
	p := page{Report: r, Title: cmp.Or(r.Spec.Title, r.Spec.Name)}
	for _, g := range r.Grids {
		s := newSection(g)
		if i := slices.IndexFunc(files, func(f steps.File) bool { return f.Name == figureFile(g, "svg") }); i >= 0 {
			s.Image = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(files[i].Data))
		}
		p.Sections = append(p.Sections, s)
	}
	for _, source := range r.Sources {
		info, builtin := dataset.Lookup(source.Name)
		if builtin && !slices.ContainsFunc(p.Credits, func(c dataset.Info) bool { return c.Name == info.Name }) {
			p.Credits = append(p.Credits, info)
		}
	}
	return t.Execute(w, p)
}

func paragraphs(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n\n"), func(p string) bool { return strings.TrimSpace(p) == "" })
}

// class gives a claim's status the style of the like verdict.
func class(name string) string {
	return cmp.Or(map[results.Status]string{results.Holds: "matches", results.Fails: "differs"}[results.Status(name)], name)
}

func newSection(g *results.Grid) section {
	s := section{ID: g.ID.Value, Title: cmp.Or(g.Layout.Title, g.ID.Value), Note: strings.TrimSpace(g.Layout.Note + " " + legend(g))}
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
	rows, columns, cell := g.Rows, g.Columns, g.Cell
	if g.IsFigure() && len(columns) > len(rows) {
		rows, columns, cell = columns, rows, func(row, column string) *results.Cell { return g.Cell(column, row) }
	}
	shown := min(len(rows), 1+pageCells/max(len(columns), 1))
	s.Columns, s.Omitted = labels(columns), len(rows)-shown
	for _, row := range rows[:shown] {
		cells := make([]pageCell, len(columns))
		for i, column := range columns {
			if c := cell(row.Key, column.Key); c != nil {
				cells[i] = pageCell{rounded(g, c.Value), spread(g, c), c.Published, c.Verdict, s.footnotes(c)}
			}
		}
		s.Rows = append(s.Rows, pageRow{row.Label, cells})
	}
	return s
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
