package link

import (
	"slices"

	"github.com/termhood/termhood/lib/internal/link/internal/ngram"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
	"github.com/termhood/termhood/lib/internal/words"
)

const (
	// fewEntries is the number of entries up to which a query is compared with each.
	fewEntries = 2000
	// searchWidth is how many entries of a larger memory the index proposes by their characters.
	searchWidth = 256
	// nearWords is how many words propose their entries, for being near a query's word in meaning.
	nearWords = 16
)

// A searcher compares one query at a time with a memory. It belongs to one goroutine.
type searcher struct {
	*memory
	weights likeness
	// These compare the query, and one entry, with the entries and their heads.
	chars, headChars, entryChars, entryHead *ngram.Probe
	// These are scratch space, with a value for each concept.
	point, topic, cosines *ngram.Tally
	length                float64       // of the point, before it was scaled to 1
	nearest               map[int][]int // the result of nearestWords, by word

	// These describe the query that was last passed to aim.
	query              *query
	phrase             words.Phrase
	known              []int        // its words that have vectors, by their numbers there
	whole, head        []float64    // its unit vector and its head's, or nil
	dots, headMeanings *ngram.Tally // by row of words, for those that were asked about
	kernels            *ngram.Tally // by entry, for those that search compared
}

func (mem *memory) newSearcher() *searcher {
	concepts, rows := mem.ontology.Len(), len(mem.entriesWith)
	return &searcher{
		memory: mem, weights: mem.kernelWeights(), nearest: map[int][]int{},
		chars: mem.grams.Probe(), headChars: mem.headGrams.Probe(), entryChars: mem.grams.Probe(), entryHead: mem.headGrams.Probe(),
		point: ngram.NewTally(concepts), topic: ngram.NewTally(concepts), cosines: ngram.NewTally(concepts),
		dots: ngram.NewTally(rows), headMeanings: ngram.NewTally(rows), kernels: ngram.NewTally(len(mem.entries)),
	}
}

// borrowSearcher returns a searcher, and the function that gives it back. They are
// kept for the next batch, since making one takes time for every entry.
func (mem *memory) borrowSearcher() (s *searcher, release func()) {
	s = mem.searchers.Get().(*searcher)
	return s, func() { mem.searchers.Put(s) }
}

// aim sets the query. It reports whether the query has a word.
func (s *searcher) aim(q *query) bool {
	s.query, s.phrase = q, words.English.Parse(q.text)
	if len(s.phrase.Words) == 0 {
		return false
	}
	s.chars.Set(s.phrase.Stems())
	s.headChars.Set([]string{s.phrase.Words[s.phrase.Head].Stem})

	s.known, s.whole, s.head = s.known[:0], nil, nil
	s.dots.Clear()
	s.headMeanings.Clear()
	for k := 0; k < len(s.phrase.Words) && s.words != nil; k++ {
		i, ok := s.wordIndex(s.phrase.Words[k])
		if !ok {
			continue
		}
		if s.known = append(s.known, i); s.whole == nil {
			s.whole = make([]float64, s.words.Cols)
		}
		v := s.centredVector(i)
		if linalg.Axpy(1, v, s.whole); k == s.phrase.Head && linalg.Norm(v) > 0 {
			s.head = v
		}
	}
	unit(s.whole)
	return true
}

// search computes the kernel between the query and the entries that may be
// near it. It reports whether anything is known of the query.
func (s *searcher) search() bool {
	s.kernels.Clear()
	similar := false
	for _, e := range s.proposals() {
		if !s.kernels.Has(e) && s.sees(e) {
			l := s.likeness(e)
			s.kernels.Add(e, l.weighted(s.weights))
			similar = similar || l.chars >= leastKnown
		}
	}
	// A word that only a hidden symbol holds is not known.
	holdsWord := func(e int) bool {
		return slices.ContainsFunc(s.phrase.Words, func(w words.Word) bool { return slices.Contains(s.entries[e].stems, w.Stem) })
	}
	return s.whole != nil || similar || slices.ContainsFunc(s.kernels.Keys, holdsWord)
}

// proposals returns the entries to compare with the query, some of them twice.
func (s *searcher) proposals() []int {
	if len(s.entries) <= fewEntries {
		return count(len(s.entries))
	}
	entries := s.chars.Near(searchWidth)
	for _, word := range s.known[:min(len(s.known), maxWords)] {
		for _, w := range s.nearestWords(word) {
			for _, e := range s.entriesWith[w] {
				entries = append(entries, int(e))
			}
		}
	}
	return entries
}

// nearestWords returns the rows of words that are nearest in meaning to a word of the vectors.
func (s *searcher) nearestWords(word int) []int {
	if s.nearest[word] == nil {
		v, cosines := s.centredVector(word), ngram.NewTally(s.words.Rows)
		for w := range s.words.Rows {
			cosines.Add(w, linalg.Dot(v, s.words.Row(w)))
		}
		s.nearest[word] = cosines.Best(nearWords)
	}
	return s.nearest[word]
}

// sees reports whether the query may be compared with an entry. In training it may not with one that
// only its own document has. A symbol is not for a query that is written in everyday words.
func (s *searcher) sees(e int) bool {
	sketch := &s.sketches[e]
	isOwn := s.query.group != 0 && int(sketch.only) == s.query.group
	return !isOwn && (!sketch.symbol || words.MayHoldSymbol(s.query.text, s.entries[e].text))
}

// likeness compares the query with an entry. An entry's vector is the sum of its
// words' vectors, so the query is compared with each distinct word only once.
func (s *searcher) likeness(e int) likeness {
	sketch := &s.sketches[e]
	l := likeness{chars: s.chars.Cosine(e), headChars: s.headChars.Cosine(int(sketch.headGram))}
	if s.whole != nil && sketch.length > 0 {
		sum := 0.0
		for _, w := range s.wordRows[sketch.from:sketch.to] {
			if !s.dots.Has(int(w)) {
				s.dots.Add(int(w), linalg.Dot(s.whole, s.words.Row(int(w))))
			}
			sum += s.dots.Values[w]
		}
		l.meaning = closeness(sum / sketch.length)
	}
	if w := int(sketch.headWord); s.head != nil && w >= 0 {
		if !s.headMeanings.Has(w) {
			s.headMeanings.Add(w, closeness(linalg.Dot(s.head, s.words.Row(w))))
		}
		l.headMeaning = s.headMeanings.Values[w]
	}
	return l
}
