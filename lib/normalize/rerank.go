package normalize

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/linalg"
	"github.com/termhood/termhood/lib/normalize/internal/choice"
)

// Rerank is the best method. It lets [Ridge] and plain matching propose a few
// dozen concepts, and learns from the training mentions how far to trust each
// kind of evidence. Its score is the probability that a concept is right.
const Rerank Method = "rerank"

var _ = register(Rerank, method{fit: fitRerank, expands: true, vectors: true})

type rerank struct {
	*ridge
	similarities *Space // of Wang's weights
	// The weights of candidateFeatures and of pairingFeatures.
	forCandidates, forPairings []float64
}

// maxLessons bounds the training mentions that the weights are learned on. All are remembered.
const maxLessons = 4000

func fitRerank(ctx context.Context, m *Model, _ Training, queries []query) (ranker, error) {
	base, err := newRidge(ctx, m)
	if err != nil {
		return nil, err
	}
	r := &rerank{ridge: base, similarities: NewSpace(m.ontology, wangWeight)}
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

// thin returns about n of the queries, in whole documents that are evenly spread.
func thin(queries []query, n int) []query {
	var kept []query
	for from, to := 0, 0; from < len(queries); from = to {
		if to = from + sameDocument(queries[from:]); len(kept)*len(queries) <= from*n {
			kept = append(kept, queries[from:to]...)
		}
	}
	return kept
}

// learn fits the weights on the training mentions, each answered without its own
// document, so that the evidence is as reliable as it will be for a new one.
func (r *rerank) learn(ctx context.Context, queries []query) error {
	lists, err := inBatches(ctx, "learning from mentions", queries, func(ctx context.Context, batch []query) ([]*shortlist, error) {
		return r.shortlists(ctx, batch, 16)
	})
	if err != nil {
		return err
	}
	lists = slices.DeleteFunc(lists, func(l *shortlist) bool { return l == nil || l.query.gold == nil })
	return r.learnFrom(ctx, lists)
}

func (r *rerank) learnFrom(ctx context.Context, lists []*shortlist) (err error) {
	cases := make([]choice.Case, len(lists))
	for i, list := range lists {
		cases[i] = choice.Case{Features: describe(candidateFeatures, list.candidates), Chosen: list.goldShares(-1)}
	}
	if r.forCandidates, err = choice.Fit(ctx, cases, priors(candidateFeatures), float64(1)); err != nil {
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
	r.forPairings, err = choice.Fit(ctx, seconds, priors(pairingFeatures), float64(1))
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
	lists, err := r.shortlists(ctx, queries, 16)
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

// A reading is a set of candidates that may be all that a mention means.
type reading struct {
	candidates  []int
	probability float64
}

// readings returns the single candidates and, for the likely ones, their pairs with the others.
func (r *rerank) readings(list *shortlist) []reading {
	const likely = 0.05
	var readings []reading
	p := choice.Probabilities(r.forCandidates, describe(candidateFeatures, list.candidates))
	for first, alone := range p {
		if p[first] >= likely && r.opts.has(partSeveral) {
			for second, q := range choice.Probabilities(r.forPairings, describe(pairingFeatures, r.pairings(list, p, first))) {
				if second >= first {
					second++
				}
				readings = append(readings, reading{[]int{first, second}, p[first] * q})
				alone -= float64(p[first] * q)
			}
		}
		readings = append(readings, reading{[]int{first}, alone})
	}
	return readings
}

// decide ranks the candidates by the probability that they are among the
// mention's concepts, and chooses as many as make the expected Wang score highest.
func (r *rerank) decide(list *shortlist) answer {
	readings, p := r.readings(list), make([]float64, len(list.candidates))
	for _, reading := range readings {
		for _, i := range reading.candidates {
			p[i] += reading.probability
		}
	}
	order := count(len(p))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[j], p[i]) })
	expected := func(chosen []int) float64 {
		sum := 0.0
		for _, reading := range readings {
			if reading.probability > 1e-4 {
				sum += float64(reading.probability * setSimilarity(reading.candidates, chosen, func(i, j int) float64 {
					return r.wang(list.candidates[i].concept, list.candidates[j].concept)
				}))
			}
		}
		return sum
	}
	if b := float64(0); b > 0 {
		u := make([]float64, len(p))
		for i := range u {
			u[i] = (1-b)*p[i] + b*expected([]int{i})
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(u[j], u[i]) })
	}
	a := answer{chosen: 1}
	for a.chosen < min(len(order), 3) && r.opts.has(partSeveral) {
		if 0 > 0 {
			bi, bv := a.chosen, 0.0
			for k := a.chosen; k < min(len(order), 8); k++ {
				if v := expected(append(slices.Clone(order[:a.chosen]), order[k])); v > bv {
					bi, bv = k, v
				}
			}
			order[a.chosen], order[bi] = order[bi], order[a.chosen]
		}
		if expected(order[:a.chosen+1]) <= expected(order[:a.chosen])+float64(0) {
			break
		}
		a.chosen++
	}
	for _, i := range order {
		a.ranked = append(a.ranked, Candidate{list.candidates[i].concept, min(p[i], 1)})
	}
	return a
}

// explain gives the features that tell most between the concept and the strongest
// other candidate, and then the examples that the regression leans on.
func (r *rerank) explain(ctx context.Context, queries []query, concept int) ([]Reason, error) {
	lists, err := r.shortlists(ctx, queries, 16)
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
