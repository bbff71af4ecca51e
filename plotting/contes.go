package plotting

import (
	"github.com/termhood/termhood/lib/pipeline"
)

// DimensionSweep draws CONTES's Figure 7: the score against the dimension of
// the space of terms (VST), for each architecture, with its bootstrap interval.
func DimensionSweep(sweep *pipeline.DimensionSweep) *Figure {
	if sweep == nil {
		return givenNil("DimensionSweep", "sweep")
	}
	f := Lines(columns{name: "arch", x: "dim", y: "wang", low: "low", high: "high"}.series(sweep.Table())...)
	f.X.Label, f.Y.Label = "VST dimension", "Wang score"
	f.labels = []label{{"cbow", "CBOW"}, {"skipgram", "Skip-gram"}}
	return f
}

// ReductionCurve draws CONTES's Figure 8: the score against the dimension to
// which the space of concepts (VSO) is reduced, for each method, with its
// bootstrap interval, the score with no reduction and the baseline. A point is
// hollow where equal eigenvalues leave the reduced space open to choice.
func ReductionCurve(curve *pipeline.ReductionCurve) *Figure {
	if curve == nil {
		return givenNil("ReductionCurve", "curve")
	}
	series := columns{name: "reduction", x: "dim", y: "wang", low: "low", high: "high", marked: "tied"}.series(curve.Table())
	for i := range series {
		series[i].Mark = "Tied eigenvalues"
	}
	f := Lines(series...)
	f.X, f.Y.Label = Axis{Label: "VSO dimension", Log: true}, "Wang score"
	f.References = []Reference{{"unreduced", curve.Unreduced()}, {"baseline", curve.Baseline()}}
	f.labels = []label{{"pca", "PCA"}, {"mds", "MDS"}, {"unreduced", "No reduction"}, {"baseline", "Baseline"}}
	return f
}

// ConceptPlace draws a concept, highlighted, among its relatives, as CONTES's Figures 3 and 6 do.
func ConceptPlace(place *pipeline.Taxonomy) *Figure {
	if place == nil {
		return givenNil("ConceptPlace", "taxonomy")
	}
	var nodes []Node
	index := map[string]int{}
	for _, r := range records(place.Table()) {
		id := r.text("concept")
		if _, ok := index[id]; !ok {
			index[id] = len(nodes)
			nodes = append(nodes, Node{ID: id, Label: r.text("label"), Highlight: r.number("focus") > 0})
		}
		nodes[index[id]].Parents = append(nodes[index[id]].Parents, r.text("parent"))
	}
	return Taxonomy(nodes...)
}
