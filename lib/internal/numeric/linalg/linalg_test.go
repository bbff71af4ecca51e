package linalg

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(rows, cols int) *Matrix {
	rng := rand.New(rand.NewPCG(uint64(rows), uint64(cols)))
	m := New(rows, cols)
	for i := range m.Data {
		m.Data[i] = float64(rng.Int32()-1<<30) / (1 << 30)
	}
	return m
}

// gram returns a positive semidefinite matrix of the given rank.
func gram(n, rank int) *Matrix {
	m := randomMatrix(n, rank)
	return MulT(m, m)
}

// ancestry returns the Gram matrix of a random tree's concept vectors, which
// like an ontology's has many equal eigenvalues.
func ancestry(n int) *Matrix {
	rng := rand.New(rand.NewPCG(1, 2))
	m := Identity(n)
	for i := 1; i < n; i++ {
		Axpy(1, m.Row(rng.IntN(i/4+1)), m.Row(i))
	}
	return MulT(m, m)
}

func distance(a, b *Matrix) (largest float64) {
	for i := range a.Data {
		largest = max(largest, math.Abs(a.Data[i]-b.Data[i]))
	}
	return largest
}

func TestProductsTakeTheirTermsInOrder(t *testing.T) {
	for _, size := range [][3]int{{0, 3, 2}, {2, 0, 3}, {1, 1, 1}, {5, 1, 1}, {1, 7, 1}, {8, 5, 24}, {9, 257, 25}, {35, 30, 250}} {
		a, b := randomMatrix(size[0], size[1]), randomMatrix(size[1], size[2])
		want := New(a.Rows, b.Cols)
		for i := range a.Rows {
			for j := range b.Cols {
				for k := range a.Cols {
					want.Set(i, j, math.FMA(a.At(i, k), b.At(k, j), want.At(i, j)))
				}
			}
		}
		for name, got := range map[string]*Matrix{"Mul": Mul(a, b), "MulT": MulT(a, b.T()), "TMul": TMul(a.T(), b)} {
			if !slices.Equal(got.Data, want.Data) {
				t.Errorf("%s is wrong at %v", name, size)
			}
		}
		if !slices.Equal(TMul(b, b).Data, TMul(b, b.Clone()).Data) {
			t.Errorf("the symmetric product is wrong at %v", size)
		}
	}
}

func TestSymEigen(t *testing.T) {
	indefinite, tiny, huge := gram(70, 70), gram(9, 9), gram(9, 9)
	Axpy(-1, gram(70, 40).Data, indefinite.Data)
	Scale(1e-250, tiny.Data)
	Scale(1e250, huge.Data)
	for i, a := range []*Matrix{New(0, 0), New(3, 3), Identity(5), gram(1, 1), gram(2, 2), gram(3, 1), gram(33, 33), gram(34, 34),
		gram(130, 20), indefinite, tiny, huge, ancestry(300)} {
		values, vectors, err := SymEigen(t.Context(), a)
		if err != nil {
			t.Fatal(err)
		}
		scaled, size := vectors.Clone(), 0.0
		for i, value := range values {
			Scale(value, scaled.Row(i))
			if size = max(size, math.Abs(value)); i > 0 && value > values[i-1] {
				t.Errorf("eigenvalue %d is out of order", i)
			}
		}
		if d := distance(MulT(vectors, vectors), Identity(a.Rows)); !(d < 1e-13) {
			t.Errorf("matrix %d: the vectors are %g from orthonormal", i, d)
		}
		if d := distance(TMul(vectors, scaled), a); !(d <= 1e-13*size) {
			t.Errorf("matrix %d is rebuilt with an error of %g in %g", i, d, size)
		}
	}
	if _, _, err := SymEigen(t.Context(), &Matrix{1, 1, []float64{math.NaN()}}); err == nil {
		t.Error("NaN was decomposed")
	}
}

func TestCholeskySolves(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {1, 1}, {8, 8}, {9, 3}, {17, 30}, {100, 1}, {530, 9}} {
		a, want := gram(size[0], 2*size[0]), randomMatrix(size[0], size[1])
		b := Mul(a, want)
		f, err := Cholesky(t.Context(), a)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.Solve(t.Context(), b); err != nil || !(distance(got, want) < 1e-12) {
			t.Errorf("%v: off by %g, %v", size, distance(got, want), err)
		}
	}
	if _, err := Cholesky(t.Context(), &Matrix{2, 2, []float64{1, 2, 2, 1}}); !errors.Is(err, ErrNotPositive) {
		t.Errorf("an indefinite matrix gave %v", err)
	}
}

func TestWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, eigenErr := SymEigen(ctx, gram(20, 20))
	_, choleskyErr := Cholesky(ctx, gram(20, 40))
	if !errors.Is(eigenErr, context.Canceled) || !errors.Is(choleskyErr, context.Canceled) {
		t.Errorf("got %v and %v", eigenErr, choleskyErr)
	}
}

// The hash is the same on every processor.
func TestTheBitsAreFixed(t *testing.T) {
	values, vectors, _ := SymEigen(t.Context(), ancestry(150))
	f, _ := Cholesky(t.Context(), gram(70, 100))
	narrow, _ := f.Solve(t.Context(), randomMatrix(70, 2))
	wide, _ := f.Solve(t.Context(), randomMatrix(70, 29))
	hash := sha256.Sum256(fmt.Append(nil, values, *vectors, *narrow, *wide))
	if got, want := fmt.Sprintf("%.8x", hash), "83863ed998d7f9a3"; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func BenchmarkMul(b *testing.B) {
	x := randomMatrix(1200, 1200)
	for b.Loop() {
		Mul(x, x)
	}
}

func BenchmarkSymEigen(b *testing.B) {
	a := ancestry(2320)
	for b.Loop() {
		if _, _, err := SymEigen(b.Context(), a); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCholesky(b *testing.B) {
	for _, n := range []int{100, 3000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			a, rhs := gram(n, n+50), randomMatrix(n, 1)
			for b.Loop() {
				f, err := Cholesky(b.Context(), a.Clone())
				if err == nil {
					_, err = f.Solve(b.Context(), rhs)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
