package genetic_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/lib/internal/genetic"
)

var talk = genetic.Settings{Population: 200, Generations: 20, Mutation: 0.2}

// bowl has its maximum, 0, where every gene is 1.2.
func bowl(genes []float64) (sum float64) {
	for _, x := range genes {
		sum -= (x - 1.2) * (x - 1.2)
	}
	return sum
}

func box(genes int, high float64) (bounds []genetic.Bounds) {
	for range genes {
		bounds = append(bounds, genetic.Bounds{High: high})
	}
	return bounds
}

func Example() {
	hill := func(x []float64) float64 { return -(x[0]-1.2)*(x[0]-1.2) - (x[1]-0.5)*(x[1]-0.5) }
	bounds := []genetic.Bounds{{Low: 0, High: 2}, {Low: 0, High: 2}}
	history, err := genetic.Maximize(context.Background(), hill, bounds, genetic.Settings{Population: 200, Generations: 20, Mutation: 0.2}, nil)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f\n", history[len(history)-1].Genes)
	// Output: [1.2 0.5]
}

func search(t *testing.T, fitness func([]float64) float64, bounds []genetic.Bounds, s genetic.Settings) []genetic.Generation {
	t.Helper()
	history, err := genetic.Maximize(t.Context(), fitness, bounds, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return history
}

func TestGenesStayInBoundsAndTheBestSurvives(t *testing.T) {
	history := search(t, func(genes []float64) float64 {
		for _, x := range genes {
			if x < 0 || x > 1 {
				t.Fatalf("gene %g is out of bounds", x)
			}
		}
		return bowl(genes)
	}, box(3, 1), talk)
	for i := 1; i < len(history); i++ {
		if history[i].Best < history[i-1].Best || history[i].Mean > history[i].Best {
			t.Errorf("generation %d is %+v after %+v", i, history[i], history[i-1])
		}
	}
	if diff := cmp.Diff([]float64{1, 1, 1}, history[len(history)-1].Genes); diff != "" {
		t.Errorf("the optimum on the boundary was missed:\n%s", diff)
	}
}

func TestBreedingBeatsRandomSearchAtEqualCost(t *testing.T) {
	var best [2]float64
	var calls [2]int
	for seed := range 20 {
		s, i := talk, seed%2
		s.Random, s.Seed = i == 1, uint64(seed)
		history := search(t, func(genes []float64) float64 { calls[i]++; return bowl(genes) }, box(7, 2), s)
		best[i] += history[len(history)-1].Best
	}
	if calls[0] != calls[1] || best[0] <= best[1] {
		t.Errorf("bred and random searches reached %v in %v calls", best, calls)
	}
}

func TestTheSeedDecidesTheSearch(t *testing.T) {
	other := talk
	other.Seed = 1
	first := search(t, bowl, box(4, 2), talk)
	if !cmp.Equal(first, search(t, bowl, box(4, 2), talk)) || cmp.Equal(first, search(t, bowl, box(4, 2), other)) {
		t.Error("a search must repeat under its seed, and under no other")
	}
}

func TestCancellingStopsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	_, err := genetic.Maximize(ctx, bowl, box(2, 2), talk, func(history []genetic.Generation) {
		if seen = len(history); seen == 3 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || seen != 3 {
		t.Errorf("got %v after %d generations", err, seen)
	}
}
