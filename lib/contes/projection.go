package contes

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// cutoff is the share of the largest singular value of the centred term vectors
// below which one counts as 0. Word vectors hold only seven digits.
const cutoff = 1e-6

// A Projection is an affine map from term vectors to the concept space.
type Projection struct {
	centre []float64      // the mean of the training terms
	b      *linalg.Matrix // Bᵀ: a row for each axis, whose last column is the intercept
}

// Fit solves Equation 5, Y = X·B + U, by least squares with an intercept. Row i of X
// is terms' row i, and row i of Y is vectorOf(concepts[i]), a point in a space with the
// given number of axes. Where the terms are too few to fix B, the result is the shortest
// solution. A ridge above the paper's 0 also penalises its length.
//
// It panics if there is not one concept for each term, and fails only if ctx ends.
func Fit(ctx context.Context, terms mat.Matrix, concepts []int, vectorOf func(concept int) Vector, axes int, ridge float64) (*Projection, error) {
	x := linalg.FromGonum(terms)
	if x.Rows != len(concepts) {
		panic(mat.ErrShape)
	}
	centre := x.Centre()
	inverse, err := inverseGram(ctx, x, ridge)
	if err != nil {
		return nil, err
	}

	// Bᵀ = Yᵀ·X·(XᵀX)⁺. Adding up each concept's terms first keeps Y small. Since X is
	// centred, the intercept is the mean of Y, for which each concept has its share of the terms.
	distinct := slices.Compact(slices.Sorted(slices.Values(concepts)))
	sums, weights := linalg.New(len(distinct), x.Cols), linalg.New(len(distinct), x.Cols+1)
	for i, concept := range concepts {
		k, _ := slices.BinarySearch(distinct, concept)
		linalg.Axpy(1, x.Row(i), sums.Row(k))
		weights.Row(k)[x.Cols] += 1 / float64(x.Rows)
	}
	solved := linalg.Mul(sums, inverse)

	// Y is sparse, so it is multiplied one coordinate at a time.
	b := linalg.New(axes, x.Cols+1)
	for k, concept := range distinct {
		copy(weights.Row(k), solved.Row(k))
		for _, y := range vectorOf(concept) {
			linalg.Axpy(y.Value, weights.Row(k), b.Row(y.Axis))
		}
	}
	return &Projection{centre, b}, nil
}

// Apply is Equation 6. It carries each row of terms into the concept space, and
// returns the points as rows. It panics if the terms have another length than in training.
func (p *Projection) Apply(terms mat.Matrix) *mat.Dense {
	rows, cols := terms.Dims()
	if cols != len(p.centre) {
		panic(mat.ErrShape)
	}
	x := linalg.New(rows, cols+1)
	for i := range rows {
		linalg.Axpy(-1, p.centre, mat.Row(x.Row(i)[:cols], i, terms))
		x.Set(i, cols, 1)
	}
	return linalg.MulT(x, p.b).Gonum()
}

// Matrix returns a copy of B, which has a row for each dimension of a term
// vector and a column for each axis of the concept space.
func (p *Projection) Matrix() *mat.Dense {
	return mat.DenseCopyOf(p.b.Gonum().Slice(0, p.b.Rows, 0, len(p.centre)).T())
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
