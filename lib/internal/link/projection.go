package link

import (
	"context"
	"slices"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// cutoff is the share of the largest singular value of the centred term vectors
// below which one counts as 0. Word vectors hold only seven digits.
const cutoff = 1e-6

// A projection is an affine map from term vectors to a concept space.
type projection struct {
	centre []float64      // the mean training term
	b      *linalg.Matrix // Bᵀ: a row for each axis, whose last column is the intercept
}

// fitProjection solves Equation 5, Y = X·B + U, by least squares with an
// intercept. Row i of x, which it overwrites, is a term and row i of Y the vector
// of concepts[i]. Where terms are too few to fix B, it is the shortest solution;
// a positive ridge also penalises its length.
func fitProjection(ctx context.Context, x *linalg.Matrix, concepts []int, space *Space, ridge float64) (*projection, error) {
	p := &projection{centre: centreRows(x)}
	inverse, err := inverseGram(ctx, x, ridge)
	if err != nil {
		return nil, err
	}
	// Bᵀ = Yᵀ·X·(XᵀX)⁺. Adding up each concept's terms first keeps Y small and sparse.
	distinct := slices.Compact(slices.Sorted(slices.Values(concepts)))
	sums, weights := linalg.New(len(distinct), x.Cols), linalg.New(len(distinct), x.Cols+1)
	for i, c := range concepts {
		k, _ := slices.BinarySearch(distinct, c)
		linalg.Axpy(1, x.Row(i), sums.Row(k))
		weights.Row(k)[x.Cols] += 1 / float64(x.Rows)
	}
	solved := linalg.Mul(sums, inverse)
	for k := range distinct {
		copy(weights.Row(k), solved.Row(k))
	}
	p.b = space.transposeTimes(distinct, weights)
	return p, nil
}

// apply is Equation 6: it carries each term vector into the concept space.
// A nil vector goes to the origin.
func (p *projection) apply(terms [][]float64) *linalg.Matrix {
	x := linalg.New(len(terms), p.b.Cols)
	for i, term := range terms {
		if term != nil {
			row := x.Row(i)
			row[copy(row, term)] = 1
			linalg.Axpy(-1, p.centre, row[:len(term)])
		}
	}
	return linalg.MulT(x, p.b)
}

// centreRows subtracts the mean row from each row, and returns it.
func centreRows(x *linalg.Matrix) []float64 {
	centre := make([]float64, x.Cols)
	for i := range x.Rows {
		linalg.Axpy(1, x.Row(i), centre)
	}
	linalg.Scale(ratio(1, float64(x.Rows)), centre)
	for i := range x.Rows {
		linalg.Axpy(-1, centre, x.Row(i))
	}
	return centre
}

// inverseGram returns the pseudo-inverse of XᵀX + ridge·I. The eigenvectors of
// XᵀX are X's right singular vectors, and its eigenvalues their values squared.
func inverseGram(ctx context.Context, x *linalg.Matrix, ridge float64) (*linalg.Matrix, error) {
	const band = 4096  // rows between looks at the context
	const tiny = 1e-24 // what centring leaves of terms that are all the same
	gram := linalg.New(x.Cols, x.Cols)
	for from := 0; from < x.Rows && ctx.Err() == nil; from += band {
		rows := x.Slice(from, min(from+band, x.Rows))
		linalg.Axpy(1, linalg.TMul(rows, rows).Data, gram.Data)
	}
	values, vectors, err := linalg.SymEigen(ctx, gram)
	if err != nil {
		return nil, err
	}
	scaled := linalg.New(x.Cols, x.Cols)
	for i, value := range values {
		if value > max(cutoff*cutoff*values[0], tiny) {
			linalg.Axpy(1/(value+ridge), vectors.Row(i), scaled.Row(i))
		}
	}
	return linalg.TMul(vectors, scaled), nil
}
