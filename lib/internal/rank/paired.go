package rank

import "github.com/termhood/termhood/lib/internal/significance"

// A Judged is a judgement with the key of the term at each of its ranks.
type Judged struct {
	Judgement
	Keys []string
}

// IsGold reports whether the term at a rank, counted from 0, is a gold term.
func (j Judgement) IsGold(rank int) bool { return j.hits[rank+1] > j.hits[rank] }

// An entry is a term's place in one of two rankings.
type entry struct {
	term       int32 // its number among the terms of both rankings
	second     bool  // whether this is its place in the second ranking
	hit, found int32 // what it adds to the counts of a Judgement
}

// A pairing is two rankings of much the same terms, merged rank by rank.
type pairing struct {
	entries []entry
	// gold holds, for each unit, the entries of the gold list that it stands for.
	// The units are the ranked terms, and then the gold terms that neither ranks.
	gold []int32
	// first and second are rebuilt for each round.
	first, second Judgement
}

// Paired prepares the comparison of two rankings by a score, such as
// [Judgement.RPrecision]. The unit is the term. Exchanging a term gives it, in
// each ranking, the rank that it had in the other, as in Venkatraman and Begg's
// (1996) test of two ROC curves. Ranks are exchanged and not scores, since the
// scores of two measures are on different scales.
func Paired(system, base Judged, score func(Judgement) float64) significance.Pair {
	p := newPairing(system, base)
	return significance.Pair{
		Units: len(p.gold),
		Swapped: func(marked []bool) float64 {
			p.restart(system.Gold, base.Gold)
			for _, e := range p.entries {
				p.side(e.second != marked[e.term]).extend(e)
			}
			return score(p.first) - score(p.second)
		},
		Drawn: func(times []int32) float64 {
			gold := 0
			for unit, n := range times {
				gold += int(n * p.gold[unit])
			}
			p.restart(gold, gold)
			for _, e := range p.entries {
				for range times[e.term] {
					p.side(e.second).extend(e)
				}
			}
			return score(p.first) - score(p.second)
		},
	}
}

func newPairing(first, second Judged) *pairing {
	p, numbers := new(pairing), map[string]int32{}
	add := func(j Judged, rank int, isSecond bool) {
		if rank >= j.Len() {
			return
		}
		term, seen := numbers[j.Keys[rank]]
		if !seen {
			term, numbers[j.Keys[rank]], p.gold = int32(len(p.gold)), int32(len(p.gold)), append(p.gold, 0)
		}
		e := entry{term, isSecond, j.hits[rank+1] - j.hits[rank], j.found[rank+1] - j.found[rank]}
		p.entries, p.gold[term] = append(p.entries, e), max(p.gold[term], e.found)
	}

	// An exchange can bring two terms to one rank. The rankings take turns to go first there.
	for rank := range max(first.Len(), second.Len()) {
		if rank%2 == 0 {
			add(first, rank, false)
			add(second, rank, true)
		} else {
			add(second, rank, true)
			add(first, rank, false)
		}
	}

	missing := max(first.Gold, second.Gold)
	for _, n := range p.gold {
		missing -= int(n)
	}
	for range missing {
		p.gold = append(p.gold, 1)
	}
	return p
}

// restart empties both judgements, and gives them the sizes of their gold lists.
func (p *pairing) restart(firstGold, secondGold int) {
	p.first.restart(firstGold)
	p.second.restart(secondGold)
}

func (p *pairing) side(second bool) *Judgement {
	if second {
		return &p.second
	}
	return &p.first
}

// restart empties a judgement, and keeps its memory.
func (j *Judgement) restart(gold int) {
	*j = Judgement{hits: append(j.hits[:0], 0), found: append(j.found[:0], 0), Gold: gold}
}

// extend ranks one more term.
func (j *Judgement) extend(e entry) {
	last := j.Len()
	j.hits, j.found = append(j.hits, j.hits[last]+e.hit), append(j.found, j.found[last]+e.found)
}
