package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// Ridge is CONTES with a kernel in place of the term vector: it regresses concept
// vectors on the likeness of phrases, by their characters and by any word
// vectors, as wholes and in their heads, and takes the nearest concept by cosine.
const Ridge Method = "ridge"

var _ = methods.Define(string(Ridge), method{expands: true, vectors: true,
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
	neighbours     []neighbour
	point, cosines []float64 // by concept
}

// estimate leaves the searcher on the query. It returns nil if nothing is known of it.
func (r *ridge) estimate(ctx context.Context, s *searcher, q *query) (*estimate, error) {
	if !s.compare(q) {
		return nil, ctx.Err()
	}
	neighbours, err := s.regress(ctx)
	if len(neighbours) == 0 {
		return nil, err
	}
	point := linalg.New(1, r.space.Dim())
	s.eachVote(neighbours, func(u use, weight float64) {
		for _, c := range u.concepts {
			r.space.addTo(point.Data, c, weight/(float64(len(u.concepts))*r.space.norms[c]))
		}
	})
	return &estimate{neighbours, point.Data, r.space.cosines(point).Data}, nil
}

func (r *ridge) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	answers, s := make([]answer, len(queries)), r.searcher()
	for i := range queries {
		e, err := r.estimate(ctx, s, &queries[i])
		if err != nil {
			return nil, err
		}
		if e != nil {
			answers[i] = answer{ranked: best(e.cosines, r.allowed, top)}
		}
	}
	return answers, nil
}

func (r *ridge) project(ctx context.Context, queries []query) (*Space, [][]float64, error) {
	points, s := make([][]float64, len(queries)), r.searcher()
	for i := range queries {
		e, err := r.estimate(ctx, s, &queries[i])
		if err != nil {
			return nil, nil, err
		}
		if e != nil {
			points[i] = e.point
		}
	}
	return r.space, points, nil
}

// explain splits the cosine among the neighbours, the weightiest first.
func (r *ridge) explain(ctx context.Context, queries []query, concept int) ([]Reason, error) {
	s := r.searcher()
	e, err := r.estimate(ctx, s, &queries[0])
	if e == nil {
		return nil, err
	}
	var reasons []Reason
	length := linalg.Norm(e.point)
	for i, n := range e.neighbours {
		reason := Reason{Kind: kindOf(s.entries[n.entry].uses[0].group), Text: s.entries[n.entry].text, Value: s.kernel[n.entry]}
		s.eachVote(e.neighbours[i:i+1], func(u use, weight float64) {
			for _, c := range u.concepts {
				reason.Weight += ratio(weight*r.space.Cosine(c, concept), float64(len(u.concepts))*length)
			}
		})
		reasons = append(reasons, reason)
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Weight, a.Weight) })
	return reasons, nil
}
