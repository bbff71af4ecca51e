package rank

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/extract"
)

// Given returns a model that ranks by scores that were computed elsewhere. A term
// stands for the candidate that is spelt as it is or, failing that, that has its
// [extract.Key] or is a variant of it. Candidates with no score come last.
func Given(name string, scores map[string]float64) (*Model, error) {
	g := given{name: name, scores: maps.Clone(scores), terms: slices.Sorted(maps.Keys(scores)), byKey: map[string]float64{}}
	if len(scores) == 0 {
		return nil, fault.Inputf("%s has no term with a score", name)
	}
	lowest := math.Inf(1)
	for _, term := range g.terms {
		score, key := scores[term], extract.Key(term)
		if math.IsNaN(score) {
			return nil, fault.Inputf("%s gives %q a score that is not a number", name, term)
		}
		if best, ok := g.byKey[key]; !ok || score > best {
			g.byKey[key] = score
		}
		lowest = min(lowest, score)
	}
	d := &definition{label: name, formula: "scores that were computed elsewhere", own: true, score: g.score}
	return &Model{Measure: Measure(name), Cutoff: &Cutoff{Score: lowest}, defined: d}, nil
}

type given struct {
	name          string
	terms         []string // in alphabetical order
	scores, byKey map[string]float64
}

// score looks up each candidate, and warns of terms and candidates that found no partner.
func (g given) score(ctx context.Context, _ *Model, set *extract.Set) ([]float64, error) {
	var missing []string
	keys := make(map[string]bool, len(set.Candidates))
	scores := each(set, func(_ int, c *extract.Candidate) float64 {
		best, found := math.Inf(-1), false
		for _, form := range append([]string{c.Term}, c.Variants...) {
			key := extract.Key(form)
			score, ok := g.scores[form]
			if keys[key] = true; !ok {
				score, ok = g.byKey[key]
			}
			if ok {
				best, found = max(best, score), true
			}
		}
		if !found {
			missing = append(missing, c.Term)
		}
		return best
	})

	unknown := slices.DeleteFunc(slices.Clone(g.terms), func(term string) bool { return keys[extract.Key(term)] })
	if len(unknown) == len(g.terms) {
		return nil, fault.Inputf("none of the terms of %s is a candidate: %s", g.name, fault.Examples(unknown))
	}
	if len(unknown) > 0 {
		progress.Warn(ctx, fmt.Sprintf("terms of %s that are not candidates are left out: %s", g.name, fault.Examples(unknown)))
	}
	if len(missing) > 0 {
		progress.Warn(ctx, fmt.Sprintf("candidates that %s gives no score come last: %s", g.name, fault.Examples(missing)))
	}
	return scores, nil
}

// TrainingLabel says whether a candidate is a gold term, if it lies in the training part. Otherwise it is nil.
func (s *Split) TrainingLabel(candidate int) *bool {
	if s.parts[candidate] != TrainPart {
		return nil
	}
	return new(len(s.matches[candidate]) > 0)
}
