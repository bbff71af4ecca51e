package ngram

import (
	"math"
	"testing"
)

func TestSearchAgreesWithComparer(t *testing.T) {
	texts := [][]string{{"sea", "water"}, {"fresh", "water", "water"}, {"été"}, {}}
	x, err := New(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	searched, compared := make([]float64, len(texts)), make([]float64, len(texts))
	for i, text := range texts[:3] {
		x.Search(text, searched)
		x.Comparer().Cosines(i, []int{0, 1, 2, 3}, compared)
		for j := range texts {
			if math.Abs(searched[j]-compared[j]) > 1e-12 || i == j && math.Abs(searched[j]-1) > 1e-6 {
				t.Errorf("texts %d and %d: %v by search, %v by comparing", i, j, searched[j], compared[j])
			}
		}
	}
	if x.Search([]string{"sea", "water", "granite"}, searched); searched[0] < 0.3 || searched[0] > 0.8 || searched[2] != 0 {
		t.Errorf("an unknown word gives %v", searched)
	}
}
