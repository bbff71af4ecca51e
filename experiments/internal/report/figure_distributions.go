package report

import (
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("histogram", kind{draw: drawHistogram}) && kinds.Define("box", kind{draw: drawBoxes})

func drawHistogram(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	return plotting.Histogram(g.Layout.Bins, distributions(g, rows)...), nil
}

func drawBoxes(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	return plotting.BoxPlot(distributions(g, rows)...), nil
}

// distributions makes a series of the values in each row, whatever their columns.
func distributions(g *results.Grid, rows []results.Heading) []plotting.Series {
	var all []plotting.Series
	for _, row := range rows {
		cells, _ := rowCells(g, row)
		all = append(all, plotting.Series{Name: row.Label, Y: series(g, row.Label, cells).Y})
	}
	return all
}
