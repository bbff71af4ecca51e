package report

import (
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("panels", kind{draw: drawPanels})

// drawPanels puts other figures of the spec in a grid, each under its heading.
func drawPanels(g *results.Grid, _ []results.Heading) (*plotting.Figure, error) {
	var panels []*plotting.Figure
	for i, inner := range g.Panels {
		f, err := Figure(inner)
		if err != nil {
			return nil, err
		}
		f.Title = g.Layout.Panels[i].Value
		panels = append(panels, f)
	}
	return plotting.Panels(g.Layout.PerRow, panels...), nil
}
