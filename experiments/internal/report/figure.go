package report

import (
	"math"
	"slices"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/plotting"
)

// A kind is a kind of figure that a spec can ask for.
type kind struct {
	// draw makes the figure of a grid, whose rows are given without its rules.
	draw func(g *results.Grid, rows []results.Heading) (*plotting.Figure, error)
	// check, if set, refuses before any work what draw would refuse after it.
	check func(*results.Output) error
}

// kinds holds the kinds of figure. They are defined in the files figure_*.go.
var kinds = registry.New[kind]("kind of figure")

// Kinds lists the kinds of figure, in order.
func Kinds() []string { return kinds.Names() }

// Check refuses a figure that could not be drawn.
func Check(o *results.Output) error {
	layout := o.Layout()
	if layout.Kind.Value == "" {
		return nil
	}
	k, err := kinds.Find(layout.Kind.Value)
	if err != nil {
		return layout.Kind.At.Errorf("%w", err)
	}
	if err := checkStyle(o.ID, layout); err != nil || k.check == nil {
		return err
	}
	return k.check(o)
}

// Figure draws a grid that is a figure.
func Figure(g *results.Grid) (*plotting.Figure, error) {
	var rows []results.Heading
	var references []plotting.Reference
	for _, row := range g.Rows {
		if slices.Contains(g.Rules, row.Key) {
			references = append(references, plotting.Reference{Name: row.Label, Y: value(g, row, g.Columns[0])})
		} else {
			rows = append(rows, row)
		}
	}
	f, err := kinds.Get(g.Layout.Kind.Value).draw(g, rows)
	if err != nil {
		return nil, err
	}
	for _, heading := range slices.Concat(g.Rows, g.Columns) {
		f.Label(heading.Key, heading.Label)
	}
	f.References = references
	return f, restyle(f, g.Layout)
}

// value returns the number in a cell, or NaN.
func value(g *results.Grid, row, column results.Heading) float64 {
	if c := g.Cell(row.Key, column.Key); c != nil {
		return results.Number(c.Value)
	}
	return math.NaN()
}

// series makes a series of cells, of which some may be nil. Its band is a cell's
// interval, or else one standard deviation on each side of its mean.
func series(g *results.Grid, name string, cells []*results.Cell) plotting.Series {
	s, banded := plotting.Series{Name: name, Mark: g.Layout.Marked}, false
	for _, c := range cells {
		y, low, high := math.NaN(), math.NaN(), math.NaN()
		if c != nil {
			if y, low, high = results.Number(c.Value), c.Low, c.High; math.IsNaN(low) && c.SD > 0 {
				low, high = y-c.SD, y+c.SD
			}
		}
		s.Y, s.Low, s.High = append(s.Y, y), append(s.Low, low), append(s.High, high)
		s.Marked, banded = append(s.Marked, c != nil && c.Marked), banded || !math.IsNaN(low)
	}
	if !banded {
		s.Low, s.High = nil, nil
	}
	return s
}

// rowCells returns the cells of a row, and the labels of their columns.
func rowCells(g *results.Grid, row results.Heading) (cells []*results.Cell, labels []string) {
	for _, column := range g.Columns {
		if c := g.Cell(row.Key, column.Key); c != nil {
			cells, labels = append(cells, c), append(labels, column.Label)
		}
	}
	return cells, labels
}

func labels(headings []results.Heading) []string {
	all := make([]string, len(headings))
	for i, h := range headings {
		all[i] = h.Label
	}
	return all
}
