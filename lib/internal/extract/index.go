package extract

import (
	"iter"
	"slices"
)

// An Index finds candidates by their words alone, whatever the tags and trees.
type Index struct {
	set        *Set
	book       *phrasebook
	candidates []int32 // by phrase
}

// Index builds the set's index, in time linear in its occurrences.
func (s *Set) Index() *Index {
	x := &Index{set: s, book: newPhrasebook(s.Text.Forms, lower), candidates: []int32{None}}
	for _, o := range s.Occurrences {
		phrase := x.book.add(s.Text.Tokens[o.From:o.To])
		for len(x.candidates) < x.book.size() {
			x.candidates = append(x.candidates, None)
		}
		x.candidates[phrase] = o.Candidate
	}
	return x
}

// Candidate returns the candidate that has the words of tokens, or None.
func (x *Index) Candidate(tokens []Token) int32 { return x.candidates[x.book.find(tokens)] }

// Matches yields each run of Text.Tokens[from:to] that has the words of a
// candidate. The role of a match is Loose.
func (x *Index) Matches(from, to int) iter.Seq[Occurrence] {
	return func(yield func(Occurrence) bool) {
		for start := from; start < to; start++ {
			phrase := int32(0)
			for end := start + 1; end <= to; end++ {
				if phrase = x.book.extend(phrase, x.set.Text.Tokens[end-1]); phrase == 0 {
					break
				}
				if c := x.candidates[phrase]; c != None && !yield(Occurrence{c, int32(start), int32(end), Loose}) {
					return
				}
			}
		}
	}
}

// Inner returns the other candidates whose words lie within this one's.
func (x *Index) Inner(candidate int) []int32 {
	var inner []int32
	first := x.set.Candidates[candidate].First
	for match := range x.Matches(int(first.From), int(first.To)) {
		if int(match.Candidate) != candidate && !slices.Contains(inner, match.Candidate) {
			inner = append(inner, match.Candidate)
		}
	}
	return inner
}
