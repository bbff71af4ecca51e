package choice

import (
	"math"
	"testing"

	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

func TestFitFindsTheFrequencies(t *testing.T) {
	features, want := linalg.Identity(2), []float64{0.6, 0.1}
	weights, err := Fit(t.Context(), []Case{{features, want}}, []float64{-4, 4}, 1e-9)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range Probabilities(weights, features) {
		if math.Abs(p-want[i]) > 1e-3 {
			t.Errorf("probability %d is %v, want %v", i, p, want[i])
		}
	}
	if weights, _ := Fit(t.Context(), nil, []float64{2}, 1); weights[0] != 2 {
		t.Errorf("with no cases the weight is %v, not the prior", weights[0])
	}
}
