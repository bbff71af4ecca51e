package link

import (
	"slices"

	"github.com/termhood/termhood/lib/ontology"
)

// wangWeight is the weight of an is_a link in the shared task's evaluation.
const wangWeight = 0.65

// Wang is the similarity of Wang et al. (2007), as Section 3.5 uses it. A concept
// gives each ancestor S = 0.65^distance, itself included, and two concepts are
// as similar as the share of their S that lies on the ancestors they have in common.
func Wang(o *ontology.Ontology, a, b int) float64 {
	return wang(ConceptVector(o, a, wangWeight), ConceptVector(o, b, wangWeight))
}

func wang(a, b []Coordinate) float64 {
	sharedA, sharedB := 0.0, 0.0
	eachShared(a, b, func(x, y float64) { sharedA, sharedB = sharedA+x, sharedB+y })
	return (sharedA + sharedB) / (total(a) + total(b))
}

func total(vector []Coordinate) float64 {
	sum := 0.0
	for _, x := range vector {
		sum += x.Value
	}
	return sum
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
