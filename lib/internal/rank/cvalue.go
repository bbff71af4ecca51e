package rank

import (
	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
)

var _ = measures.Define("cvalue", definition{
	label:   "C-value",
	formula: "log2(|t|+1) · (f(t) − mean f(t′)), over the terms t′ of which t is head or modifier",
	score:   statistic(cValues),
})

// cValues returns the C-value of each candidate.
func cValues(set *extract.Set) []float64 {
	var parents []int
	return each(set, func(_ int, c *extract.Candidate) float64 {
		parents = appendParentFrequencies(parents[:0], set, c)
		return cvalue.CValue(c.Length, c.Frequency, parents)
	})
}

// appendParentFrequencies appends f(t′) for each t′ in T_t.
func appendParentFrequencies(frequencies []int, set *extract.Set, c *extract.Candidate) []int {
	for _, parent := range c.Parents {
		frequencies = append(frequencies, set.Candidates[parent].Frequency)
	}
	return frequencies
}
