package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/cvalue"
)

// A landscape computes [cvalue.Fitness] thousands of times a second. Candidates that
// share role, length, frequency and parent frequencies are scored once, as a
// group, and nothing is sorted but the scores next to the five ranks. Where a
// rank falls among equal scores, it counts the gold expected of a random order.
type landscape struct {
	ranks   [5]int
	roles   [3]roleGroups
	tallies []tally // by group, one role after another

	// Kept between calls to save allocating them.
	scores    []float64 // by group
	previous  []int32   // by group, the one before it in its cell, plus 1
	histogram [2 * halfCells]cell
	near      []tie
}

// roleGroups are the groups of one role.
type roleGroups struct {
	groups  []group
	norms   normTable
	weights []float64 // by length
}

// A group is all that C-Value* sees of a candidate, but for its role.
type group struct {
	frequency       float64
	length, parents int32 // parents is an index in the normTable
}

// A tally counts candidates, and the gold terms among them.
type tally struct{ size, gold int32 }

func (t tally) plus(u tally) tally { return tally{t.size + u.size, t.gold + u.gold} }

// A cell holds the groups within a narrow range of scores.
type cell struct {
	tally
	last int32 // its last group, plus 1
}

// A tie is the candidates that have one score.
type tie struct {
	score float64
	tally
}

// newLandscape groups the training candidates of a split. The N of the fitness
// is their number or, if goldAsTotal, that of the gold terms among them.
func newLandscape(s *Split, goldAsTotal bool) *landscape {
	l := &landscape{}
	var tallies [len(l.roles)]map[group]tally
	var parents []int
	for i := range s.set.Candidates {
		if s.parts[i] != TrainPart {
			continue
		}
		c := &s.set.Candidates[i]
		r := &l.roles[c.Role]
		parents = appendParentFrequencies(parents[:0], s.set, c)
		g := group{float64(c.Frequency), int32(c.Length), r.norms.add(parents)}
		if tallies[c.Role] == nil {
			tallies[c.Role] = map[group]tally{}
		}
		known, this := tallies[c.Role][g], tally{1, int32(min(1, len(s.matches[i])))}
		if known.size == 0 {
			r.groups = append(r.groups, g)
		}
		tallies[c.Role][g] = known.plus(this)
		for len(r.weights) <= c.Length {
			r.weights = append(r.weights, 0)
		}
	}
	for role, r := range l.roles {
		for _, g := range r.groups {
			l.tallies = append(l.tallies, tallies[role][g])
		}
	}
	l.prepare(goldAsTotal)
	return l
}

// prepare sets the five ranks and makes room for the scores, once the tallies are known.
func (l *landscape) prepare(goldAsTotal bool) {
	var all tally
	for _, t := range l.tallies {
		all = all.plus(t)
	}
	if l.ranks = cvalue.FitnessRanks(int(all.size)); goldAsTotal {
		l.ranks = cvalue.FitnessRanks(int(all.gold))
	}
	l.scores, l.previous = make([]float64, len(l.tallies)), make([]int32, len(l.tallies))
}

// fitness scores every group by C-Value*, and returns the fitness of that ranking.
func (l *landscape) fitness(p cvalue.Parameters) float64 {
	scores := l.scores
	for role := range l.roles {
		alpha, beta, c := p.For(cvalue.Role(role))
		scores = l.roles[role].score(scores, alpha, beta, c)
	}
	return l.fitnessOfScores()
}

// fitnessOfScores sorts the groups' scores roughly into a histogram, and walks down it to each of the five ranks.
func (l *landscape) fitnessOfScores() float64 {
	clear(l.histogram[:])
	for i, score := range l.scores {
		c := &l.histogram[cellOf(score)]
		l.previous[i], c.last, c.tally = c.last, int32(i+1), c.plus(l.tallies[i])
	}
	sum, cells := 0.0, l.histogram[:]
	var above tally
	for _, rank := range l.ranks {
		for len(cells) > 1 && int(above.size+cells[0].size) < rank {
			above, cells = above.plus(cells[0].tally), cells[1:]
		}
		sum += float64(above.gold) + l.goldAtTop(cells[0], int32(rank)-above.size)
	}
	return sum
}

// score writes each group's [cvalue.Star] to the front of scores, and returns the rest.
func (r *roleGroups) score(scores []float64, alpha, beta, c float64) []float64 {
	for length := 1; length < len(r.weights); length++ {
		r.weights[length] = cvalue.LengthWeight(length, alpha)
	}
	// Adding this and taking it away rounds to about 1e-9, faster than rounded does.
	const coarse = 0x1.8p22
	weights, norms := r.weights, r.norms.at(beta)
	for i, g := range r.groups {
		scores[i] = float64(weights[g.length]*(g.frequency-float64(c*norms[g.parents]))) + coarse - coarse
	}
	return scores[len(r.groups):]
}

// goldAtTop counts the gold among the n highest candidates of a cell.
func (l *landscape) goldAtTop(c cell, n int32) float64 {
	l.near = l.near[:0]
	for i := c.last - 1; i >= 0; i = l.previous[i] - 1 {
		if last := len(l.near) - 1; last >= 0 && l.near[last].score == l.scores[i] {
			l.near[last].tally = l.near[last].plus(l.tallies[i])
		} else {
			l.near = append(l.near, tie{l.scores[i], l.tallies[i]})
		}
	}
	slices.SortFunc(l.near, func(a, b tie) int { return cmp.Compare(b.score, a.score) })
	var above, tied tally
	for i, t := range l.near {
		if tied = tied.plus(t.tally); i+1 < len(l.near) && l.near[i+1].score == t.score {
			continue
		}
		if above.size+tied.size >= n {
			return float64(above.gold) + float64(float64(tied.gold)*float64(n-above.size))/float64(tied.size)
		}
		above, tied = above.plus(tied), tally{}
	}
	return float64(above.gold)
}

// halfCells is the number of cells for each sign: 32 for each power of two
// from 2^-8 to 2^8.
const halfCells = 512

// cellOf places a score in the histogram, the highest first. The sign takes no
// branch, since it cannot be predicted.
func cellOf(score float64) int {
	bits := int64(math.Float64bits(score))
	size := min(max(bits&math.MaxInt64>>47-(1023-8)<<5, 0), halfCells-1)
	return int(halfCells + (size ^ ^(bits >> 63)))
}
