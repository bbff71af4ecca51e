package rank

import "github.com/termhood/termhood/lib/internal/extract"

var _ = measures.Define("frequency", definition{
	label:   "Frequency",
	formula: "f(t), nested occurrences included",
	score: statistic(func(set *extract.Set) []float64 {
		return each(set, func(_ int, c *extract.Candidate) float64 { return float64(c.Frequency) })
	}),
})
