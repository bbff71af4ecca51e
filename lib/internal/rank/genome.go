package rank

import (
	"context"
	"slices"

	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/genetic"
)

// A genome maps the seven Parameters, in their order, to genes.
type genome [7]int

// one marks a parameter that is fixed at 1.
const one = -1

// bounds gives α and c the range 0 to 2, and β 0.5 to 2. The talk states none;
// these hold every value that it reports.
func (g genome) bounds() []genetic.Bounds {
	alpha, beta, c := genetic.Bounds{High: 2}, genetic.Bounds{Low: 0.5, High: 2}, genetic.Bounds{High: 2}
	bounds := make([]genetic.Bounds, slices.Max(g[:])+1)
	for i, within := range [...]genetic.Bounds{alpha, alpha, alpha, beta, beta, c, c} {
		if g[i] != one {
			bounds[g[i]] = within
		}
	}
	return bounds
}

// express returns the parameters that an individual's genes stand for.
func (g genome) express(genes []float64) cvalue.Parameters {
	value := func(i int) float64 {
		if g[i] == one {
			return 1
		}
		return genes[g[i]]
	}
	return cvalue.Parameters{AlphaR: value(0), AlphaH: value(1), AlphaM: value(2), BetaH: value(3), BetaM: value(4), CH: value(5), CM: value(6)}
}

// fit searches for the parameters with the highest fitness, summed over the corpora.
func (g genome) fit(ctx context.Context, m *Model, t Training) error {
	var genes []float64
	if bounds := g.bounds(); len(bounds) > 0 {
		var landscapes []*landscape
		for _, split := range t.Splits {
			landscapes = append(landscapes, newLandscape(split, t.Total == "gold"))
		}
		fitness := func(genes []float64) (sum float64) {
			for _, l := range landscapes {
				sum += l.fitness(g.express(genes))
			}
			return sum
		}
		var err error
		if genes, err = m.search(ctx, t, bounds, fitness); err != nil {
			return err
		}
	}
	m.Parameters = new(g.express(genes))
	return nil
}

// search runs the genetic algorithm, keeps its course in the model, and returns the fittest genes.
func (m *Model) search(ctx context.Context, t Training, bounds []genetic.Bounds, fitness func(genes []float64) float64) ([]float64, error) {
	settings := genetic.Settings{Population: t.Population, Generations: t.Generations, Mutation: *t.Mutation, Random: t.Search == "random", Seed: t.Seed}
	history, err := genetic.Maximize(ctx, fitness, bounds, settings, t.Observe)
	if err != nil {
		return nil, err
	}
	m.History = history
	return history[len(history)-1].Genes, nil
}
