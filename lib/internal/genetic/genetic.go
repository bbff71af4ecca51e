// Package genetic maximises a function of a few real numbers with the
// real-coded genetic algorithm (Wright 1991) that the C-Value* talk describes:
// tournament selection, BLX-α crossover and uniform mutation.
package genetic

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/termhood/termhood/internal/progress"
)

// Settings shape a search. The talk has a population of 200 and a mutation of 0.2.
type Settings struct {
	Population  int // at least 1
	Generations int // the first, random one included
	// Mutation is the chance that a child's gene is replaced by a random one.
	Mutation float64
	// Random draws every generation afresh: a baseline of the same cost.
	Random bool
	Seed   uint64
}

// Bounds are the least and the greatest value of a gene.
type Bounds struct{ Low, High float64 }

// A Generation is the state of the search after one round.
type Generation struct {
	Genes      []float64 // of the fittest individual so far
	Best, Mean float64   // its fitness, and the population's
}

type individual struct {
	genes   []float64
	fitness float64
}

// Maximize searches within bounds, which has an entry for each gene, and
// returns every generation; the last holds the result. The fittest individual
// always survives. If observe is not nil, it is given the generations so far
// after each. The same seed gives the same search on every processor.
func Maximize(ctx context.Context, fitness func(genes []float64) float64, bounds []Bounds, s Settings, observe func([]Generation)) ([]Generation, error) {
	bar := progress.Start(ctx, "Searching parameters", int64(s.Generations))
	defer bar.Done()
	b := breeder{rand.New(rand.NewPCG(s.Seed, 0)), bounds, s.Mutation}
	var history []Generation
	var parents []individual
	for range s.Generations {
		children := make([]individual, 0, s.Population)
		if parents != nil {
			children = append(children, fittest(parents))
		}
		for len(children) < s.Population {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			var genes []float64
			if parents == nil || s.Random {
				genes = b.draw()
			} else {
				genes = b.child(b.tournament(parents), b.tournament(parents))
			}
			children = append(children, individual{genes, fitness(genes)})
		}
		parents = children
		history = append(history, summarize(parents))
		if observe != nil {
			observe(slices.Clip(history))
		}
		bar.Add(1)
	}
	return history, nil
}

// fittest returns the best individual, the earliest on a tie.
func fittest(population []individual) individual {
	best := population[0]
	for _, one := range population[1:] {
		if one.fitness > best.fitness {
			best = one
		}
	}
	return best
}

func summarize(population []individual) Generation {
	sum := 0.0
	for _, one := range population {
		sum += one.fitness
	}
	best := fittest(population)
	return Generation{Genes: best.genes, Best: best.fitness, Mean: sum / float64(len(population))}
}

type breeder struct {
	random   *rand.Rand
	bounds   []Bounds
	mutation float64
}

func (b breeder) uniform(within Bounds) float64 {
	return within.Low + float64(b.random.Float64()*(within.High-within.Low))
}

func (b breeder) draw() []float64 {
	genes := make([]float64, len(b.bounds))
	for i, bounds := range b.bounds {
		genes[i] = b.uniform(bounds)
	}
	return genes
}

// tournament returns the genes of the fitter of two individuals drawn at random.
func (b breeder) tournament(population []individual) []float64 {
	n := len(population)
	return fittest([]individual{population[b.random.IntN(n)], population[b.random.IntN(n)]}).genes
}

func (b breeder) child(mother, father []float64) []float64 {
	genes := make([]float64, len(b.bounds))
	for i, bounds := range b.bounds {
		within := blend(mother[i], father[i])
		if b.random.Float64() < b.mutation {
			within = bounds
		}
		genes[i] = min(max(b.uniform(within), bounds.Low), bounds.High)
	}
	return genes
}

// blend is the BLX-0.5 crossover (Herrera et al. 2003): a child's gene lies
// between its parents', or beyond either by up to half their distance.
func blend(x, y float64) Bounds {
	low, high := min(x, y), max(x, y)
	reach := float64(0.5 * (high - low))
	return Bounds{low - reach, high + reach}
}
