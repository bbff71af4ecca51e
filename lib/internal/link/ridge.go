package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
)

// Ridge is CONTES with a kernel in place of the term vector: it regresses concept
// vectors on the likeness of phrases, by their characters and by any word
// vectors, as wholes and in their heads, and takes the nearest concept by cosine.
const Ridge Method = "ridge"

var _ = methods.Define(string(Ridge), method{expands: true, vectors: true, names: true,
	fit: func(ctx context.Context, m *Model, _ Training, _ []query) (ranker, error) { return newRidge(ctx, m) },
})

// ancestorWeight is the decay of the concept vectors: a near ancestor says more than the root.
const ancestorWeight = 0.8

type ridge struct {
	*memory
	space *Space
}

func newRidge(ctx context.Context, m *Model) (*ridge, error) {
	mem, err := newMemory(ctx, m)
	if err != nil {
		return nil, err
	}
	decay := ancestorWeight
	if !m.opts.has(partAncestors) {
		decay = 0
	}
	return &ridge{mem, NewSpace(m.ontology, decay)}, nil
}

// An estimate is where the regression puts a query in the concept space.
type estimate struct {
	neighbours []neighbour
	nearest    []Candidate // by cosine
}

// estimate finds the top concepts nearest to a query, and leaves the searcher on the
// query and its point. It returns nil if nothing is known of the query.
func (r *ridge) estimate(ctx context.Context, s *searcher, q *query, top int) (*estimate, error) {
	if !s.aim(q) || !s.search() {
		return nil, ctx.Err()
	}
	neighbours, err := s.regress(ctx)
	if len(neighbours) == 0 {
		return nil, err
	}
	r.place(s, neighbours)
	return &estimate{neighbours, r.nearestConcepts(s, top)}, nil
}

// place sets the searcher's point to the direction of the neighbours' weighted concepts.
func (r *ridge) place(s *searcher, neighbours []neighbour) {
	s.point.Clear()
	s.eachVote(neighbours, func(u use, weight float64) {
		for _, c := range u.concepts {
			r.addUnit(s.point, c, weight/float64(len(u.concepts)))
		}
	})
	s.length = scaleToUnit(s.point)
}

// addUnit adds weight times a concept's unit vector to a point.
func (r *ridge) addUnit(point *ngram.Tally, concept int, weight float64) {
	weight /= r.space.norms[concept]
	for _, x := range r.space.sparse[concept] {
		point.Add(x.Axis, float64(weight*x.Value))
	}
}

// scaleToUnit scales a point to length 1, and returns the length that it had.
func scaleToUnit(point *ngram.Tally) float64 {
	squares := 0.0
	for _, axis := range point.Keys {
		squares += float64(point.Values[axis] * point.Values[axis])
	}
	for _, axis := range point.Keys {
		point.Values[axis] = ratio(point.Values[axis], math.Sqrt(squares))
	}
	return math.Sqrt(squares)
}

// cosine returns the cosine of a concept and a point of length 1.
func (r *ridge) cosine(point *ngram.Tally, concept int) float64 {
	return project(r.space.sparse[concept], point.Values) / r.space.norms[concept]
}

// nearestConcepts returns the top concepts by their cosine with the searcher's point. A concept on whose
// own axis the point is 0 is only as near as its parents bring it, so the search goes through
// the point's axes, and then through the children of the best of those.
func (r *ridge) nearestConcepts(s *searcher, top int) []Candidate {
	const mostChildren = 64
	s.cosines.Clear()
	consider := func(concepts []int) {
		for _, c := range concepts {
			if !s.cosines.Has(c) && r.allows(c) {
				s.cosines.Add(c, r.cosine(s.point, c))
			}
		}
	}
	consider(s.point.Keys)
	for _, c := range s.cosines.Best(max(top, proposed)) {
		children := r.ontology.Children(c)
		consider(children[:min(len(children), mostChildren)])
	}
	if len(s.cosines.Keys) < top {
		consider(r.allowed[:min(len(r.allowed), top)])
	}
	return best(s.cosines.Values, s.cosines.Best(top), top)
}

func (r *ridge) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	s, release := r.borrowSearcher()
	defer release()
	answers := make([]answer, len(queries))
	for i := range queries {
		e, err := r.estimate(ctx, s, &queries[i], top)
		if err != nil {
			return nil, err
		}
		if e != nil {
			answers[i] = answer{ranked: e.nearest}
		}
	}
	return answers, nil
}

func (r *ridge) project(ctx context.Context, queries []query) (*Space, [][]float64, error) {
	s, release := r.borrowSearcher()
	defer release()
	points := make([][]float64, len(queries))
	for i := range queries {
		e, err := r.estimate(ctx, s, &queries[i], 1)
		if err != nil {
			return nil, nil, err
		}
		if e != nil {
			points[i] = slices.Clone(s.point.Values)
		}
	}
	return r.space, points, nil
}

// explain splits the cosine among the neighbours, the weightiest first.
func (r *ridge) explain(ctx context.Context, queries []query, concept int) ([]Reason, error) {
	s, release := r.borrowSearcher()
	defer release()
	e, err := r.estimate(ctx, s, &queries[0], 1)
	if e == nil {
		return nil, err
	}
	var reasons []Reason
	for i, n := range e.neighbours {
		reason := Reason{Kind: kindOf(s.entries[n.entry].uses[0].group != 0), Text: s.entries[n.entry].text, Value: s.kernels.Values[n.entry]}
		s.eachVote(e.neighbours[i:i+1], func(u use, weight float64) {
			for _, c := range u.concepts {
				reason.Weight += ratio(weight*r.space.Cosine(c, concept), float64(len(u.concepts))*s.length)
			}
		})
		reasons = append(reasons, reason)
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Weight, a.Weight) })
	return reasons, nil
}
