package link

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
	"github.com/termhood/termhood/lib/internal/words"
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
	_ = methods.Define(string(Exact), method{fit: fitExact, names: true})
	_ = methods.Define(string(TFIDF), method{fit: fitTFIDF, names: true})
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

// A lookup gives a mention the concepts of the most similar names.
type lookup struct {
	// search returns the names like a text, in groups of equal similarity, the most similar
	// first. It returns at least n groups, if there are as many.
	search func(text string, n int) []similarNames
}

type similarNames struct {
	names      []Name
	similarity float64
}

func fitExact(_ context.Context, m *Model, _ Training, _ []query) (ranker, error) {
	return &lookup{func(text string, _ int) []similarNames {
		same := similarNames{similarity: 1}
		for _, hit := range m.dictionary().Resolve(m.dictionary().Lookup(text)) {
			same.names = append(same.names, hit.Name)
		}
		return []similarNames{same}
	}}, nil
}

func fitTFIDF(ctx context.Context, m *Model, _ Training, _ []query) (ranker, error) {
	forms := func(text string) []string { return words.Runs(words.Plain(text)) }
	names := m.dictionary().names
	spellings := groupBy(len(names), func(i int) string { return strings.Join(forms(names[i].Text), " ") })
	texts := make([][]string, len(spellings))
	for s, members := range spellings {
		texts[s] = forms(names[members[0]].Text)
	}
	index, err := ngram.New(ctx, texts)
	if err != nil {
		return nil, err
	}

	type scratch struct {
		probe   *ngram.Probe
		cosines []float64
	}
	pool, all := sync.Pool{New: func() any { return &scratch{index.Probe(), make([]float64, index.Len())} }}, count(min(index.Len(), fewEntries))
	return &lookup{func(text string, n int) []similarNames {
		s := pool.Get().(*scratch)
		defer pool.Put(s)
		s.probe.Set(forms(text))
		near := all
		if index.Len() > fewEntries {
			near = s.probe.Near(max(n, searchWidth))
		}
		for _, spelling := range near {
			s.cosines[spelling] = s.probe.Cosine(spelling)
		}

		var found []similarNames
		for _, spelling := range best(s.cosines, near, n) {
			group := similarNames{similarity: spelling.Score}
			for _, i := range spellings[spelling.Concept] {
				if !m.dictionary().IsSymbol(names[i].Text) || words.MayHoldSymbol(text, names[i].Text) {
					group.names = append(group.names, names[i])
				}
			}
			found = append(found, group)
		}
		return found
	}}, nil
}

func (r *lookup) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	answers := make([]answer, len(queries))
	for i := 0; i < len(queries) && ctx.Err() == nil; i++ {
		// A concept may have many spellings, so look further until there are enough concepts.
		for n := top; ; n *= 4 {
			nearest := r.search(queries[i].text, n)
			answers[i] = answer{ranked: conceptsOf(nearest, top)}
			if len(answers[i].ranked) >= top || len(nearest) < n || nearest[n-1].similarity == 0 {
				break
			}
		}
	}
	return answers, ctx.Err()
}

// conceptsOf returns the first top concepts of some groups of names. Within a
// group, the concept that it names most often comes first.
func conceptsOf(nearest []similarNames, top int) []Candidate {
	var ranked []Candidate
	listed := map[int]bool{}
	for _, group := range nearest {
		votes := map[int]int{}
		var named []int
		for _, name := range group.names {
			if votes[name.Concept]++; !listed[name.Concept] {
				named, listed[name.Concept] = append(named, name.Concept), true
			}
		}
		slices.SortStableFunc(named, func(a, b int) int { return votes[b] - votes[a] })
		for _, c := range named {
			if group.similarity > 0 && len(ranked) < top {
				ranked = append(ranked, Candidate{c, group.similarity})
			}
		}
	}
	return ranked
}

func (r *lookup) explain(_ context.Context, queries []query, concept int) ([]Reason, error) {
	for _, group := range r.search(queries[0].text, fewEntries) {
		for _, name := range group.names {
			if x := min(group.similarity, 1); name.Concept == concept && x > 0 {
				return []Reason{{Kind: kindOf(name.Trained), Text: name.Text, Value: x, Weight: x}}, nil
			}
		}
	}
	return nil, nil
}

// kindOf names, for a [Reason], a training mention or else a name in the ontology.
func kindOf(trained bool) string {
	if trained {
		return "mention"
	}
	return "label"
}
