package results

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/lib/tabular"
)

// maxGrid bounds rows times columns, since a table is written out in full.
const maxGrid = 5_000_000

// A Key names a cell.
type Key struct{ Row, Column string }

func (k Key) String() string { return "(" + k.Row + ", " + k.Column + ")" }

// A Cell is one cell of a table, or one point of a figure.
type Cell struct {
	Key
	Value     tabular.Cell // empty if it is only published
	SD        float64      // NaN unless the value is a mean
	Over      string       // what it is the mean of
	Low, High float64      // NaN without an interval
	P, X      float64      // NaN unless the spec names a column for them
	Marked    bool
	Published string // with the paper's digits
	Verdict   Verdict
	Remarks   []string

	count bool
}

func (c *Cell) remark(text string) {
	if text = strings.Join(strings.Fields(text), " "); text != "" && !slices.Contains(c.Remarks, text) {
		c.Remarks = append(c.Remarks, text)
	}
}

// A Heading is a row or a column.
type Heading struct{ Key, Label string }

// A Grid is a table, or the data of a figure, filled in.
type Grid struct {
	ID            spec.Text
	Layout        spec.Figure
	Rows, Columns []Heading
	Cells         []*Cell  // row by row
	Rules         []string // the rows that a figure draws as horizontal lines
	Panels        []*Grid  // of a figure that is made of others

	byKey map[Key]*Cell
}

// IsFigure reports whether the grid is drawn.
func (g *Grid) IsFigure() bool { return g.Layout.Kind.Value != "" }

// Cell returns the cell in a row and column, or nil.
func (g *Grid) Cell(row, column string) *Cell { return g.byKey[Key{row, column}] }

// Title returns the grid's title, or its id if it has none.
func (g *Grid) Title() string { return cmp.Or(g.Layout.Title, g.ID.Value) }

// Labels returns the labels of a cell's row and column.
func (g *Grid) Labels(key Key) (row, column string) {
	find := func(headings []Heading, key string) string {
		return headings[slices.IndexFunc(headings, func(h Heading) bool { return h.Key == key })].Label
	}
	return find(g.Rows, key.Row), strings.TrimSpace(g.Format(key.Column).Group + " " + find(g.Columns, key.Column))
}

// Grid fills in a table or figure. It returns nil for a folder of files.
func (o *Output) Grid(records func(*graph.Task) *tabular.Table) (*Grid, error) {
	if o.files != nil {
		return nil, nil
	}
	cells, err := pivot(o.cells, records)
	if err != nil {
		return nil, err
	}
	rules, err := pivot(o.rules, records)
	if err != nil {
		return nil, err
	}
	g, labels := &Grid{ID: o.ID, Layout: o.layout, byKey: map[Key]*Cell{}}, map[string]string{}
	for _, panel := range o.panels {
		inner, err := panel.Grid(records)
		if err != nil {
			return nil, err
		}
		g.Panels = append(g.Panels, inner)
	}
	for _, p := range slices.Concat(rules, cells) {
		labels[p.key.Row] = cmp.Or(labels[p.key.Row], p.label)
	}
	for _, p := range cells {
		g.add(p.cell())
	}
	g.addPublished()
	g.Columns = headings(g.Cells, func(k Key) string { return k.Column }, o.layout.Columns, nil)
	for _, p := range rules {
		if err := g.addRule(p); err != nil {
			return nil, err
		}
	}
	g.Rows = headings(g.Cells, func(k Key) string { return k.Row }, o.layout.Rows, labels)
	if len(g.Rows)*len(g.Columns) > maxGrid {
		return nil, o.ID.At.Errorf("%s has %d rows and %d columns, and a table may have %d cells", o.ID.Value, len(g.Rows), len(g.Columns), maxGrid)
	}
	g.Cells = g.Cells[:0]
	for _, row := range g.Rows {
		for _, column := range g.Columns {
			if c := g.Cell(row.Key, column.Key); c != nil {
				c.judge(o.layout.Notes)
				g.Cells = append(g.Cells, c)
			}
		}
	}
	return g, nil
}

func (g *Grid) add(c *Cell) { g.Cells, g.byKey[c.Key] = append(g.Cells, c), c }

func (g *Grid) addPublished() {
	for _, row := range g.Layout.Published {
		for _, column := range row.Value {
			key := Key{row.Key.Value, column.Key.Value}
			if g.byKey[key] == nil {
				g.add(&Cell{Key: key, SD: math.NaN(), Low: math.NaN(), High: math.NaN(), P: math.NaN(), X: math.NaN()})
			}
			g.byKey[key].Published = column.Value.Value
		}
	}
}

// addRule records a horizontal line in every column, so that claims can compare with it.
func (g *Grid) addRule(p *pile) error {
	for _, column := range g.Columns {
		c := p.cell()
		if c.Column = column.Key; g.byKey[c.Key] != nil {
			return p.from.From.At.Errorf("the rule %q needs a row of its own, and one value", c.Row)
		}
		g.add(c)
	}
	g.Rules = append(g.Rules, p.key.Row)
	return nil
}

// headings lists the keys that cells have: first those that the spec lists, then the others as they come.
func headings(cells []*Cell, part func(Key) string, listed spec.Named[string], labels map[string]string) []Heading {
	due := map[string]bool{}
	for _, c := range cells {
		due[part(c.Key)] = true
	}
	var all []Heading
	take := func(key, label string) {
		if due[key] {
			all, due[key] = append(all, Heading{key, cmp.Or(label, labels[key], key)}), false
		}
	}
	for _, e := range listed {
		take(e.Key.Value, e.Value)
	}
	for _, c := range cells {
		take(part(c.Key), "")
	}
	return all
}

// Files returns the output's files, named from the run's folder. A table or figure has none.
func (o *Output) Files(made func(*graph.Task) []steps.File) ([]steps.File, error) {
	if o.files == nil {
		return nil, nil
	}
	var files []steps.File
	for _, run := range o.files.runs {
		folder := strings.ReplaceAll(run.Point.Without(o.files.settled).String(), "/", "_")
		for _, file := range made(run.Task) {
			if !filepath.IsLocal(file.Name) {
				return nil, fmt.Errorf("%s: the file name %q leads out of its folder", run.Task.Name, file.Name)
			}
			files = append(files, steps.File{Name: path.Join("files", o.ID.Value, folder, file.Name), Data: file.Data})
		}
	}
	return files, nil
}
