package rank

import "github.com/termhood/termhood/lib/internal/extract"

// Terms returns the candidates of one part, in the order in which [Split.Judge] takes them.
func (s *Split) Terms(r *Ranking, part Part) []string {
	var terms []string
	for _, i := range r.Order {
		if part.holds(s.parts[i]) {
			terms = append(terms, s.set.Candidates[i].Term)
		}
	}
	return terms
}

// Fold divides the training part again, for cross-validation: one of so many
// folds, counted from 0, is the new test part, and the others are the new
// training part. The old test part is in neither, so its labels are never seen.
func (s *Split) Fold(fold, folds int, seed uint64) *Split {
	inner := &Split{set: s.set, matches: s.matches, parts: make([]Part, len(s.parts)), goldParts: make([]Part, len(s.goldParts))}
	for g := range inner.goldParts {
		inner.goldParts[g] = unused
	}
	for i, part := range s.parts {
		switch {
		case part != TrainPart:
			inner.parts[i] = unused
		case lot(extract.Key(s.set.Candidates[i].Term), seed, forFolds)%uint64(folds) == uint64(fold):
			inner.parts[i] = TestPart
		}
		for _, g := range s.matches[i] {
			inner.goldParts[g] = inner.parts[i]
		}
	}
	return inner
}
