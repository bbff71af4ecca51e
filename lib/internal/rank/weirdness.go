package rank

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

var _ = measures.Define("weirdness", definition{
	label:    "Weirdness",
	formula:  "the mean of log2((f(w) / N) / ((f_ref(w) + 1) / N_ref)) over the words w of t",
	prepare:  countReference,
	complete: func(m *Model) bool { return totalCount(m.Reference) > 0 },
	score:    weirdness,
})

func countReference(_ context.Context, m *Model, t Training) error {
	if t.General == nil || len(t.General.Tokens) == 0 {
		return fault.Inputf("measure weirdness needs a reference corpus of general language, such as ud-ewt")
	}
	words, byForm := t.General.Words()
	m.Reference = map[string]int{}
	for _, token := range t.General.Tokens {
		m.Reference[words[byForm[token.Form]]]++
	}
	return nil
}

// totalCount returns the sum of counts, or 0 if one is negative.
func totalCount(counts map[string]int) (total int) {
	for _, n := range counts {
		if n < 0 {
			return 0
		}
		total += n
	}
	return total
}

// weirdness says how much more often the corpus uses a term's words than
// general language does, after Ahmad et al.
func weirdness(_ context.Context, m *Model, set *extract.Set) ([]float64, error) {
	words, byForm := set.Text.Words()
	counts := make([]float64, len(words))
	for _, token := range set.Text.Tokens {
		counts[byForm[token.Form]]++
	}
	scale := ratio(float64(totalCount(m.Reference)), len(set.Text.Tokens))
	return each(set, func(i int, c *extract.Candidate) float64 {
		sum := 0.0
		for _, token := range set.Tokens(i) {
			w := byForm[token.Form]
			sum += exact.Log2(scale * counts[w] / (float64(m.Reference[words[w]]) + 1))
		}
		return ratio(sum, c.Length)
	}), nil
}
