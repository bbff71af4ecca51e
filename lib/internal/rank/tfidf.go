package rank

import (
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

var _ = measures.Define("tfidf", definition{
	label:   "TF-IDF",
	formula: "f(t) · log2(1 + D / d(t)), where t occurs in d(t) of the D documents",
	score:   statistic(tfidf),
})

// tfidf adds 1 inside the logarithm, so that one document can be ranked too.
func tfidf(set *extract.Set) []float64 {
	return each(set, func(_ int, c *extract.Candidate) float64 {
		return float64(float64(c.Frequency) * exact.Log2(1+ratio(float64(len(set.Text.Documents)), c.Documents)))
	})
}
