package report

import (
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/plotting"
)

var _ = kinds.Define("taxonomy", kind{draw: drawTaxonomy})

// drawTaxonomy draws each row as a concept under its columns. A value that is not 0 highlights it.
func drawTaxonomy(g *results.Grid, rows []results.Heading) (*plotting.Figure, error) {
	nodes := make([]plotting.Node, len(rows))
	for i, row := range rows {
		nodes[i] = plotting.Node{ID: row.Key, Label: row.Label}
		for _, parent := range g.Columns {
			if g.Cell(row.Key, parent.Key) != nil {
				x := value(g, row, parent)
				nodes[i].Parents = append(nodes[i].Parents, parent.Key)
				nodes[i].Highlight = nodes[i].Highlight || x > 0 || x < 0
			}
		}
	}
	return plotting.Taxonomy(nodes...), nil
}
