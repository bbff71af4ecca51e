package simd

import "unsafe"

// Rows is a matrix laid out for the float32 kernels: each row is padded with
// zeros to a multiple of Lanes, and starts a cache line.
type Rows struct {
	data   []float32
	stride int
}

// NewRows returns n rows of zeros, each of at least dim elements.
func NewRows(n, dim int) Rows {
	stride := (dim + Lanes - 1) &^ (Lanes - 1)
	return Rows{Aligned[float32](n * stride), stride}
}

// Row returns row i with its padding.
func (r Rows) Row(i int) []float32 { return r.data[i*r.stride : (i+1)*r.stride] }

// Address returns where row i starts, for [Example.Ahead].
func (r Rows) Address(i uint32) uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(r.data))) + 4*uintptr(i)*uintptr(r.stride)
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
