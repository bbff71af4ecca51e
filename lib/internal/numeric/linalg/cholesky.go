package linalg

import (
	"context"
	"errors"
	"math"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// ErrNotPositive is Cholesky's error for a matrix that is not positive definite.
var ErrNotPositive = errors.New("the matrix is not positive definite")

// A Factor is the upper triangular U with a = UᵀU.
type Factor struct{ u *Matrix }

// Cholesky factors the symmetric positive definite matrix a. It reads the
// upper triangle, and overwrites the whole.
func Cholesky(ctx context.Context, a *Matrix) (*Factor, error) {
	mustEqual(a.Rows, a.Cols)
	u, n := a.view(), a.Rows
	err := eliminate(ctx, 0, n, func(k, end int) error {
		row := a.Row(k)
		if pivot := row[k]; pivot <= 0 || math.IsNaN(pivot) {
			return ErrNotPositive
		}
		Scale(1/math.Sqrt(row[k]), row[k:])
		for i := k + 1; i < end; i++ {
			simd.Axpy(-row[i], row[i:], a.Row(i)[i:])
		}
		return nil
	}, func(from, mid, to int) {
		done := u.block(from, mid, mid-from, n)
		u.block(mid, mid, to-mid, n).addProduct(-1, done.t().block(0, 0, to-mid, n), done, upper)
	})
	if err != nil {
		return nil, err
	}
	return &Factor{a}, nil
}

// eliminate orders the elimination of rows from to to-1 so that nearly all of
// it is matrix products. pivot finishes row k and takes it out of the rows
// before end; update takes rows from to mid-1 out of rows mid to to-1.
func eliminate(ctx context.Context, from, to int, pivot func(k, end int) error, update func(from, mid, to int)) error {
	const fewest, most = 8, 256 // rows in an update, which cannot be interrupted
	for to-from > fewest {
		mid := from + min(((to-from)/2+fewest-1)/fewest*fewest, most)
		if err := eliminate(ctx, from, mid, pivot, update); err != nil {
			return err
		}
		update(from, mid, to)
		from = mid
	}
	for k := from; k < to; k++ {
		if err := pivot(k, to); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Solve returns the x with a·x = b, where a is the matrix that was factored.
func (f *Factor) Solve(ctx context.Context, b *Matrix) (*Matrix, error) {
	mustEqual(f.u.Rows, b.Rows)
	if b.Cols < 8 {
		x := b.T()
		for i := range x.Rows {
			f.solveVector(x.Row(i))
		}
		return x.T(), ctx.Err()
	}
	x := b.Clone()
	if err := f.forward(ctx, x); err != nil {
		return nil, err
	}
	return x, f.backward(ctx, x)
}

func (f *Factor) solveVector(x []float64) {
	for k := range x {
		row := f.u.Row(k)
		x[k] /= row[k]
		simd.Axpy(-x[k], row[k+1:], x[k+1:])
	}
	for k := len(x) - 1; k >= 0; k-- {
		row := f.u.Row(k)
		x[k] = (x[k] - simd.Dot(row[k+1:], x[k+1:])) / row[k]
	}
}

// forward replaces x by U⁻ᵀx.
func (f *Factor) forward(ctx context.Context, x *Matrix) error {
	return eliminate(ctx, 0, x.Rows, func(k, end int) error {
		Scale(1/f.u.At(k, k), x.Row(k))
		for i := k + 1; i < end; i++ {
			simd.Axpy(-f.u.At(k, i), x.Row(k), x.Row(i))
		}
		return nil
	}, func(from, mid, to int) {
		x.Slice(mid, to).view().addProduct(-1, f.u.view().block(from, mid, mid-from, to-mid).t(), x.Slice(from, mid).view(), whole)
	})
}

// backward replaces x by U⁻¹x. It counts rows from the last.
func (f *Factor) backward(ctx context.Context, x *Matrix) error {
	n := x.Rows
	return eliminate(ctx, 0, n, func(k, end int) error {
		k = n - 1 - k
		Scale(1/f.u.At(k, k), x.Row(k))
		for i := n - end; i < k; i++ {
			simd.Axpy(-f.u.At(i, k), x.Row(k), x.Row(i))
		}
		return nil
	}, func(from, mid, to int) {
		x.Slice(n-to, n-mid).view().addProduct(-1, f.u.view().block(n-to, n-mid, to-mid, mid-from), x.Slice(n-mid, n-from).view(), whole)
	})
}
