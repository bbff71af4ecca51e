package linalg

import (
	"context"
	"math"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// panel is the number of reflections that are applied as one matrix product.
const panel = 32

// A reduction is Householder's reduction A = Q·T·Qᵀ of a symmetric matrix to a
// tridiagonal one (Golub and Van Loan, Matrix Computations, 8.3.1).
//
// It works from the last row up, on the strict lower triangle, so that every
// vector starts a cache line. Rows are padded with zeros to whole vectors.
type reduction struct {
	diagonal, beside []float64 // of T; beside[i] joins i and i+1
	// Row i of a ends as the vector v of the reflection I - tau[i]·v·vᵀ, which
	// acts on the coordinates before i.
	a   *Matrix
	tau []float64
}

func padded(n int) int { return (n + simd.Lanes - 1) &^ (simd.Lanes - 1) }

// newPadded returns a matrix whose rows start cache lines. The extra line
// keeps them from all falling into the same cache sets.
func newPadded(rows, cols int) *Matrix {
	cols = padded(cols) + 8
	return &Matrix{Rows: rows, Cols: cols, Data: simd.Aligned[float64](rows * cols)}
}

// reduce reduces scale times the matrix whose lower triangle a holds.
func reduce(ctx context.Context, a *Matrix, scale float64) (*reduction, error) {
	n := a.Rows
	r := &reduction{make([]float64, n), make([]float64, n), newPadded(n, n), make([]float64, n)}
	for i := range n {
		simd.Axpy(scale, a.Row(i)[:i], r.a.Row(i))
		r.diagonal[i] = float64(scale * a.At(i, i))
	}
	// A reflection takes v·wᵀ + w·vᵀ from the matrix. Until a panel of them is
	// applied, vw holds their vs and ws in turn, and wv the same the other way round.
	vw, wv := newPadded(2*panel, n), newPadded(2*panel, n)
	for top := n; top > 1; top -= panel {
		rest := max(top-panel, 1)
		for i := top - 1; i >= rest; i-- {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			r.reflect(i, vw, wv, 2*(top-1-i))
		}
		pending := 2 * (top - rest)
		r.a.view().block(0, 0, rest, rest).addProduct(-1, vw.view().block(0, 0, pending, rest).t(), wv.view().block(0, 0, pending, rest), lower)
		for i := range rest {
			clear(r.a.Row(i)[i:padded(i)])
			r.updateDiagonal(i, vw, pending)
		}
	}
	return r, nil
}

// reflect finds the reflection that clears row i, and adds it to the pending ones.
func (r *reduction) reflect(i int, vw, wv *Matrix, pending int) {
	row := r.a.Row(i)
	for p := range pending {
		simd.Axpy(-vw.At(p, i), wv.Row(p)[:i], row)
	}
	clear(row[i:])
	r.updateDiagonal(i, vw, pending)
	r.beside[i-1], r.tau[i] = householder(row[:i])
	v, w := row[:padded(i)], vw.Row(pending + 1)[:padded(i)]
	clear(w)
	if tau := r.tau[i]; tau != 0 {
		for j := range i {
			w[j] = float64(r.diagonal[j] * v[j])
		}
		r.addOffDiagonal(w, v, i)
		for p := range pending {
			simd.Axpy(-simd.Dot(v, wv.Row(p)), vw.Row(p)[:i], w)
		}
		Scale(tau, w)
		simd.Axpy(-tau/2*simd.Dot(w, v), v, w)
	}
	copy(vw.Row(pending), v)
	copy(wv.Row(pending), w)
	copy(wv.Row(pending+1), v)
}

func (r *reduction) updateDiagonal(i int, vw *Matrix, pending int) {
	for p := 0; p < pending; p += 2 {
		r.diagonal[i] = math.FMA(-2*vw.At(p, i), vw.At(p+1, i), r.diagonal[i])
	}
}

// householder turns x into the v, ending in 1, with (I - tau·v·vᵀ)·x = (0, ..., 0, last).
func householder(x []float64) (last, tau float64) {
	// The matrix is scaled to about 1, so less than this is far below its rounding errors.
	const negligible = 1e-40
	n := len(x) - 1
	alpha, rest := x[n], simd.Dot(x[:n], x[:n])
	if rest < negligible {
		return alpha, 0
	}
	last = -math.Copysign(math.Sqrt(math.FMA(alpha, alpha, rest)), alpha)
	Scale(1/(alpha-last), x[:n])
	x[n] = 1
	return last, (last - alpha) / last
}

// addOffDiagonal adds to w the product of v and the first n rows and columns,
// without their diagonal. Half of the whole decomposition's time is spent here,
// waiting for memory.
func (r *reduction) addOffDiagonal(w, v []float64, n int) {
	for j := range n {
		sum := simd.DotAxpy(r.a.Row(j)[:padded(j)], v, v[j], w)
		w[j] += sum
	}
}

// basis returns Q, in the leading columns of a padded matrix.
func (r *reduction) basis(ctx context.Context) (*Matrix, error) {
	const panel = 2 * panel
	n := r.a.Rows
	q, y := newPadded(n, n), newPadded(panel, n)
	for i := range n {
		q.Set(i, i, 1)
	}
	for from := 1; from < n && ctx.Err() == nil; from += panel {
		to := min(from+panel, n)
		// Q becomes Q - Vᵀ·Y, where y[p] is tau times v[p]ᵀ times Q as the earlier reflections left it.
		v, block := r.a.view().block(from, 0, to-from, to), q.view().block(0, 0, to, to)
		ys, overlaps := y.view().block(0, 0, to-from, to), product(v, v.t(), true)
		clear(y.Data)
		ys.addProduct(+1, v, block, whole)
		for p := range to - from {
			for earlier := range p {
				simd.Axpy(-overlaps.At(p, earlier), y.Row(earlier)[:padded(to)], y.Row(p))
			}
			Scale(r.tau[from+p], y.Row(p)[:to])
		}
		block.addProduct(-1, v.t(), ys, whole)
	}
	return q, ctx.Err()
}
