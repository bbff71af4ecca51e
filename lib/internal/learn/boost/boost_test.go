package boost

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/termhood/termhood/internal/progress"
)

func TestAForestLearnsAnInteraction(t *testing.T) {
	const n, width = 2000, 4
	random := rand.New(rand.NewPCG(1, 2))
	var rows []float32
	var labels []bool
	var train []int32
	for i := range int32(n) {
		row := []float32{random.Float32(), float32(random.IntN(3)), random.Float32(), 7}
		rows, labels = append(rows, row...), append(labels, (row[0] > 0.4) != (row[1] == 1))
		if i < n/2 {
			train = append(train, i)
		}
	}
	x, err := NewExamples(t.Context(), rows, labels)
	if err != nil {
		t.Fatal(err)
	}
	settings := Settings{Trees: 60, Depth: 3, Rate: 0.2, L2: 1, Rows: 0.5, Features: 1}
	forest, odds, err := Fit(t.Context(), x, train, settings, progress.Start(t.Context(), "", 0))
	if err != nil {
		t.Fatal(err)
	}
	wrong, all := 0, forest.LogOdds(rows, width)
	for i := n / 2; i < n; i++ {
		if got := all[i]; math.Abs(got-odds[i]) > 1e-12 {
			t.Fatalf("row %d has log-odds %v from its values, and %v from its bins", i, got, odds[i])
		}
		if odds[i] > 0 != labels[i] {
			wrong++
		}
	}
	if wrong > n/2/25 {
		t.Errorf("%d of %d held-out rows are wrong", wrong, n/2)
	}
	if !forest.Valid(width) || forest.Valid(1) {
		t.Error("the forest is valid for rows of its own width, and not for narrower ones")
	}
}

func TestALoopIsNotValid(t *testing.T) {
	loop := Forest{Roots: []int32{0}, Left: []int32{1, 1, 0}, Feature: make([]int32, 3), Value: make([]float32, 3)}
	if loop.Valid(1) {
		t.Error("node 1 leads to itself")
	}
}
