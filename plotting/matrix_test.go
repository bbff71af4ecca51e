package plotting

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/lib/tabular"
)

func TestAMatrixIsDrawnAndTabulatedAsItsNumbersAre(t *testing.T) {
	m, labels := mat.NewDense(3, 2, []float64{1, 4, 2, 6, 3, 5}), []string{"a", "b", "c"}
	plain := Scatter(Series{X: []float64{1, 2, 3}, Y: []float64{4, 6, 5}, Labels: labels})
	if !bytes.Equal(render(t, MatrixScatter(labels, m), "svg"), render(t, plain, "svg")) {
		t.Error("the scatter plot of a matrix differs from that of its columns")
	}
	if MatrixScatter(nil, m.T()).Write(io.Discard, "svg") == nil {
		t.Error("a matrix of three columns is drawn as points")
	}
	if got, err := tabular.FromMatrix(m, "x", "y").Floats("y"); err != nil || !slices.Equal(got, []float64{4, 6, 5}) {
		t.Errorf("the second column is %v, %v", got, err)
	}
}
