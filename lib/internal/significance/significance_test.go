package significance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// ofValues returns the pair of two systems that have one value for each unit.
func ofValues(system, base []float64) Pair {
	var a, b Tallies
	for i := range system {
		a, b = append(a, []float64{system[i], 1}), append(b, []float64{base[i], 1})
	}
	return OfTallies(a, b, Mean)
}

func TestFewUnitsGiveTheExactPValue(t *testing.T) {
	// Of the 64 ways to exchange six units, only none and all keep the whole difference.
	got, err := Test(t.Context(), ofValues([]float64{1, 1, 1, 1, 1, 1}, []float64{0, .5, 0, .5, 0, .5}), 1000, 0)
	if err != nil || got.Difference != 0.75 || got.P != 2.0/64 || got.Low < 0.5 || got.Low >= 0.75 || got.High <= 0.75 || got.High > 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEqualSystemsHaveAPValueOfOne(t *testing.T) {
	values := slices.Repeat([]float64{0.1, 0.7, 0.3}, 20)
	if got, _ := Test(t.Context(), ofValues(values, values), 1000, 0); got != (Result{P: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestNoiseIsCalledSignificantAtTheStatedRate(t *testing.T) {
	const comparisons, units = 1000, 40
	random, rejected := rand.New(rand.NewPCG(0, 0)), 0
	for seed := range uint64(comparisons) {
		system, base := make([]float64, units), make([]float64, units)
		for i := range units {
			difficulty := random.Float64()
			system[i], base[i] = difficulty+random.NormFloat64()/5, difficulty+random.NormFloat64()/5
		}
		pair := ofValues(system, base)
		if p, _ := pValue(t.Context(), pair, pair.Swapped(make([]bool, units)), 399, seed); p <= 0.05 {
			rejected++
		}
	}
	// The count is binomial, with a mean of 50 and a deviation of 7.
	t.Logf("%d of %d comparisons rejected", rejected, comparisons)
	if rejected < 29 || rejected > 71 {
		t.Errorf("%d of %d comparisons rejected at 0.05", rejected, comparisons)
	}
}

func TestHolm(t *testing.T) {
	got, want := Holm([]float64{0.01, 0.04, 0.03, 0.005, 0.9, 0.6}), []float64{0.05, 0.12, 0.12, 0.03, 1, 1}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
