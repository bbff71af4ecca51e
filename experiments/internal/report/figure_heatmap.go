package report

import (
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("heatmap", kind{draw: drawHeatmap})

func drawHeatmap(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	values := make([][]float64, len(rows))
	for i, row := range rows {
		for _, column := range g.Columns {
			values[i] = append(values[i], value(g, row, column))
		}
	}
	return plotting.Heatmap(labels(rows), labels(g.Columns), values), nil
}
