package link

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Candidate is a concept and how well it fits a mention: a probability for the
// method rerank, 1 for an exact match, a cosine for the others, and 0 for the root as a fallback.
type Candidate struct {
	Concept int
	Score   float64
}

// A Prediction is the concepts of one mention, best first.
type Prediction struct {
	Concepts []Candidate
	// Names holds, for each concept, its name that is nearest to the mention.
	Names []Name
	// Unknown is set if the model knows nothing of the mention.
	Unknown bool
}

// A query is a mention as a method sees it. Equal mentions of one document are one query.
type query struct {
	text     string
	document *document // nil if the method does not read it, or it has no text
	// In training, gold holds its concepts, and the examples of group are hidden from it.
	gold  []int
	group int
}

// A document is the context of some queries.
type document struct {
	stems func() map[string]bool // of its whole text
}

// sameDocument returns how many of the queries, from the first on, are each other's context.
func sameDocument(queries []query) int {
	n := 1
	for n < len(queries) && queries[0].document != nil && queries[n].document == queries[0].document {
		n++
	}
	return n
}

// An answer holds a query's candidates, best first, or none if nothing is known of it.
type answer struct {
	ranked []Candidate
	chosen []Candidate // those that the method stands for; nil for the first alone
}

// Predict gives each of the mentions its concepts, using all processors.
func (m *Model) Predict(ctx context.Context, mentions Mentions, opts PredictOptions) ([]Prediction, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	queries, of, err := m.prepare(ctx, mentions)
	if err != nil {
		return nil, err
	}
	distinct, err := inBatches(ctx, "normalizing", queries, func(ctx context.Context, batch []query) ([]Prediction, error) {
		answers, err := m.ranker.rank(ctx, batch, max(opts.Top, 1))
		predictions := make([]Prediction, len(answers))
		for i, a := range answers {
			predictions[i] = m.conclude(batch[i].text, a, opts)
		}
		return predictions, err
	})
	if err != nil {
		return nil, err
	}
	predictions := make([]Prediction, len(of))
	for i, q := range of {
		predictions[i] = distinct[q]
	}
	return predictions, nil
}

// conclude turns a method's answer for a phrase into its prediction.
func (m *Model) conclude(phrase string, a answer, opts PredictOptions) Prediction {
	var hits []Hit
	if methods.Get(string(m.opts.Method)).names {
		hits = m.dictionary().Resolve(m.dictionary().Lookup(phrase))
		a.honourNames(phrase, hits)
	}
	p := a.prediction(opts, m.Top())
	for _, c := range p.Concepts {
		p.Names = append(p.Names, m.matchedName(phrase, hits, c.Concept))
	}
	return p
}

func (a answer) prediction(opts PredictOptions, root int) Prediction {
	p := Prediction{Unknown: len(a.ranked) == 0}
	switch {
	case p.Unknown && !opts.Abstain:
		p.Concepts = []Candidate{{Concept: root}}
	case opts.Top > 0:
		p.Concepts = slices.Clone(a.ranked[:min(opts.Top, len(a.ranked))])
	case a.chosen != nil:
		p.Concepts = slices.Clone(a.chosen)
	case !p.Unknown:
		p.Concepts = []Candidate{a.ranked[0]}
	}
	for i, c := range p.Concepts {
		if math.Abs(c.Score-1) < 1e-12 {
			p.Concepts[i].Score = 1 // Rounding can carry a cosine past 1.
		}
	}
	if opts.MinScore > 0 {
		p.Concepts = slices.DeleteFunc(p.Concepts, func(c Candidate) bool { return c.Score < opts.MinScore })
	}
	return p
}

const (
	// batchSize is about how many queries are answered together.
	batchSize = 64
	// maxContext is how many queries of a long document are each other's context.
	maxContext = 128
	// maxMention bounds the bytes of a mention, which is a phrase and not a text.
	maxMention = 10_000
)

// prepare returns the distinct queries, document by document, and which one each mention is.
func (m *Model) prepare(ctx context.Context, mentions Mentions) (queries []query, of []int, err error) {
	list := mentions.List
	of = make([]int, len(list))
	for _, members := range groupBy(len(list), func(i int) string { return list[i].Document }) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		first, seen := len(queries), map[string]int{}
		for _, i := range members {
			if len(list[i].Text) > maxMention {
				return nil, nil, fault.Inputf("mention %s of %s is longer than the limit of %d bytes", list[i].ID, list[i].Document, maxMention)
			}
			q, ok := seen[list[i].Text]
			if !ok {
				q, queries = len(queries), append(queries, query{text: list[i].Text})
				seen[list[i].Text] = q
			}
			of[i] = q
		}
		if text := mentions.Texts[list[members[0]].Document]; text != "" && methods.Get(string(m.opts.Method)).expands {
			m.situate(queries[first:], text)
		}
	}
	return queries, of, nil
}

