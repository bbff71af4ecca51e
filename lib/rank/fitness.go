package rank

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/extract"
	"github.com/termhood/termhood/lib/internal/exact"
)

// Fitness is Σ r(i) over i = N/6, 2N/6, ..., 5N/6, from the slide "Parameter
// optimisation", where r(i) counts the gold terms among the i highest ranked.
func Fitness(j Judgement, n int) int {
	sum := 0
	for _, i := range fitnessRanks(n) {
		sum += j.Hits(i)
	}
	return sum
}

func fitnessRanks(n int) [5]int { return [...]int{n / 6, 2 * n / 6, 3 * n / 6, 4 * n / 6, 5 * n / 6} }

// A landscape computes [Fitness] thousands of times a second. Candidates that
// share role, length, frequency and parent frequencies are scored once, as a
// group, and nothing is sorted but the scores next to the five ranks. Where a
// rank falls among equal scores, it counts the gold expected of a random order.
type landscape struct {
	ranks    [5]int
	groups   []group
	nestings []nesting
	// logs holds the logarithm of each distinct frequency of a parent.
	logs    []float64
	longest int

	// Kept between calls to save work.
	betas         [2]float64 // those for which norms were computed
	powers, norms []float64
	weights       []float64 // by role and length
	scores        []float64
	cells         []uint16
	near          []tie
	histogram     [2 * halfCells]tally
}

// A tally counts candidates, and the gold terms among them.
type tally struct{ size, gold int32 }

func (t tally) plus(u tally) tally { return tally{t.size + u.size, t.gold + u.gold} }

type group struct {
	frequency float64
	weight    int32 // index in weights
	nesting   int32
	role      extract.Role
	tally
}

// A nesting is the frequencies of a term's parents, as a multiset.
type nesting struct {
	role    extract.Role
	parents int
	sum     float64
	runs    []run
}

type run struct {
	frequency int32 // index in logs
	times     float64
}

type tie struct {
	score float64
	tally
}

const roles = 3

func newLandscape(s *Split, goldAsTotal bool) *landscape {
	l := &landscape{}
	groups, nestings, logs := map[group]int{}, map[string]int32{}, map[int]int32{}
	var all tally
	var parents []int
	var name []byte
	for i := range s.set.Candidates {
		if s.parts[i] != TrainPart {
			continue
		}
		c := &s.set.Candidates[i]
		parents = appendParentFrequencies(parents[:0], s.set, c)
		slices.Sort(parents)
		name = append(name[:0], byte(c.Role))
		for _, f := range parents {
			name = binary.AppendUvarint(name, uint64(f))
		}
		n, ok := nestings[string(name)]
		if !ok {
			n = int32(len(l.nestings))
			nestings[string(name)] = n
			l.addNesting(c.Role, parents, logs)
		}
		kind := group{frequency: float64(c.Frequency), weight: int32(c.Length*roles + int(c.Role)), nesting: n, role: c.Role}
		g, ok := groups[kind]
		if !ok {
			g = len(l.groups)
			groups[kind], l.groups = g, append(l.groups, kind)
		}
		this := tally{1, int32(min(1, len(s.matches[i])))}
		l.groups[g].tally, all = l.groups[g].plus(this), all.plus(this)
		l.longest = max(l.longest, c.Length)
	}
	if l.ranks = fitnessRanks(int(all.size)); goldAsTotal {
		l.ranks = fitnessRanks(int(all.gold))
	}
	l.powers, l.norms = make([]float64, len(l.logs)), make([]float64, len(l.nestings))
	l.weights = make([]float64, (l.longest+1)*roles)
	l.scores, l.cells = make([]float64, len(l.groups)), make([]uint16, len(l.groups))
	return l
}

func (l *landscape) addNesting(role extract.Role, sorted []int, logs map[int]int32) {
	n := nesting{role: role, parents: len(sorted), sum: Norm(sorted, 1)}
	for i, f := range sorted {
		if i == 0 || f != sorted[i-1] {
			if _, ok := logs[f]; !ok {
				logs[f], l.logs = int32(len(l.logs)), append(l.logs, exact.Log(float64(f)))
			}
			n.runs = append(n.runs, run{frequency: logs[f]})
		}
		n.runs[len(n.runs)-1].times++
	}
	l.nestings = append(l.nestings, n)
}

// setNorms computes [Norm] for the nestings of one role.
func (l *landscape) setNorms(role extract.Role, beta float64) {
	if l.betas[role-extract.Head] == beta {
		return
	}
	l.betas[role-extract.Head] = beta
	for i, log := range l.logs {
		l.powers[i] = exact.Exp(float64(beta * log))
	}
	for i := range l.nestings {
		switch n := &l.nestings[i]; {
		case n.role != role:
		case n.parents == 1 || beta == 1:
			l.norms[i] = n.sum
		default:
			sum := 0.0
			for _, r := range n.runs {
				sum += float64(r.times * l.powers[r.frequency])
			}
			l.norms[i] = exact.Exp(exact.Log(sum) / beta)
		}
	}
}

func (l *landscape) fitness(p Parameters) float64 {
	l.setNorms(extract.Head, p.BetaH)
	l.setNorms(extract.Modifier, p.BetaM)
	var penalties [roles]float64
	for role := range extract.Role(roles) {
		alpha, _, c := p.For(role)
		penalties[role] = c
		for length := 1; length <= l.longest; length++ {
			l.weights[length*roles+int(role)] = LengthWeight(length, alpha)
		}
	}
	clear(l.histogram[:])
	for i := range l.groups {
		g := &l.groups[i]
		score := rounded(float64(l.weights[g.weight] * (g.frequency - float64(penalties[g.role]*l.norms[g.nesting]))))
		cell := cellOf(score)
		l.scores[i], l.cells[i] = score, cell
		l.histogram[cell] = l.histogram[cell].plus(g.tally)
	}
	sum, cell := 0.0, 0
	var above tally
	for _, rank := range l.ranks {
		for cell < len(l.histogram)-1 && int(above.size+l.histogram[cell].size) < rank {
			above = above.plus(l.histogram[cell])
			cell++
		}
		sum += float64(above.gold) + l.goldAtTop(uint16(cell), int32(rank)-above.size)
	}
	return sum
}

// goldAtTop counts the gold among the n highest candidates of a cell.
func (l *landscape) goldAtTop(cell uint16, n int32) float64 {
	l.near = l.near[:0]
	for i, c := range l.cells {
		if c == cell {
			l.near = append(l.near, tie{l.scores[i], l.groups[i].tally})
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

// cellOf places a score in the histogram, the highest first.
func cellOf(score float64) uint16 {
	bits := math.Float64bits(score)
	size := uint16(min(max(int(bits<<1>>48)-(1023-8)<<5, 0), halfCells-1))
	if bits>>63 == 1 {
		return halfCells + size
	}
	return halfCells - 1 - size
}
