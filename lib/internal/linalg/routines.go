package linalg

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Dot returns the inner product of x and y.
func Dot(x, y []float64) float64 { return floats.Dot(x, y) }

// Norm returns the Euclidean length of x.
func Norm(x []float64) float64 { return math.Sqrt(Dot(x, x)) }

// Axpy adds a·x to y.
func Axpy(a float64, x, y []float64) { floats.AddScaled(y, a, x) }

// Scale multiplies x by a.
func Scale(a float64, x []float64) { floats.Scale(a, x) }

func (m *Matrix) dense() *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }

// Mul returns a·b.
func Mul(a, b *Matrix) *Matrix {
	mustEqual(a.Cols, b.Rows)
	c := New(a.Rows, b.Cols)
	if len(c.Data) > 0 && a.Cols > 0 {
		c.dense().Mul(a.dense(), b.dense())
	}
	return c
}

// MulT returns a·bᵀ: the inner products of a's rows with b's rows.
func MulT(a, b *Matrix) *Matrix { return Mul(a, b.T()) }

// TMul returns aᵀ·b.
func TMul(a, b *Matrix) *Matrix { return Mul(a.T(), b) }

// SymEigen returns the eigenvalues of the symmetric matrix a, largest first,
// and their unit eigenvectors as the ROWS of vectors. It leaves a unchanged.
func SymEigen(ctx context.Context, a *Matrix) (values []float64, vectors *Matrix, err error) {
	var e mat.EigenSym
	if !e.Factorize(mat.NewSymDense(a.Rows, a.Data), true) {
		return nil, nil, errors.New("the eigenvalues did not converge")
	}
	v := New(a.Rows, a.Rows)
	e.VectorsTo(v.dense())
	values = e.Values(nil)
	floats.Reverse(values)
	for i := range v.Rows {
		floats.Reverse(v.Row(i))
	}
	return values, v.T(), ctx.Err()
}

// PseudoInverse returns the Moore-Penrose inverse of a, and a's rank. Singular
// values of at most cutoff times the largest count as zero. Its product with b
// is the shortest x that minimises |a·x - b|.
func PseudoInverse(ctx context.Context, a *Matrix, cutoff float64) (inverse *Matrix, rank int, err error) {
	var svd mat.SVD
	if !svd.Factorize(a.dense(), mat.SVDThin) {
		return nil, 0, errors.New("the singular values did not converge")
	}
	inverse = New(a.Cols, a.Rows)
	if rank = svd.Rank(cutoff); rank > 0 {
		svd.SolveTo(inverse.dense(), Identity(a.Rows).dense(), rank)
	}
	return inverse, rank, ctx.Err()
}

// ErrNotPositive is Cholesky's error for a matrix that is not positive definite.
var ErrNotPositive = errors.New("the matrix is not positive definite")

// A Factor is the Cholesky factor of a matrix.
type Factor struct{ c mat.Cholesky }

// Cholesky factors the symmetric positive definite matrix a, which it OVERWRITES.
func Cholesky(ctx context.Context, a *Matrix) (*Factor, error) {
	var f Factor
	if !f.c.Factorize(mat.NewSymDense(a.Rows, a.Data)) {
		return nil, ErrNotPositive
	}
	return &f, ctx.Err()
}

// Solve returns the x with a·x = b, where a is the matrix that was factored.
func (f *Factor) Solve(ctx context.Context, b *Matrix) (*Matrix, error) {
	x := New(b.Rows, b.Cols)
	return x, errors.Join(f.c.SolveTo(x.dense(), b.dense()), ctx.Err())
}