// situate gives the queries of one document their context and expands their acronyms.
func (m *Model) situate(queries []query, text string) {
	var acronyms words.Acronyms
	if m.opts.has(partAcronyms) {
		written := make([]string, len(queries))
		for i, q := range queries {
			written[i] = q.text
		}
		acronyms = words.FindAcronyms(text, written)
	}
	stems := sync.OnceValue(func() map[string]bool { return stemSet(text) })
	for part := range slices.Chunk(queries, maxContext) {
		d := &document{stems}
		for i := range part {
			part[i].text, part[i].document = acronyms.Expand(part[i].text), d
		}
	}
}

func stemSet(text string) map[string]bool {
	stems := map[string]bool{}
	for _, word := range words.English.Split(text) {
		stems[word.Stem] = true
	}
	return stems
}

// inBatches does work on all the queries, side by side, and never parts a document's.
// A query's result must not depend on what other documents share its batch.
func inBatches[T any](ctx context.Context, label string, queries []query, work func(context.Context, []query) ([]T, error)) ([]T, error) {
	bar := progress.Start(ctx, label, int64(len(queries)))
	defer bar.Done()
	results := make([]T, len(queries))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for next := 0; next < len(queries) && groupCtx.Err() == nil; {
		from, to := next, next
		for to < len(queries) && to-from < batchSize {
			to += sameDocument(queries[to:])
		}
		next = to
		group.Go(fault.Guard(func() error {
			batch, err := work(groupCtx, queries[from:to])
			copy(results[from:], batch)
			bar.Add(int64(to - from))
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}

// best returns the n of some concepts that have the highest scores, best first.
// Of equal scores, the lower concept wins.
func best(scores []float64, among []int, n int) []Candidate {
	top := make([]Candidate, 0, min(n, len(among))+1)
	for _, c := range among {
		at := len(top)
		for at > 0 && (top[at-1].Score < scores[c] || top[at-1].Score == scores[c] && top[at-1].Concept > c) {
			at--
		}
		if at < n {
			top = slices.Insert(top, at, Candidate{c, scores[c]})
			top = top[:min(len(top), n)]
		}
	}
	return top
}

// A spatial ranker carries mentions into a concept space.
type spatial interface {
	project(ctx context.Context, queries []query) (*Space, [][]float64, error)
}

// Project returns the model's concept space and the point in it of each mention,
// or nil for one of which nothing is known. Only some methods have such a space.
func (m *Model) Project(ctx context.Context, mentions Mentions) (*Space, [][]float64, error) {
	p, ok := m.ranker.(spatial)
	if !ok {
		return nil, nil, fault.Inputf("the method %s has no concept space; try contes", m.opts.Method)
	}
	queries, of, err := m.prepare(ctx, mentions)
	if err != nil {
		return nil, nil, err
	}
	space, distinct, err := p.project(ctx, queries)
	if err != nil {
		return nil, nil, err
	}
	points := make([][]float64, len(of))
	for i, q := range of {
		points[i] = distinct[q]
	}
	return space, points, nil
}

// A Reason is one thing that speaks for or against a concept.
type Reason struct {
	// Kind is "word", "label", "mention", "feature" or "prior".
	Kind string
	// Text is the word, the label or training mention, or the feature's name.
	Text string
	// Value is a word's length, an example's similarity to the mention, or the feature's value.
	Value float64
	// Weight is how much it adds to the concept's score; for a feature, to its
	// log-odds against the strongest other candidate.
	Weight float64
}

// Explain says what speaks for a concept as the answer to the first of the
// mentions. The others matter only as its context.
func (m *Model) Explain(ctx context.Context, mentions Mentions, concept int) ([]Reason, error) {
	queries, _, err := m.prepare(ctx, mentions)
	if err != nil || len(queries) == 0 {
		return nil, err
	}
	return m.ranker.explain(ctx, queries[:sameDocument(queries)], concept)
}
