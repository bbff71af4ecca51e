package link

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/ontology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// randomOntology has many leaves with one parent, some with two, and two roots.
func randomOntology(random *rand.Rand, n int) *ontology.Ontology {
	concepts := make([]ontology.Concept, n)
	for i := range concepts {
		concepts[i].ID = fmt.Sprintf("X:%03d", i)
		for k := 0; i > 1 && k <= random.IntN(5)/4; k++ {
			concepts[i].Parents = append(concepts[i].Parents, concepts[random.IntN(min(i, n/5))].ID)
		}
	}
	return must(ontology.New(concepts))
}

func randomMatrix(random *rand.Rand, rows, cols int) *linalg.Matrix {
	m := linalg.New(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func centredVectors(s *Space, unitLength bool) *linalg.Matrix {
	y := linalg.New(s.Dim(), s.Dim())
	for c := range y.Rows {
		if copy(y.Row(c), s.Vector(c)); unitLength {
			unit(y.Row(c))
		}
	}
	y.Centre()
	return y
}

func TestDecompositionAgreesWithSVD(t *testing.T) {
	for seed := range uint64(6) {
		o, by := randomOntology(rand.New(rand.NewPCG(seed, 0)), 60), []Reduction{PCA, MDS}[seed%2]
		y, d := centredVectors(NewSpace(o, 1), by == MDS), must(Decompose(t.Context(), o, 1, by))
		var svd mat.SVD
		svd.Factorize(mat.NewDense(y.Rows, y.Cols, y.Data), mat.SVDThin)
		var u mat.Dense
		svd.UTo(&u)
		ties, singular := 0, svd.Values(nil)
		for dim := 1; dim <= len(d.Values); dim++ {
			near(t, "an eigenvalue", d.Values[dim-1], singular[dim-1]*singular[dim-1], 1e-9)
			if d.Tied(dim) {
				ties++
				continue
			}
			s := d.Reduce(dim)
			for a := range o.Len() {
				want, b := 0.0, (a*7+3)%o.Len()
				for k := range dim {
					want += u.At(a, k) * u.At(b, k) * singular[k] * singular[k]
				}
				near(t, "an inner product", s.dot(a, b), want, 1e-8)
			}
		}
		if ties == 0 || len(d.Values) != o.Len()-1 {
			t.Fatalf("%d ties among %d eigenvalues", ties, len(d.Values))
		}
	}
}

func TestCanonicalBasisIgnoresRotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	orthonormal := func(n int) *linalg.Matrix {
		m := randomMatrix(random, n, n)
		_, vectors, err := linalg.SymEigen(t.Context(), linalg.MulT(m, m))
		return must(vectors, err)
	}
	span := orthonormal(12).Slice(0, 5)
	first := must(canonicalBasis(t.Context(), span))
	second := must(canonicalBasis(t.Context(), linalg.Mul(orthonormal(5), span)))
	for i, x := range first.Data {
		near(t, "a coordinate", second.Data[i], x, 1e-9)
	}
	for i, x := range linalg.MulT(first, first).Data {
		near(t, "an inner product", x, linalg.Identity(5).Data[i], 1e-9)
	}
}

// With fewer distinct terms than dimensions, the shortest solution is the one wanted.
func TestProjectionAgreesWithSVD(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	space := NewSpace(randomOntology(random, 30), 0.8)
	for _, distinct := range []int{40, 5} {
		terms, x, y := randomMatrix(random, distinct, 8), linalg.New(50, 8), linalg.New(50, space.Dim())
		concepts := make([]int, x.Rows)
		for i := range concepts {
			c := random.IntN(space.Dim())
			concepts[i] = c
			copy(x.Row(i), terms.Row(i%distinct))
			copy(y.Row(i), space.Vector(c))
		}
		query := randomMatrix(random, 1, 8).Data
		got := must(contes.Fit(t.Context(), x.Gonum(), concepts, space.coordinates, space.Dim(), 0)).Apply(mat.NewDense(1, 8, query)).RawMatrix()

		linalg.Axpy(-1, x.Centre(), query)
		intercept := y.Centre()
		var svd mat.SVD
		var b mat.Dense
		svd.Factorize(mat.NewDense(x.Rows, x.Cols, x.Data), mat.SVDThin)
		svd.SolveTo(&b, mat.NewDense(y.Rows, y.Cols, y.Data), svd.Rank(1e-6))
		for axis, want := range intercept {
			near(t, "a coordinate", got.Data[axis], want+mat.Dot(b.ColView(axis), mat.NewVecDense(8, query)), 1e-9)
		}
	}
}

func TestFidelityFallsWithReduction(t *testing.T) {
	o := randomOntology(rand.New(rand.NewPCG(5, 6)), 80)
	full := must(NewSpace(o, 1).Fidelity(t.Context(), o))
	reduced := must(must(Decompose(t.Context(), o, 1, PCA)).Reduce(3).Fidelity(t.Context(), o))
	if full.Distinct != 1 || full.Correlation < 0.9 || reduced.Distinct > 0.5 || reduced.Correlation >= full.Correlation {
		t.Errorf("unreduced %+v, reduced %+v", full, reduced)
	}
}

func TestEvaluate(t *testing.T) {
	o := must(ontology.New([]ontology.Concept{{ID: "A:1", AltIDs: []string{"A:9"}}, {ID: "A:2"}}))
	for _, c := range []struct {
		name            string
		gold, predicted []string
		want            Score
	}{
		{"no shared ancestor", []string{"A:1"}, []string{"A:2"}, Score{}},
		{"no prediction", []string{"A:1"}, nil, Score{}},
		{"an alternative id", []string{"A:9"}, []string{"A:1"}, Score{1, 1, 1}},
		{"a repeated id", []string{"A:1", "A:9"}, []string{"A:1", "A:1"}, Score{1, 1, 1}},
		{"an extra prediction", []string{"A:1"}, []string{"A:2", "A:1"}, Score{2.0 / 3, 1, 0}},
		{"unknown on both sides", []string{"B:7"}, []string{"B:8"}, Score{}},
	} {
		if got := Evaluate(o, c.gold, c.predicted); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestIntervalDrawsWholeDocuments(t *testing.T) {
	values, apart, together := make([]float64, 400), make([]string, 400), make([]string, 400)
	for i := range values {
		values[i], apart[i], together[i] = float64(i/20%2), fmt.Sprint(i), fmt.Sprint(i/20)
	}
	low, high := Interval(values, apart, 0)
	near(t, "the width over mentions", high-low, 2*1.96*0.5/20, 0.01)
	low, high = Interval(values, together, 0)
	near(t, "the width over documents", high-low, 2*1.96*0.5/math.Sqrt(20), 0.07)
}
