package rank

import (
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

var _ = register("cvalue", definition{
	label:   "C-value",
	formula: "log2(|t|+1) · (f(t) − mean f(t′)), over the terms t′ of which t is head or modifier",
	score:   statistic(cValues),
})

// CValue is the C-value of Frantzi et al. as the slide "Metrics for ranking
// extracted terms" gives it, for a term t of the given length and frequency,
// and the frequencies of the terms T_t that include it:
//
//	log2(|t|+1) · f(t)                            if T_t is empty
//	log2(|t|+1) · (f(t) − 1/P(T_t) · Σ f(t′))     otherwise
func CValue(length, frequency int, parents []int) float64 {
	nested := 0.0
	if len(parents) > 0 {
		nested = Norm(parents, 1) / float64(len(parents))
	}
	return float64(exact.Log2(float64(length+1)) * (float64(frequency) - nested))
}

func cValues(set *extract.Set) []float64 {
	var parents []int
	return each(set, func(_ int, c *extract.Candidate) float64 {
		parents = appendParentFrequencies(parents[:0], set, c)
		return CValue(c.Length, c.Frequency, parents)
	})
}

// appendParentFrequencies appends f(t′) for each t′ in T_t.
func appendParentFrequencies(frequencies []int, set *extract.Set, c *extract.Candidate) []int {
	for _, parent := range c.Parents {
		frequencies = append(frequencies, set.Candidates[parent].Frequency)
	}
	return frequencies
}
