package rank

import "github.com/termhood/termhood/lib/internal/extract"

var _ = measures.Define("rake", definition{
	label:   "RAKE",
	formula: "Σ degree(w) / frequency(w) over the content words w of t: the mean number of them in the chunks that hold w",
	score:   statistic(rake),
})

// rake is the keyword score of Rose et al., with chunks as its phrases.
func rake(set *extract.Set) []float64 {
	words, byForm := set.Text.Words()
	content := func(tokens []extract.Token) (ids []int32) {
		for _, token := range tokens {
			if isContent(set.Text.Tags[token.Tag]) {
				ids = append(ids, byForm[token.Form])
			}
		}
		return ids
	}
	degree, frequency := make([]int, len(words)), make([]int, len(words))
	for _, o := range set.Occurrences {
		if o.Role == extract.Root {
			phrase := content(set.Text.Tokens[o.From:o.To])
			for _, w := range phrase {
				degree[w] += len(phrase)
				frequency[w]++
			}
		}
	}
	return each(set, func(i int, _ *extract.Candidate) (sum float64) {
		for _, w := range content(set.Tokens(i)) {
			sum += ratio(float64(degree[w]), frequency[w])
		}
		return sum
	})
}
