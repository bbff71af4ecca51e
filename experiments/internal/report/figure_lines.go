package report

import (
	"slices"
	"strconv"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("lines", kind{draw: drawLines, check: checkLines}) &&
	kinds.Define("scatter", kind{draw: drawScatter, check: checkLines})

// drawLines draws each row as a line.
func drawLines(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	all, err := points(g, rows)
	return plotting.Lines(all...), err
}

// drawScatter draws each row as points of one colour.
func drawScatter(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	all, err := points(g, rows)
	return plotting.Scatter(all...), err
}

// points makes a series of each row. A cell's x is its own, or else its column's key.
func points(g *results.Grid, rows []results.Heading) ([]plotting.Series, error) {
	var all []plotting.Series
	ownX := slices.ContainsFunc(g.Layout.Cells, func(c spec.Cells) bool { return c.X.Value != "" })
	for _, row := range rows {
		cells, names := rowCells(g, row)
		s := series(g, row.Label, cells)
		if s.Fit = g.Layout.Fit; g.Layout.Labelled {
			s.Labels = names
		}
		for _, c := range cells {
			x, err := c.X, error(nil)
			if !ownX {
				x, err = abscissa(spec.Text{Value: c.Column, At: g.ID.At})
			}
			if err != nil {
				return nil, err
			}
			s.X = append(s.X, x)
		}
		all = append(all, s)
	}
	return all, nil
}

func checkLines(o *results.Output) error {
	for _, column := range o.KnownColumns() {
		if _, err := abscissa(column); err != nil {
			return err
		}
	}
	return nil
}

func abscissa(column spec.Text) (float64, error) {
	x, err := strconv.ParseFloat(column.Value, 64)
	if err != nil {
		return 0, column.At.Errorf("a line's column is its x, which must be a number, not %q: write for example \"column: $dim\", or \"kind: bars\"", column.Value)
	}
	return x, nil
}
