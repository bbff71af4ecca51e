package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
)

// A Ranking is an order of a set's candidates.
type Ranking struct {
	Order  []int32   // candidates, the best first
	Scores []float64 // by candidate
	// Selected is how many of Order pass the model's cut-off; all, if it has none.
	Selected int
	// Abroad says that the model took the corpus for one of another domain.
	Abroad bool
}

// rounded keeps nine decimals, so that scores that are equal on paper tie. It
// also turns -0 into 0.
func rounded(score float64) float64 { return math.RoundToEven(float64(score*1e9))/1e9 + 0 }

// newRanking rounds the scores and sorts by them.
func newRanking(set *extract.Set, scores []float64, seed uint64) *Ranking {
	for i := range scores {
		scores[i] = rounded(scores[i])
	}
	return sortByScore(set, scores, seed)
}

// sortByScore sorts by score. Most candidates occur once and tie with thousands
// of others, so any order with a meaning would decide the evaluation: ties go
// by a seeded hash of the term.
func sortByScore(set *extract.Set, scores []float64, seed uint64) *Ranking {
	type entry struct {
		score     float64
		lot       uint32
		candidate int32
	}
	entries := make([]entry, len(scores))
	for i := range scores {
		entries[i] = entry{scores[i], uint32(lot(set.Candidates[i].Term, seed, forTies)), int32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.score > b.score:
			return -1
		case a.score < b.score:
			return 1
		case a.lot != b.lot:
			return cmp.Compare(a.lot, b.lot)
		}
		return cmp.Compare(a.candidate, b.candidate)
	})
	r := &Ranking{Order: make([]int32, len(entries)), Scores: scores, Selected: len(entries)}
	for i, e := range entries {
		r.Order[i] = e.candidate
	}
	return r
}

// Each use of a seed has lots of its own.
const (
	forTies = iota + 1
	forSplit
	forFolds
)

// lot returns a random number that depends only on its arguments.
func lot(text string, seed, use uint64) uint64 {
	return uint64(hashing.Of(text).With(hashing.Hash(seed)).With(hashing.Hash(use)))
}
