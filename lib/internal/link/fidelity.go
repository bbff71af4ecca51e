package link

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/ontology"
)

// Nearest returns a concept and then all the others, in order of their cosine with it.
func (s *Space) Nearest(concept int) []Candidate {
	nearest := []Candidate{{concept, s.Cosine(concept, concept)}}
	for c := range s.norms {
		if c != concept {
			nearest = append(nearest, Candidate{c, s.Cosine(concept, c)})
		}
	}
	slices.SortStableFunc(nearest[1:], func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return nearest
}

// Fidelity says how well a space's cosines keep the ontology's [Wang] similarities.
type Fidelity struct {
	// Correlation is Spearman's, between a concept's cosines and its similarities to all the others.
	Correlation float64
	// Neighbours is the share of a concept's ten nearest by cosine that are among its ten most similar, ties included.
	Neighbours float64
	// Distinct is the share of concepts that no other concept's vector points the same way as.
	Distinct float64
}

// Fidelity averages over a fixed draw of at most 500 concepts, so its time is linear in the ontology.
func (s *Space) Fidelity(ctx context.Context, o *ontology.Ontology) (Fidelity, error) {
	const sample, neighbours, same = 500, 10, 1e-9
	weights := NewSpace(o, contes.WangDecay)
	var correlations, shares, distinct []float64
	for _, c := range Shuffle(o.Len(), 0)[:min(sample, o.Len())] {
		if err := ctx.Err(); err != nil || o.Len() < 2 {
			return Fidelity{}, err
		}
		cosines := s.cosines(&linalg.Matrix{Rows: 1, Cols: s.Dim(), Data: s.Vector(c)}).Data
		similarities := make([]float64, o.Len())
		for other := range similarities {
			similarities[other] = contes.Wang(weights.sparse[c], weights.sparse[other])
		}
		cosines, similarities = slices.Delete(cosines, c, c+1), slices.Delete(similarities, c, c+1)
		nearest, wanted := best(cosines, count(len(cosines)), neighbours), best(similarities, count(len(cosines)), neighbours)
		kept := 0.0
		for _, near := range nearest {
			if similarities[near.Concept] >= wanted[len(wanted)-1].Score-same {
				kept++
			}
		}
		correlations = append(correlations, contes.Cosine(centredRanks(cosines, same), centredRanks(similarities, same)))
		shares, distinct = append(shares, kept/float64(len(nearest))), append(distinct, one(nearest[0].Score < 1-same))
	}
	return Fidelity{mean(correlations), mean(shares), mean(distinct)}, nil
}

// centredRanks returns each value's rank less the mean rank. Values within a tolerance share theirs.
func centredRanks(values []float64, tolerance float64) []float64 {
	order, ranks := count(len(values)), make([]float64, len(values))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && values[order[to]]-values[order[from]] <= tolerance {
			to++
		}
		for _, i := range order[from:to] {
			ranks[i] = float64(from+to-len(order)) / 2
		}
	}
	return ranks
}

// Shuffle returns the numbers below n in an order that depends on the seed alone.
func Shuffle(n int, seed uint64) []int {
	order, random := count(n), rand.NewPCG(seed, 0)
	for i := n - 1; i > 0; i-- {
		j := random.Uint64() % uint64(i+1)
		order[i], order[j] = order[j], order[i]
	}
	return order
}

// Plane returns the first two principal coordinates of some points, taken at
// length 1 so that distances on the plane follow their cosines.
func Plane(ctx context.Context, points [][]float64) ([][2]float64, error) {
	plane := make([][2]float64, len(points))
	if len(points) == 0 {
		return plane, nil
	}
	x := linalg.New(len(points), len(points[0]))
	for i, point := range points {
		copy(x.Row(i), point)
		unit(x.Row(i))
	}
	values, axes, err := linalg.SymEigen(ctx, centre(linalg.MulT(x, x)))
	if err != nil {
		return nil, err
	}
	for k := range min(2, len(values)) {
		axis, err := canonicalBasis(ctx, axes.Slice(k, k+1))
		if err != nil {
			return nil, err
		}
		for i := range plane {
			plane[i][k] = axis.Data[i] * math.Sqrt(max(values[k], 0))
		}
	}
	return plane, nil
}

func one(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
