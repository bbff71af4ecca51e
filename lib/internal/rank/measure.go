package rank

import (
	"context"

	"github.com/termhood/termhood/internal/registry"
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
	// own says that the scores are a user's. They are not rounded, since they may all be tiny.
	own bool
	// parameters are those of a [Formula].
	parameters []Parameter
	// prepare, if not nil, fills in what the measure keeps in a model.
	prepare func(ctx context.Context, m *Model, t Training) error
	// complete, if not nil, reports whether a model holds what score needs.
	complete func(m *Model) bool
	// score returns the score of each candidate.
	score func(ctx context.Context, m *Model, set *extract.Set) ([]float64, error)
}

// measures holds the measures. Each is defined in its own file.
var measures = registry.New[definition]("measure")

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
func (Measure) Choices() []string { return measures.Names() }

// Label returns the measure's name in print, such as "Mα³c".
func (m Measure) Label() string { return measures.Get(string(m)).label }

// Formula says exactly what the measure computes.
func (m Measure) Formula() string { return measures.Get(string(m)).formula }

// NeedsGold reports whether the measure must be fitted to gold terms.
func (m Measure) NeedsGold() bool { return measures.Get(string(m)).needsGold }

func (m Measure) definition() (definition, error) { return measures.Find(string(m)) }
