package linalg

import (
	"math"

	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// Dot returns the inner product of x and y.
func Dot(x, y []float64) float64 {
	mustEqual(len(x), len(y))
	return simd.Dot(x, y)
}

// Norm returns the Euclidean length of x.
func Norm(x []float64) float64 { return math.Sqrt(simd.Dot(x, x)) }

// Axpy adds a·x to y.
func Axpy(a float64, x, y []float64) {
	mustEqual(len(x), len(y))
	simd.Axpy(a, x, y)
}

// Scale multiplies x by a.
func Scale(a float64, x []float64) {
	for i := range x {
		x[i] = float64(a * x[i])
	}
}
