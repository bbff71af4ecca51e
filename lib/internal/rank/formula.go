package rank

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/genetic"
)

// A Formula is a measure that scores each candidate by itself. Users' measures have this form.
type Formula struct {
	// Parameters are what the genetic algorithm fits. There may be none.
	Parameters []Parameter
	// Bind returns the function that scores a candidate, given a value for each parameter.
	Bind func(values []float64) func(Candidate) float64
}

// A Parameter is a number in a formula, with the range in which to search for it.
type Parameter struct {
	Name      string
	Low, High float64
}

// Plain returns the formula of a function that has no parameters.
func Plain(score func(Candidate) float64) Formula {
	return Formula{Bind: func([]float64) func(Candidate) float64 { return score }}
}

// Define makes a user's formula a measure, in place of any that the user gave that name before.
func Define(name string, f Formula) error {
	d := f.definition(name, "your own measure")
	d.own = true
	return measures.DefineOwn(name, d)
}

// IsOwn reports whether a user defined the measure.
func (m Measure) IsOwn() bool { return measures.IsOwn(string(m)) }

func (f Formula) definition(label, formula string) definition {
	guard := &usercode.Guard{What: "the measure " + label}
	d := definition{label: label, formula: formula, parameters: f.Parameters}
	d.score = func(ctx context.Context, m *Model, set *extract.Set) ([]float64, error) {
		scores := make([]float64, len(set.Candidates))
		if err := f.score(ctx, guard, m.Fitted, candidatesOf(set), scores); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(scores, math.IsNaN); i >= 0 {
			return nil, fault.Inputf("%s gives %q a score that is not a number", guard.What, set.Candidates[i].Term)
		}
		return scores, nil
	}
	if d.needsGold = len(f.Parameters) > 0; d.needsGold {
		d.prepare = func(ctx context.Context, m *Model, t Training) error { return f.fit(ctx, guard, m, t) }
		d.complete = func(m *Model) bool { return len(m.Fitted) == len(f.Parameters) }
	}
	return d
}

// score fills in the scores of some candidates, with the parameters at the given values.
func (f Formula) score(ctx context.Context, guard *usercode.Guard, values []float64, candidates []Candidate, scores []float64) error {
	return guard.Do(ctx, func() error {
		score := f.Bind(values)
		for i := 0; i < len(candidates) && ctx.Err() == nil; i++ {
			scores[i] = score(candidates[i])
		}
		return ctx.Err()
	})
}

// fit searches for the parameters with the highest fitness, summed over the corpora, as for C-Value*.
func (f Formula) fit(ctx context.Context, guard *usercode.Guard, m *Model, t Training) (err error) {
	candidates, landscapes := make([][]Candidate, len(t.Splits)), make([]*landscape, len(t.Splits))
	for i, split := range t.Splits {
		candidates[i], landscapes[i] = ungroupedLandscape(split, t.Total == "gold")
	}
	var bounds []genetic.Bounds
	for _, p := range f.Parameters {
		bounds = append(bounds, genetic.Bounds{Low: p.Low, High: p.High})
	}

	// A failure of the user's function ends the search.
	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	m.Fitted, err = m.search(searching, t, bounds, func(values []float64) (sum float64) {
		for i, l := range landscapes {
			if err := f.score(searching, guard, values, candidates[i], l.scores); err != nil {
				stop(err)
			} else if !slices.ContainsFunc(l.scores, math.IsNaN) {
				sum += l.fitnessOfScores()
			}
		}
		return sum
	})
	if searching.Err() != nil {
		return context.Cause(searching)
	}
	return err
}

// ungroupedLandscape returns a split's training candidates, and a landscape in which each
// is a group of its own, since a formula may tell any two apart.
func ungroupedLandscape(s *Split, goldAsTotal bool) ([]Candidate, *landscape) {
	var training []Candidate
	l := &landscape{}
	for i, c := range candidatesOf(s.set) {
		if s.parts[i] == TrainPart {
			training, l.tallies = append(training, c), append(l.tallies, tally{1, int32(min(1, len(s.matches[i])))})
		}
	}
	l.prepare(goldAsTotal)
	return training, l
}

// FittedValues yields the name and value of each parameter of a fitted [Formula].
func (m *Model) FittedValues(yield func(name string, value float64) bool) {
	d, _ := m.definition()
	for i, p := range d.parameters {
		if !yield(p.Name, m.Fitted[i]) {
			return
		}
	}
}

// Label returns the name in print of the model's measure.
func (m *Model) Label() string {
	d, _ := m.definition()
	return d.label
}

// Formula says what the model's measure computes, with the values that were fitted to a user's.
func (m *Model) Formula() string {
	d, _ := m.definition()
	parts := []string{d.formula}
	for name, value := range m.FittedValues {
		parts = append(parts, fmt.Sprintf("%s = %.4g", name, value))
	}
	return strings.Join(parts, ", ")
}

// IsOwn reports whether the model ranks by a user's function or scores, which its file could not hold.
func (m *Model) IsOwn() bool {
	d, _ := m.definition()
	return d.own
}

// definition returns the measure that the model was made with, even if its name has been defined again since.
func (m *Model) definition() (definition, error) {
	if m.defined != nil {
		return *m.defined, nil
	}
	return m.Measure.definition()
}
