package plotting

import (
	"reflect"
	"strconv"

	"gonum.org/v1/gonum/mat"
)

// MatrixHeatmap draws a gonum matrix as [Heatmap] does. Rows or columns that are given no names are numbered from 1.
func MatrixHeatmap(rows, columns []string, m mat.Matrix) *Figure {
	if isNil(m) {
		return givenNil("MatrixHeatmap", "matrix")
	}
	height, width := m.Dims()
	values := make([][]float64, height)
	for i := range values {
		values[i] = mat.Row(nil, i, m)
	}
	return Heatmap(orNumbered(rows, height), orNumbered(columns, width), values)
}

// MatrixScatter draws each row of a gonum matrix of two columns as a point, as
// [Scatter] does. Labels name the rows, and may be nil.
func MatrixScatter(labels []string, m mat.Matrix) *Figure {
	if isNil(m) {
		return givenNil("MatrixScatter", "matrix")
	}
	if _, width := m.Dims(); width != 2 {
		return failed("a scatter plot needs a matrix of 2 columns, not of %d; gonum's stat.PC can reduce it", width)
	}
	return Scatter(Series{X: mat.Col(nil, 0, m), Y: mat.Col(nil, 1, m), Labels: labels})
}

// isNil reports whether m is nil, or holds a nil pointer such as a failed call returns.
func isNil(m mat.Matrix) bool {
	v := reflect.ValueOf(m)
	return m == nil || v.Kind() == reflect.Pointer && v.IsNil()
}

func orNumbered(names []string, n int) []string {
	if names == nil {
		for i := range n {
			names = append(names, strconv.Itoa(i+1))
		}
	}
	return names
}
