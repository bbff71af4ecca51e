package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/link/internal/choice"
	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/words"
)

// Rerank is the best method. It lets [Ridge] and plain matching propose a few
// dozen concepts, and learns from the training mentions how far to trust each
// kind of evidence. Its score is the probability that a concept is right.
const Rerank Method = "rerank"

var _ = methods.Define(string(Rerank), method{fit: fitRerank, expands: true, vectors: true, names: true})

type rerank struct {
	*ridge
	similarities *Space // of Wang's weights
	// The weights of candidateFeatures and of pairingFeatures.
	forCandidates, forPairings []float64

	roots                         [][]string       // of each entry's stems
	weighted                      [][]float64      // the idf of each
	byRoots                       map[string][]int // entries, by the words.Bag of their roots
	namesOf, mentionsOf           [][]citation     // by concept
	mentionsByKey, mentionsByHead map[string][]citation
}

// A citation is one use of one entry.
type citation struct {
	entry int
	use
}

const (
	// maxLessons bounds the training mentions that the weights are learned on. All are remembered.
	maxLessons = 4000
	// How hard the weights are held to their priors.
	candidatePenalty, pairingPenalty = 5, 2
)

func fitRerank(ctx context.Context, m *Model, _ Training, queries []query) (ranker, error) {
	base, err := newRidge(ctx, m)
	if err != nil {
		return nil, err
	}
	r := &rerank{ridge: base, similarities: NewSpace(m.ontology, contes.WangDecay)}
	if err := r.indexEntries(ctx); err != nil {
		return nil, err
	}
	n := len(candidateFeatures)
	switch len(m.weights) {
	case 0:
		err = r.learn(ctx, thin(queries, maxLessons))
		m.weights = slices.Concat(r.forCandidates, r.forPairings)
	case n + len(pairingFeatures):
		r.forCandidates, r.forPairings = m.weights[:n], m.weights[n:]
	default:
		err = fault.Inputf("the model has %d weights, and the method rerank %d", len(m.weights), n+len(pairingFeatures))
	}
	return r, err
}

func (r *rerank) indexEntries(ctx context.Context) error {
	r.byRoots, r.mentionsByKey, r.mentionsByHead = map[string][]int{}, map[string][]citation{}, map[string][]citation{}
	r.namesOf, r.mentionsOf = make([][]citation, r.ontology.Len()), make([][]citation, r.ontology.Len())
	r.roots, r.weighted = make([][]string, len(r.entries)), make([][]float64, len(r.entries))
	for e := 0; e < len(r.entries) && ctx.Err() == nil; e++ {
		entry := &r.entries[e]
		r.roots[e], r.weighted[e] = words.Roots(entry.stems), make([]float64, len(entry.stems))
		for k, stem := range entry.stems {
			r.weighted[e][k] = r.idf(stem)
		}
		roots := words.Bag(r.roots[e])
		r.byRoots[roots] = append(r.byRoots[roots], e)
		for _, u := range entry.uses {
			cited, byConcept := citation{e, u}, r.namesOf
			if u.group != 0 {
				key := words.Bag(entry.stems)
				r.mentionsByKey[key], r.mentionsByHead[entry.head] = append(r.mentionsByKey[key], cited), append(r.mentionsByHead[entry.head], cited)
				byConcept = r.mentionsOf
			}
			for _, c := range u.concepts {
				byConcept[c] = append(byConcept[c], cited)
			}
		}
	}
	return ctx.Err()
}

func (r *rerank) idf(stem string) float64 { return ngram.IDF(r.stemCount[stem], len(r.entries)) }

// thin returns about n of the queries, in whole documents that are evenly spread.
func thin(queries []query, n int) []query {
	var kept []query
	for from := 0; from < len(queries); {
		to := from + sameDocument(queries[from:])
		if len(kept)*len(queries) <= from*n {
			kept = append(kept, queries[from:to]...)
		}
		from = to
	}
	return kept
}

// learn fits the weights on the training mentions, each answered without its own
// document, so that the evidence is as reliable as it will be for a new one.
func (r *rerank) learn(ctx context.Context, queries []query) error {
	lists, err := inBatches(ctx, "learning from mentions", queries, func(ctx context.Context, batch []query) ([]*shortlist, error) {
		return r.shortlists(ctx, batch, 1)
	})
	if err != nil {
		return err
	}
	lists = slices.DeleteFunc(lists, func(l *shortlist) bool { return l == nil || l.query.gold == nil })
	cases := make([]choice.Case, len(lists))
	for i, list := range lists {
		cases[i] = choice.Case{Features: describe(candidateFeatures, list.candidates), Chosen: list.goldShares(-1)}
	}
	if r.forCandidates, err = choice.Fit(ctx, cases, priors(candidateFeatures), candidatePenalty); err != nil {
		return err
	}
	var seconds []choice.Case
	for i, list := range lists {
		p := choice.Probabilities(r.forCandidates, cases[i].Features)
		for first, share := range cases[i].Chosen {
			if share > 0 {
				seconds = append(seconds, choice.Case{Features: describe(pairingFeatures, r.pairings(list, p, first)), Chosen: list.goldShares(first)})
			}
		}
	}
	r.forPairings, err = choice.Fit(ctx, seconds, priors(pairingFeatures), pairingPenalty)
	return err
}

// goldShares shares 1 among the gold candidates other than except, which gets no place.
func (l *shortlist) goldShares(except int) []float64 {
	var shares []float64
	n := 0.0
	for i, x := range l.candidates {
		if i != except {
			shares = append(shares, one(slices.Contains(l.query.gold, x.concept)))
			n += shares[len(shares)-1]
		}
	}
	linalg.Scale(ratio(1, n), shares)
	return shares
}

func (r *rerank) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	lists, err := r.shortlists(ctx, queries, top)
	if err != nil {
		return nil, err
	}
	answers := make([]answer, len(lists))
	for i, list := range lists {
		if list != nil {
			answers[i] = r.decide(list)
		}
	}
	return answers, nil
}

// explain gives the features that tell most between the concept and the strongest
// other candidate, and then the examples that the regression leans on.
func (r *rerank) explain(ctx context.Context, queries []query, concept int) ([]Reason, error) {
	lists, err := r.shortlists(ctx, queries, 1)
	if err != nil || lists[0] == nil {
		return nil, err
	}
	var reasons []Reason
	candidates := lists[0].candidates
	if at := slices.IndexFunc(candidates, func(x evidence) bool { return x.concept == concept }); at >= 0 {
		features, rival := describe(candidateFeatures, candidates), make([]float64, len(candidateFeatures))
		for _, other := range best(choice.Probabilities(r.forCandidates, features), slices.Delete(count(len(candidates)), at, at+1), 1) {
			rival = features.Row(other.Concept)
		}
		for j, value := range features.Row(at) {
			if weight := r.forCandidates[j] * (value - rival[j]); weight != 0 {
				reasons = append(reasons, Reason{Kind: "feature", Text: candidateFeatures[j].name, Value: value, Weight: weight})
			}
		}
		slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	}
	examples, err := r.ridge.explain(ctx, queries, concept)
	return append(reasons, examples...), err
}
