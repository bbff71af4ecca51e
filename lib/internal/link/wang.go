package link

import (
	"slices"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/ontology"
)

// Wang returns the similarity of two concepts by which the shared task scores answers.
func Wang(o *ontology.Ontology, a, b int) float64 {
	return contes.Wang(contes.ConceptVector(o, a, contes.WangDecay), contes.ConceptVector(o, b, contes.WangDecay))
}

// setSimilarity is the score of one mention: the mean, over its gold and its
// predicted concepts, of each one's best similarity to the other side.
func setSimilarity(gold, predicted []int, similarity func(g, p int) float64) float64 {
	sum, ofPredicted := 0.0, make([]float64, len(predicted))
	for _, g := range gold {
		best := 0.0
		for j, p := range predicted {
			s := similarity(g, p)
			best, ofPredicted[j] = max(best, s), max(ofPredicted[j], s)
		}
		sum += best
	}
	for _, best := range ofPredicted {
		sum += best
	}
	return ratio(sum, float64(len(gold)+len(predicted)))
}

// strict is the shared task's exact-match score. A wrong extra prediction costs nothing.
func strict(gold, predicted []int) float64 {
	hits := 0
	for _, g := range gold {
		if g >= 0 && slices.Contains(predicted, g) {
			hits++
		}
	}
	return ratio(float64(hits), float64(2*len(gold)-hits))
}
