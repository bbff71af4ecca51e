// Package mine defines the measures that own-method.yaml names. Edit them, and run that spec again.
package mine

import (
	"math"

	"github.com/termhood/termhood/lib/pipeline"
)

// standalone rates a candidate by how often it is a whole phrase, and by the number of documents that hold it.
func standalone(c pipeline.Candidate) float64 {
	return float64(c.Alone) * math.Sqrt(float64(c.Documents))
}

// weights are the parameters of weighted. The genetic algorithm searches between each one's bounds.
type weights struct {
	Nested float64 `min:"0" max:"1"`
	Length float64 `min:"-2" max:"2"`
}

// weighted counts a nested occurrence as a part of a whole one, and favours long or short candidates.
func weighted(c pipeline.Candidate, w weights) float64 {
	uses := float64(c.Alone) + w.Nested*float64(c.Frequency-c.Alone)
	return uses * math.Pow(float64(c.Length), w.Length)
}

// The run stops with the error of any definition that is refused, so none needs a check here.
func init() {
	_ = pipeline.DefineMeasure("standalone", standalone)
	_ = pipeline.DefineFittedMeasure("weighted", weighted)
}
