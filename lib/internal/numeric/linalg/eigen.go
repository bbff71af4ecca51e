package linalg

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// SymEigen returns the eigenvalues of the symmetric matrix a, largest first,
// and their unit eigenvectors as the rows of vectors. The eigenvalues are
// accurate to a small multiple of 2^-52 times the largest in size. It reads
// only a's lower triangle.
func SymEigen(ctx context.Context, a *Matrix) (values []float64, vectors *Matrix, err error) {
	mustEqual(a.Rows, a.Cols)
	largest := 0.0
	for i := range a.Rows {
		for _, x := range a.Row(i)[:i+1] {
			largest = max(largest, math.Abs(x))
		}
	}
	if math.IsNaN(largest) || math.IsInf(largest, 0) {
		return nil, nil, errors.New("the matrix holds a value that is not finite")
	}
	// Scaling by a power of two is exact, and keeps squares from overflowing.
	_, exponent := math.Frexp(largest)
	scale := math.Ldexp(1, -max(exponent, -1000))
	r, err := reduce(ctx, a, scale)
	if err != nil {
		return nil, nil, err
	}
	q, err := r.basis(ctx)
	if err != nil {
		return nil, nil, err
	}
	z := newRotator(q.view().block(0, 0, a.Rows, a.Rows).t())
	if err := diagonalise(ctx, r.diagonal, r.beside, z); err != nil {
		return nil, nil, err
	}

	order := make([]int, a.Rows)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.diagonal[j], r.diagonal[i]) })
	values, vectors = make([]float64, a.Rows), New(a.Rows, a.Rows)
	for rank, i := range order {
		values[rank] = r.diagonal[i] / scale
		z.copyRow(vectors.Row(rank), i)
	}
	return values, vectors, nil
}

// diagonalise replaces d by the eigenvalues of the tridiagonal matrix that has
// e beside it, by the symmetric QR algorithm (Golub and Van Loan, 8.3.3), and
// turns z's rows by the same rotations.
func diagonalise(ctx context.Context, d, e []float64, z *rotator) error {
	negligible := 0.0
	for i := range d {
		negligible = max(negligible, 0x1p-52*(math.Abs(d[i])+math.Abs(e[i])))
	}
	for last, steps := len(d)-1, 0; last > 0; {
		first := last
		for first > 0 && math.Abs(e[first-1]) > negligible {
			first--
		}
		if first > 0 {
			e[first-1] = 0
		}
		if first == last {
			last--
			continue
		}
		if steps++; steps > 30*len(d) {
			return errors.New("the eigenvalues did not converge")
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		qrStep(d[first:last+1], e[first:last], z.sweep(first, last-first))
	}
	z.flush()
	return nil
}

// qrStep is one implicit step with Wilkinson's shift. It chases a bulge down
// the matrix, and records each rotation's cosine and sine in turns.
func qrStep(d, e []float64, turns [][2]float64) {
	n := len(e)
	half := float64((d[n-1] - d[n]) / 2)
	shift := d[n] - e[n-1]*e[n-1]/(half+math.Copysign(hypot(half, e[n-1]), half))
	x, bulge := d[0]-shift, e[0]
	for k := range n {
		length, c, s := hypot(x, bulge), 1.0, 0.0
		if length > 0 {
			c, s = x/length, bulge/length
		}
		if turns[k] = [2]float64{c, s}; k > 0 {
			e[k-1] = length
		}
		q := math.FMA(s, d[k+1]-d[k], 2*c*e[k])
		moved := float64(s * q)
		d[k], d[k+1] = d[k]+moved, d[k+1]-moved
		e[k] = math.FMA(c, q, -e[k])
		if x = e[k]; k+1 < n {
			bulge, e[k+1] = float64(s*e[k+1]), float64(c*e[k+1])
		}
	}
}

// hypot is math.Hypot, whose last bit depends on the processor, for values that are not huge.
func hypot(x, y float64) float64 {
	if square := math.FMA(x, x, y*y); square > 0x1p-900 {
		return math.Sqrt(square)
	}
	x, y = x*0x1p600, y*0x1p600
	return float64(math.Sqrt(math.FMA(x, x, y*y)) * 0x1p-600)
}

// A rotator applies sweeps of rotations to the rows of a square matrix. Columns
// do not affect each other, so it saves sweeps up, and applies them all to one
// strip of columns while that is in the cache.
type rotator struct {
	strips [][][simd.StripWidth]float64
	sweeps []sweep
	turns  [][2]float64 // room for the sweeps' turns
}

// In a sweep, turns[i] acts on rows first+i and first+i+1.
type sweep struct {
	first int
	turns [][2]float64
}

// savedSweeps is the number of full sweeps that a rotator has room for.
const savedSweeps = 32

func newRotator(m view) *rotator {
	const width = simd.StripWidth
	z := &rotator{turns: make([][2]float64, 0, savedSweeps*m.rows)}
	data := simd.Aligned[float64]((m.cols + width) * m.rows)
	for j := 0; j < m.cols; j += width {
		m.block(0, j, m.rows, width).copyTo(data[j*m.rows:], width, +1)
		z.strips = append(z.strips, unsafe.Slice((*[width]float64)(data[j*m.rows:]), m.rows))
	}
	return z
}

// sweep returns n turns for the caller to fill before it next calls z.
func (z *rotator) sweep(first, n int) [][2]float64 {
	if len(z.turns)+n > cap(z.turns) {
		z.flush()
	}
	used := len(z.turns)
	z.turns = z.turns[:used+n]
	z.sweeps = append(z.sweeps, sweep{first, z.turns[used:]})
	return z.turns[used:]
}

// flush moves down each strip a stretch at a time, each sweep one row behind
// the one before it, so that all of them work in the first-level cache.
func (z *rotator) flush() {
	const stretch = 64
	for _, strip := range z.strips {
		for front := 0; front < len(strip)+len(z.sweeps); front += stretch {
			for lag, s := range z.sweeps {
				start := front - lag - s.first
				if from, to := max(start, 0), min(start+stretch, len(s.turns)); from < to {
					simd.Rotate(strip[s.first+from:], s.turns[from:to])
				}
			}
		}
	}
	z.sweeps, z.turns = z.sweeps[:0], z.turns[:0]
}

func (z *rotator) copyRow(dst []float64, i int) {
	for j, strip := range z.strips {
		copy(dst[j*simd.StripWidth:], strip[i][:])
	}
}
