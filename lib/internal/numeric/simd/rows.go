package simd

import (
	"slices"
	"unsafe"
)

// Rows is a matrix laid out for the float32 kernels: each row starts a cache line,
// and is padded with zeros to the end of one.
type Rows struct {
	data           []float32
	length, stride int
}

// NewRows returns n rows of zeros, each of at least dim elements.
func NewRows(n, dim int) Rows {
	roundUp := func(multiple int) int { return (dim + multiple - 1) / multiple * multiple }
	return Rows{Aligned[float32](n * roundUp(Lanes)), roundUp(Lanes / 2), roundUp(Lanes)}
}

// Row returns row i with its padding up to the next half of a cache line, which is where the kernels may stop.
func (r *Rows) Row(i int) []float32 { return r.data[i*r.stride:][:r.length] }

// Start points to row i, for an [Example].
func (r *Rows) Start(i uint32) *float32 { return &r.data[int(i)*r.stride] }

// Pack moves the first dim elements of each row up to those of the row before, and returns them all.
// The rows cannot be used after that.
func (r *Rows) Pack(dim int) []float32 {
	packed := r.data[:0]
	for row := range slices.Chunk(r.data, r.stride) {
		packed = append(packed, row[:dim]...)
	}
	return packed
}

// Aligned returns n zeros that start a cache line. If they are many, it asks
// the system for huge pages, without which most reads of a random row would
// wait for the page table.
func Aligned[T float32 | float64](n int) []T {
	const line, hugePage = 64, 2 << 20
	size := int(unsafe.Sizeof(T(0)))
	data := make([]T, n+line/size)
	if n*size >= 2*hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), n*size))
	}
	skip := int(-uintptr(unsafe.Pointer(&data[0]))%line) / size
	return data[skip : skip+n : skip+n]
}
