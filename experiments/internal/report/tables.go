package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/lib/tabular"
)

// Cells returns results.csv: every cell of every table and figure, at full precision.
func (r *Report) Cells() *tabular.Table {
	t := tabular.New("table", "row", "column", "value", "published", "verdict", "note")
	for _, g := range r.Grids {
		for _, c := range g.Cells {
			t.Add(tabular.Text(g.ID.Value), tabular.Text(c.Row), tabular.Text(c.Column), c.Value,
				tabular.Text(c.Published), tabular.Text(string(c.Verdict)), tabular.Text(note(g, c)))
		}
	}
	return t
}

func note(g *results.Grid, c *results.Cell) string {
	parts := slices.Clone(c.Remarks)
	if c.Over != "" {
		parts = append(parts, fmt.Sprintf("Mean over %s; SD %.4g.", c.Over, c.SD))
	}
	if !math.IsNaN(c.Low) {
		parts = append(parts, fmt.Sprintf("Interval %.4g to %.4g.", c.Low, c.High))
	}
	if !math.IsNaN(c.P) {
		parts = append(parts, fmt.Sprintf("p = %.4g.", c.P))
	}
	if !math.IsNaN(c.X) {
		parts = append(parts, fmt.Sprintf("x = %v.", c.X))
	}
	if c.Marked {
		parts = append(parts, strings.TrimSuffix("Marked: "+g.Layout.Marked, ": ")+".")
	}
	return strings.Join(parts, " ")
}

// A facet is one of the things that a cell may hold, which a CSV file gives a column of its own.
type facet struct {
	suffix string
	of     func(*results.Cell) tabular.Cell
}

var facets = []facet{
	{"", func(c *results.Cell) tabular.Cell { return c.Value }},
	{".sd", func(c *results.Cell) tabular.Cell { return known(c.SD) }},
	{".low", func(c *results.Cell) tabular.Cell { return known(c.Low) }},
	{".high", func(c *results.Cell) tabular.Cell { return known(c.High) }},
	{".p", func(c *results.Cell) tabular.Cell { return known(c.P) }},
	{".x", func(c *results.Cell) tabular.Cell { return known(c.X) }},
	{".published", func(c *results.Cell) tabular.Cell {
		if c.Published == "" {
			return tabular.Cell{}
		}
		return tabular.Text(c.Published)
	}},
}

func known(x float64) tabular.Cell {
	if math.IsNaN(x) {
		return tabular.Cell{}
	}
	return tabular.Number(x)
}

// Data returns a grid for programs to read: under its keys, and at full precision.
func Data(g *results.Grid) *tabular.Table {
	t := &tabular.Table{Title: g.Layout.Title, Note: g.Layout.Note, Columns: []string{"row"}}
	for _, row := range g.Rows {
		t.Add(tabular.Text(row.Key))
	}
	for _, column := range g.Columns {
		for _, f := range facets {
			cells, used := make([]tabular.Cell, len(g.Rows)), f.suffix == ""
			for i, row := range g.Rows {
				if c := g.Cell(row.Key, column.Key); c != nil {
					cells[i] = f.of(c)
					used = used || !cells[i].IsEmpty()
				}
			}
			if used {
				t.Columns = append(t.Columns, column.Key+f.suffix)
				for i, cell := range cells {
					t.Rows[i] = append(t.Rows[i], cell)
				}
			}
		}
	}
	return t
}

// Shown returns a grid for people to read: under its labels, rounded, and with its bold and its marks.
func Shown(g *results.Grid) *tabular.Table {
	t := &tabular.Table{Title: g.Layout.Title, Note: strings.TrimSpace(g.Layout.Note + " " + legend(g)), Columns: []string{""}}
	if slices.ContainsFunc(g.Cells, func(c *results.Cell) bool { return c.Published != "" }) {
		t.Note = strings.TrimSpace(t.Note + " Published values are in parentheses.")
	}
	for _, column := range g.Columns {
		t.Columns = append(t.Columns, column.Key, column.Key+" (sd)", column.Key+" (p)", column.Key+" (aside)")
	}
	for _, row := range g.Rows {
		cells := []tabular.Cell{tabular.Text(row.Label)}
		for _, column := range g.Columns {
			cells = append(cells, shownParts(g.Format(column.Key), g.Cell(row.Key, column.Key))...)
		}
		t.Add(cells...)
	}

	for _, column := range g.Columns {
		key, f := column.Key, g.Format(column.Key)
		t = t.Label(key, column.Label).Header(f.Group, key).Digits(f.Digits, key).
			PlusMinus(key, key+" (sd)").MarkSignificant(key, key+" (p)", g.Layout.Level).Beside(key, key+" (aside)")
		if f.Percent {
			t = t.Percent(f.Digits, key)
		}
		switch f.Best {
		case "max":
			t = t.BoldMax(key)
		case "min":
			t = t.BoldMin(key)
		}
	}
	return t
}

// shownParts returns a cell's value, its deviation, its p-value, and the text that stands beside them.
func shownParts(f results.Format, c *results.Cell) []tabular.Cell {
	if c == nil {
		return make([]tabular.Cell, 4)
	}
	var deviation tabular.Cell
	if c.SD > 0 {
		deviation = tabular.Number(c.SD)
	}
	aside := interval(f, c)
	if c.Published != "" {
		aside = strings.TrimSpace(aside + " (" + c.Published + ")")
	}
	return []tabular.Cell{cmp.Or(c.Value, tabular.Text("–")), deviation, known(c.P), tabular.Text(aside)}
}

// legend says what a grid's ± and brackets mean.
func legend(g *results.Grid) string {
	var over []string
	interval := ""
	for _, c := range g.Cells {
		if c.SD > 0 && !slices.Contains(over, c.Over) {
			over = append(over, c.Over)
		}
		if !math.IsNaN(c.Low) {
			interval = "Intervals are in brackets."
			if g.IsFigure() {
				interval = "Intervals are drawn, and stand in brackets among the numbers."
			}
		}
	}
	if over == nil {
		return interval
	}
	if g.IsFigure() && interval == "" {
		return "Bands and bars show one standard deviation over " + strings.Join(over, ", or ") + "."
	}
	return strings.TrimSpace("± is the standard deviation over " + strings.Join(over, ", or ") + ". " + interval)
}

// spread returns a cell's standard deviation and interval, of those that it has.
func spread(f results.Format, c *results.Cell) string {
	if c.SD > 0 {
		return strings.TrimSpace("± " + f.Number(c.SD) + " " + interval(f, c))
	}
	return interval(f, c)
}

func interval(f results.Format, c *results.Cell) string {
	if math.IsNaN(c.Low) {
		return ""
	}
	f.Digits = min(f.Digits, 3)
	return "[" + f.Number(c.Low) + ", " + f.Number(c.High) + "]"
}
