package link

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
)

const (
	// Baseline is the paper's baseline: every mention gets the root.
	Baseline Method = "baseline"
	// Exact gives a mention the concept of a label, synonym or training mention with the same words.
	Exact Method = "exact"
	// TFIDF gives a mention the concept of the label, synonym or training
	// mention that is nearest by tf-idf of character 3- to 5-grams.
	TFIDF Method = "tfidf"
)

var (
	_ = methods.Define(string(Baseline), method{fit: fitBaseline})
	_ = methods.Define(string(Exact), method{fit: fitExact})
	_ = methods.Define(string(TFIDF), method{fit: fitTFIDF})
)

type baseline struct{ root int }

func fitBaseline(_ context.Context, m *Model, _ Training, _ []query) (ranker, error) {
	return baseline{m.Top()}, nil
}

func (r baseline) rank(_ context.Context, queries []query, _ int) ([]answer, error) {
	return slices.Repeat([]answer{{ranked: []Candidate{{Concept: r.root}}}}, len(queries)), nil
}

func (baseline) explain(context.Context, []query, int) ([]Reason, error) {
	return []Reason{{Kind: "prior", Text: "every mention gets the root"}}, nil
}

// A lookup gives a mention the concepts of the most similar examples.
type lookup struct {
	// spellings holds the examples, grouped by their words.
	spellings [][]example
	// search sets the similarity of some words to each spelling.
	search func(words []string, similarities []float64)
}

func spell(m *Model) (spellings [][]example, words [][]string) {
	examples := append(m.names(), m.examples...)
	key := func(i int) string { return strings.Join(corpus.AllWords(examples[i].Text), " ") }
	for _, members := range groupBy(len(examples), key) {
		spelling := make([]example, len(members))
		for k, i := range members {
			spelling[k] = examples[i]
		}
		spellings, words = append(spellings, spelling), append(words, corpus.AllWords(spelling[0].Text))
	}
	return spellings, words
}

func fitExact(_ context.Context, m *Model, _ Training, _ []query) (ranker, error) {
	spellings, words := spell(m)
	index := map[string]int{}
	for i, w := range words {
		index[strings.Join(w, " ")] = i
	}
	return &lookup{spellings, func(words []string, similarities []float64) {
		clear(similarities)
		if i, ok := index[strings.Join(words, " ")]; ok && len(words) > 0 {
			similarities[i] = 1
		}
	}}, nil
}

func fitTFIDF(ctx context.Context, m *Model, _ Training, _ []query) (ranker, error) {
	spellings, words := spell(m)
	index, err := ngram.New(ctx, words)
	return &lookup{spellings, index.Search}, err
}

func (r *lookup) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	answers := make([]answer, len(queries))
	similarities, all := make([]float64, len(r.spellings)), count(len(r.spellings))
	for i := 0; i < len(queries) && ctx.Err() == nil; i++ {
		r.search(corpus.AllWords(queries[i].text), similarities)
		// A concept may have many spellings, so look further until there are enough concepts.
		for n := top; ; n *= 4 {
			nearest := best(similarities, all, n)
			answers[i] = answer{ranked: r.concepts(nearest, top)}
			if len(answers[i].ranked) >= top || len(nearest) < n || nearest[n-1].Score == 0 {
				break
			}
		}
	}
	return answers, ctx.Err()
}

// concepts returns the first top concepts of the nearest spellings; within a
// spelling, the concept that it names most often comes first.
func (r *lookup) concepts(nearest []Candidate, top int) []Candidate {
	var ranked []Candidate
	listed := map[int]bool{}
	for _, s := range nearest {
		votes := map[int]int{}
		var named []int
		for _, e := range r.spellings[s.Concept] {
			for _, c := range e.Concepts {
				if votes[c]++; !listed[c] {
					named, listed[c] = append(named, c), true
				}
			}
		}
		slices.SortStableFunc(named, func(a, b int) int { return votes[b] - votes[a] })
		for _, c := range named {
			if s.Score > 0 && len(ranked) < top {
				ranked = append(ranked, Candidate{c, min(s.Score, 1)})
			}
		}
	}
	return ranked
}

func (r *lookup) explain(_ context.Context, queries []query, concept int) ([]Reason, error) {
	similarities := make([]float64, len(r.spellings))
	r.search(corpus.AllWords(queries[0].text), similarities)
	var reasons []Reason
	for s, spelling := range r.spellings {
		for _, e := range spelling {
			if x := min(similarities[s], 1); slices.Contains(e.Concepts, concept) && x > 0 && (reasons == nil || x > reasons[0].Value) {
				reasons = []Reason{{Kind: kindOf(e.Group), Text: e.Text, Value: x, Weight: x}}
			}
		}
	}
	return reasons, nil
}

// kindOf names, for a [Reason], the examples of a group.
func kindOf(group int) string {
	if group == 0 {
		return "label"
	}
	return "mention"
}
