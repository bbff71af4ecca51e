package rank

import (
	"context"
	"maps"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/extract"
)

// A Measure names a way to score candidates, such as "cvalue" or "m_a3c".
type Measure string

// A definition is all that a measure must supply.
type definition struct {
	label   string // its name in print
	formula string // tools differ in what they call a measure, so outputs quote this
	// needsGold says that it cannot be used without a gold list to fit it to.
	needsGold bool
	// prepare, if not nil, fills in what the measure keeps in a model.
	prepare func(ctx context.Context, m *Model, t Training) error
	// complete, if not nil, reports whether a model holds what score needs.
	complete func(m *Model) bool
	// score returns the score of each candidate.
	score func(ctx context.Context, m *Model, set *extract.Set) ([]float64, error)
}

var measures = map[Measure]definition{}

// register adds a measure. Each measure's file calls it once.
func register(name Measure, d definition) bool {
	measures[name] = d
	return true
}

// statistic adapts a score that depends on the candidates alone.
func statistic(score func(*extract.Set) []float64) func(context.Context, *Model, *extract.Set) ([]float64, error) {
	return func(_ context.Context, _ *Model, set *extract.Set) ([]float64, error) { return score(set), nil }
}

// each returns the score of every candidate.
func each(set *extract.Set, score func(i int, c *extract.Candidate) float64) []float64 {
	scores := make([]float64, len(set.Candidates))
	for i := range scores {
		scores[i] = score(i, &set.Candidates[i])
	}
	return scores
}

// Choices lists the measures by name.
func (Measure) Choices() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(measures)) {
		names = append(names, string(name))
	}
	return names
}

// Label returns the measure's name in print, such as "Mα³c".
func (m Measure) Label() string { return measures[m].label }

// Formula says exactly what the measure computes.
func (m Measure) Formula() string { return measures[m].formula }

// NeedsGold reports whether the measure must be fitted to gold terms.
func (m Measure) NeedsGold() bool { return measures[m].needsGold }

func (m Measure) definition() (definition, error) {
	d, ok := measures[m]
	if !ok {
		return d, fault.Inputf("unknown measure %q: %s", m, fault.Suggest(string(m), m.Choices()))
	}
	return d, nil
}
