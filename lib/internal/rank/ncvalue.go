package rank

import (
	"iter"

	"github.com/termhood/termhood/lib/internal/extract"
)

var _ = measures.Define("ncvalue", definition{
	label:   "NC-value",
	formula: "0.8 · C-value(t) + 0.2 · Σ f_t(w) · weight(w), over the nouns, adjectives and verbs w next to t; weight(w) is the share of the top 200 terms by C-value that w stands next to",
	score:   statistic(ncValues),
})

// contextTerms is how many of the best terms lend their context words a weight.
const contextTerms = 200

// ncValues is the NC-value of Frantzi et al., which adds to the C-value a
// reward for the words that the best terms have around them.
func ncValues(set *extract.Set) []float64 {
	ranking := newRanking(set, cValues(set), 0)
	top := ranking.Order[:min(contextTerms, len(ranking.Order))]
	contexts := map[int32]map[int32]bool{}
	for _, candidate := range top {
		contexts[candidate] = map[int32]bool{}
	}
	terms := map[int32]int{} // by context word
	for candidate, word := range neighbours(set) {
		if seen := contexts[candidate]; seen != nil && !seen[word] {
			seen[word] = true
			terms[word]++
		}
	}
	rewards := make([]float64, len(set.Candidates))
	for candidate, word := range neighbours(set) {
		rewards[candidate] += float64(terms[word])
	}
	return each(set, func(i int, _ *extract.Candidate) float64 {
		return float64(0.8*ranking.Scores[i]) + float64(0.2*ratio(rewards[i], len(top)))
	})
}

// neighbours yields a candidate with each noun, adjective or verb next to it.
func neighbours(set *extract.Set) iter.Seq2[int32, int32] {
	return func(yield func(candidate, word int32) bool) {
		text, rest := set.Text, set.Occurrences
		_, words := text.Words()
		for from, to := range text.Bounds() {
			for ; len(rest) > 0 && int(rest[0].From) < to; rest = rest[1:] {
				for _, at := range [...]int{int(rest[0].From) - 1, int(rest[0].To)} {
					if from <= at && at < to && isContent(text.Tags[text.Tokens[at].Tag]) && !yield(rest[0].Candidate, words[text.Tokens[at].Form]) {
						return
					}
				}
			}
		}
	}
}

func isContent(tag string) bool {
	class := extract.ClassOf(tag)
	return class == extract.Noun || class == extract.Adjective || class == extract.Verb || class == extract.Participle
}
