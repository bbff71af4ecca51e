package linalg

import (
	"sync"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// Mul returns a·b.
func Mul(a, b *Matrix) *Matrix { return product(a.view(), b.view(), false) }

// MulT returns a·bᵀ: the inner products of a's rows with b's rows. It takes
// half the time when a and b are the same matrix.
func MulT(a, b *Matrix) *Matrix { return product(a.view(), b.view().t(), a == b) }

// TMul returns aᵀ·b. It takes half the time when a and b are the same matrix.
func TMul(a, b *Matrix) *Matrix { return product(a.view().t(), b.view(), a == b) }

func product(a, b view, symmetric bool) *Matrix {
	c := New(a.rows, b.cols)
	if !symmetric {
		c.view().addProduct(+1, a, b, whole)
		return c
	}
	c.view().addProduct(+1, a, b, upper)
	const band = 16
	for from := 0; from < c.Rows; from += band {
		for j := from + 1; j < c.Cols; j++ {
			for i := from; i < min(from+band, j); i++ {
				c.Set(j, i, c.At(i, j))
			}
		}
	}
	return c
}

// A view is a block of a matrix, or of its transpose: one of its steps is 1.
type view struct {
	data             []float64
	rows, cols       int
	rowStep, colStep int
}

func (m *Matrix) view() view { return view{m.Data, m.Rows, m.Cols, m.Cols, 1} }

func (v view) t() view { return view{v.data, v.cols, v.rows, v.colStep, v.rowStep} }

// block returns up to rows × cols elements, starting at row i and column j.
func (v view) block(i, j, rows, cols int) view {
	v.data = v.data[min(i*v.rowStep+j*v.colStep, len(v.data)):]
	v.rows, v.cols = min(rows, v.rows-i), min(cols, v.cols-j)
	return v
}

// copyTo writes sign times v to rows that start stride apart in dst.
func (v view) copyTo(dst []float64, stride int, sign float64) {
	if v.colStep != 1 {
		for j := range v.cols {
			for i, x := range v.data[j*v.colStep:][:v.rows] {
				dst[i*stride+j] = sign * x
			}
		}
		return
	}
	for i := range v.rows {
		from, to := v.data[i*v.rowStep:][:v.cols], dst[i*stride:][:v.cols]
		if sign > 0 {
			copy(to, from)
			continue
		}
		for j, x := range from {
			to[j] = -x
		}
	}
}

// A part says which elements of a product are wanted. The others near the
// diagonal may change too, in a way that depends on the processor.
type part int

const (
	whole part = iota
	upper
	lower
)

// A block of b is packed to stay in the second-level cache, while a few rows
// of a stay in the first.
const (
	blockDepth = 256
	blockWidth = 240 // a multiple of every tile's width
	maxHeight  = 8   // of a tile
)

type buffers struct{ a, b, c []float64 }

var bufferPool = sync.Pool{New: func() any {
	return &buffers{
		a: simd.Aligned[float64](blockDepth * maxHeight),
		b: simd.Aligned[float64](blockDepth * blockWidth),
		c: simd.Aligned[float64](maxHeight * blockWidth),
	}
}}

// addProduct adds sign·a·b to c, which is not transposed. Each element takes
// its terms in order, each with one rounding, so blocking changes no bit.
func (c view) addProduct(sign float64, a, b view, want part) {
	mustEqual(a.cols, b.rows)
	buf := bufferPool.Get().(*buffers)
	defer bufferPool.Put(buf)
	height, width := simd.TileShape()
	for k := 0; k < a.cols; k += blockDepth {
		depth := min(blockDepth, a.cols-k)
		for from := 0; from < c.cols; from += blockWidth {
			to := min(from+blockWidth, c.cols)
			for j := from; j < to; j += width {
				pack(buf.b[(j-from)*depth:], b.block(k, j, depth, width), width, sign)
			}
			for i := 0; i < c.rows; i += height {
				if want.excludes(i, i+height, from, to) {
					continue
				}
				rows := a.block(i, k, height, depth)
				if rows.colStep != 1 || rows.rows < height {
					pack(buf.a, rows.t(), height, +1)
					rows = view{buf.a, height, depth, 1, height}
				}
				for j := from; j < to; j += width {
					if !want.excludes(i, i+height, j, j+width) {
						c.block(i, j, height, width).addTile(rows, buf.b[(j-from)*depth:][:depth*width], buf.c)
					}
				}
			}
		}
	}
}

// excludes reports whether a block lies wholly outside the part.
func (p part) excludes(top, bottom, left, right int) bool {
	return p == upper && right <= top || p == lower && bottom <= left
}

// pack lays v's rows one after another, padded with zeros to width.
func pack(dst []float64, v view, width int, sign float64) {
	if v.cols < width {
		clear(dst[:v.rows*width])
	}
	v.copyTo(dst, width, sign)
}

// addTile goes through scratch when c lies at an edge, and is smaller than a tile.
func (c view) addTile(a view, b, scratch []float64) {
	height, width := simd.TileShape()
	if c.rows == height && c.cols == width {
		simd.Tile(a.data, a.rowStep, a.colStep, b, c.data, c.rowStep)
		return
	}
	c.copyTo(scratch, width, +1)
	simd.Tile(a.data, a.rowStep, a.colStep, b, scratch, width)
	view{scratch, c.rows, c.cols, width, 1}.copyTo(c.data, c.rowStep, +1)
}
