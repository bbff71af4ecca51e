package normalize

import (
	"slices"

	"github.com/termhood/termhood/lib/normalize/internal/phrase"
)

// The evidence for one candidate is what the features of rerank are computed from.
type evidence struct {
	concept int
	// From the regression.
	cosine, bestCosine float64
	place              int     // by cosine, from 0
	vote, mass         float64 // the neighbours' weight on it, and on it and what lies below it
	likeFirst          float64 // its Wang similarity to the concept in first place
	// From its names in the ontology, and from the training mentions that have it.
	names, mentions match
	label           bool    // the mention is its label, not only a synonym
	sameShare       float64 // its share of the training mentions that are this mention
	headShare       float64 // and of those that have this mention's head
	uses            int
	// From the ontology.
	ancestors, children int
	// From the document.
	inText          float64 // how much of a name the text holds, beyond the mention
	echo, echoAlike float64 // the cosine with which another mention has it; one that holds this one's head
}

// A match is how near the mention is to some phrases, each number for the phrase that is best by it.
type match struct {
	likeness
	kernel float64
	same   bool    // one has the same words
	within float64 // the share of a phrase that is in the mention, by idf
	covers float64 // the share of the mention that is in a phrase
	both   float64 // the product of those two
	part   float64 // covers, for a phrase wholly within the mention
	core   float64 // part, for a phrase that also holds the head
	// clash is set if the nearest phrase and the mention differ in a number or a single letter.
	clash bool
	// words has a bit for each word of the mention that the phrase best by both holds.
	words uint64
}

// A wording is a query's stems, weighted.
type wording struct {
	stems []string
	idf   []float64
	total float64
	head  string
}

// maxWords is how many words of a mention are matched one by one.
const maxWords = 64

func (s *searcher) wording() wording {
	w := wording{head: s.phrase.Words[s.phrase.Head].Stem}
	for _, stem := range s.phrase.Stems() {
		if len(w.stems) < maxWords && !slices.Contains(w.stems, stem) {
			idf := s.idf(stem)
			w.stems, w.idf, w.total = append(w.stems, stem), append(w.idf, idf), w.total+idf
		}
	}
	return w
}

// share returns the share of the query that lies in some of its words.
func (w wording) share(words uint64) float64 {
	sum := 0.0
	for i, idf := range w.idf {
		if words>>i&1 == 1 {
			sum += idf
		}
	}
	return sum / w.total
}

// overlap returns the query's words that an entry holds, and the shares of the
// entry that lie in the query and, failing that, in the text.
func (s *searcher) overlap(w wording, e *entry, text map[string]bool) (words uint64, within, inText float64) {
	total := 0.0
	for k, stem := range e.stems {
		total += e.idf[k]
		if i := slices.Index(w.stems, stem); i >= 0 {
			words, within = words|1<<i, within+e.idf[k]
		} else if text[stem] {
			inText += e.idf[k]
		}
	}
	return words, within / total, inText / total
}

// add takes one more phrase into account.
func (m *match) add(s *searcher, w wording, e int, words uint64, within float64) {
	entry, l, covers := &s.entries[e], s.likeness(e), w.share(words)
	m.likeness = likeness{max(m.chars, l.chars), max(m.headChars, l.headChars), max(m.meaning, l.meaning), max(m.headMeaning, l.headMeaning)}
	if s.kernel[e] > m.kernel {
		m.kernel, m.clash = s.kernel[e], hasOwnMark(w.stems, entry.stems) || hasOwnMark(entry.stems, w.stems)
	}
	if within*covers > m.both {
		m.both, m.words = within*covers, words
	}
	m.within, m.covers = max(m.within, within), max(m.covers, covers)
	if within == 1 {
		m.same, m.part = m.same || covers == 1, max(m.part, covers)
		if slices.Contains(entry.stems, w.head) {
			m.core = max(m.core, covers)
		}
	}
}

// hasOwnMark reports whether a holds a number or a single letter that b lacks.
func hasOwnMark(a, b []string) bool {
	return slices.ContainsFunc(a, func(stem string) bool {
		return (len(stem) == 1 || phrase.IsNumber(stem)) && !slices.Contains(b, stem)
	})
}

// weigh compares the searcher's query with every example of a candidate.
func (s *searcher) weigh(x *evidence, w wording, text map[string]bool) {
	for _, e := range s.byConcept[x.concept] {
		named, preferred, mentioned := false, false, 0
		for _, u := range s.entries[e].uses {
			switch {
			case u.hiddenFrom(s.query) || !slices.Contains(u.concepts, x.concept):
			case u.group == 0:
				named, preferred = true, preferred || u.preferred
			default:
				mentioned++
			}
		}
		words, within, inText := s.overlap(w, &s.entries[e], text)
		if named {
			x.names.add(s, w, e, words, within)
			x.label = x.label || preferred && within == 1 && w.share(words) == 1
			if within+inText > 0.999 {
				x.inText = max(x.inText, inText)
			}
		}
		if mentioned > 0 {
			x.mentions.add(s, w, e, words, within)
			x.uses += mentioned
		}
	}
}

// shares returns each concept's share of the training mentions among some
// entries. Half a mention is held back, since one alone is no certainty.
func (s *searcher) shares(entries []int) map[int]float64 {
	shares, n := map[int]float64{}, 0.5
	for _, e := range entries {
		for _, u := range s.entries[e].uses {
			if u.group != 0 && !u.hiddenFrom(s.query) {
				n++
				for _, c := range u.concepts {
					shares[c]++
				}
			}
		}
	}
	for c := range shares {
		shares[c] /= n
	}
	return shares
}
