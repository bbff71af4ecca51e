package report

import (
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("bars", kind{draw: drawBars})

// drawBars draws a group for each row, with a bar for each column.
func drawBars(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	var bars []plotting.Series
	for _, column := range g.Columns {
		cells := make([]*results.Cell, len(rows))
		for i, row := range rows {
			cells[i] = g.Cell(row.Key, column.Key)
		}
		bars = append(bars, series(g, column.Label, cells))
	}
	return plotting.Bars(labels(rows), bars...), nil
}
