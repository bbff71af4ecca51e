// Package linalg is dense linear algebra with the same bits on every
// processor. Each routine fixes the order of its arithmetic and runs on the
// calling goroutine. Shapes that do not fit are a programmer's mistake, and panic.
package linalg

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
)

// A Matrix holds its elements row after row.
type Matrix struct {
	Rows, Cols int
	Data       []float64
}

// New returns a matrix of zeros.
func New(rows, cols int) *Matrix {
	return &Matrix{Rows: rows, Cols: cols, Data: make([]float64, rows*cols)}
}

// FromGonum returns a copy of one of gonum's matrices.
func FromGonum(a mat.Matrix) *Matrix {
	raw := mat.DenseCopyOf(a).RawMatrix()
	return &Matrix{Rows: raw.Rows, Cols: raw.Cols, Data: raw.Data}
}

// Gonum returns the matrix as gonum's, sharing its memory. It must not be empty.
func (m *Matrix) Gonum() *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }

// Centre subtracts the mean row from each row, and returns that mean.
func (m *Matrix) Centre() []float64 {
	mean := make([]float64, m.Cols)
	for i := range m.Rows {
		Axpy(1, m.Row(i), mean)
	}
	Scale(1/float64(max(m.Rows, 1)), mean)
	for i := range m.Rows {
		Axpy(-1, mean, m.Row(i))
	}
	return mean
}

// Identity returns the n×n identity matrix.
func Identity(n int) *Matrix {
	m := New(n, n)
	for i := range n {
		m.Set(i, i, 1)
	}
	return m
}

// Row returns row i, sharing the matrix's memory.
func (m *Matrix) Row(i int) []float64 { return m.Data[i*m.Cols : (i+1)*m.Cols : (i+1)*m.Cols] }

// At returns the element in row i and column j.
func (m *Matrix) At(i, j int) float64 { return m.Data[i*m.Cols+j] }

// Set sets the element in row i and column j.
func (m *Matrix) Set(i, j int, x float64) { m.Data[i*m.Cols+j] = x }

// Slice returns rows from to to-1, sharing the matrix's memory.
func (m *Matrix) Slice(from, to int) *Matrix {
	return &Matrix{Rows: to - from, Cols: m.Cols, Data: m.Data[from*m.Cols : to*m.Cols]}
}

// Clone returns a copy.
func (m *Matrix) Clone() *Matrix {
	return &Matrix{Rows: m.Rows, Cols: m.Cols, Data: append([]float64(nil), m.Data...)}
}

// T returns a transposed copy.
func (m *Matrix) T() *Matrix {
	const band = 16 // rows read together, so that writes fill whole cache lines
	t := New(m.Cols, m.Rows)
	for from := 0; from < m.Rows; from += band {
		to := min(from+band, m.Rows)
		for j := range m.Cols {
			row := t.Row(j)
			for i := from; i < to; i++ {
				row[i] = m.Data[i*m.Cols+j]
			}
		}
	}
	return t
}

func mustEqual(a, b int) {
	if a != b {
		panic(fmt.Sprintf("linalg: sizes %d and %d differ", a, b))
	}
}
