package report

import (
	"strconv"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("lines", kind{draw: drawLines, check: checkLines})

// drawLines draws each row as a line, with its columns' keys as x.
func drawLines(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	var lines []plotting.Series
	for _, row := range rows {
		var cells []*results.Cell
		var xs []float64
		for _, column := range g.Columns {
			if c := g.Cell(row.Key, column.Key); c != nil {
				x, err := abscissa(spec.Text{Value: column.Key, At: g.ID.At})
				if err != nil {
					return nil, err
				}
				cells, xs = append(cells, c), append(xs, x)
			}
		}
		line := series(g, row.Label, cells)
		line.X = xs
		lines = append(lines, line)
	}
	return plotting.Lines(lines...), nil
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
