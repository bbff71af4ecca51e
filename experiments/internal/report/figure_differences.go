package report

import (
	"math"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/lib/tabular"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("differences", kind{draw: drawDifferences})

// drawDifferences draws each cell as a difference from a base, with its interval and its p-value.
func drawDifferences(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	t := tabular.New("system", "difference", "low", "high", "p", "significant")
	for _, row := range rows {
		cells, columns := rowCells(g, row)
		for i, c := range cells {
			name, significant := row.Label, tabular.Int(0)
			if len(g.Columns) > 1 {
				name += ", " + columns[i]
			}
			if g.Significant(c) || math.IsNaN(c.P) {
				significant = tabular.Int(1)
			}
			t.Add(tabular.Text(name), c.Value, known(c.Low), known(c.High), known(c.P), significant)
		}
	}
	return plotting.Differences(t), nil
}
