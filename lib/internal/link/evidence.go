package link

import (
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/words"
)

// The evidence for one candidate is what the features of rerank are computed from.
type evidence struct {
	concept int

	// From the regression.
	cosine, bestCosine float64
	place              int     // by cosine, from 0
	vote               float64 // the neighbours' weight on it
	likeFirst          float64 // its Wang similarity to the concept in first place

	// From its names in the ontology, and from the training mentions that have it.
	names, mentions match
	label           bool    // the mention is its label, not only a synonym
	sameShare       float64 // its share of the training mentions that are this mention
	headShare       float64 // and of those that have this mention's head
	uses            int

	// From its place in the ontology.
	ancestors, children int
	lineage             float64 // the share of the mention that its names and its ancestors' hold

	// From the document.
	inText          float64 // how much of a name the text holds, beyond the mention
	echo, echoAlike float64 // the cosine with which another mention has it; one that holds this one's head
	topic           float64 // its cosine with the sum of the other mentions' concepts
}

// A match is how near the mention is to some phrases, each number for the phrase
// that is best by it. Shares are of words, by their roots and weighted by idf.
type match struct {
	likeness
	kernel float64
	same   bool    // one has the same words, or the same letters
	within float64 // the share of a phrase that is in the mention
	covers float64 // the share of the mention that is in a phrase
	both   float64 // the product of those two
	part   float64 // covers, for a phrase wholly within the mention
	core   float64 // part, for a phrase that also holds the head
	// clash is set if the nearest phrase and the mention differ in a number or a single letter.
	clash bool
	// contradicts is set if the nearest phrase cannot name what the mention does.
	contradicts bool
	// words are those of the mention that the phrase best by both holds.
	words wordSet
}

// A wordSet has a bit for each of the first maxWords distinct words of a mention.
type wordSet uint64

const maxWords = 64

// A wording is a query's distinct words, weighted.
type wording struct {
	stems, roots []string
	all          []string // the stems in order, with their repeats
	idf          []float64
	total        float64
	head         string // a stem
	letters      string // all the stems, with no space between
}

func (r *rerank) wording(p words.Phrase) wording {
	w := wording{all: p.Stems(), head: p.Words[p.Head].Stem, letters: strings.Join(p.Stems(), "")}
	for _, stem := range p.Stems() {
		if len(w.stems) < maxWords && !slices.Contains(w.stems, stem) {
			idf := r.idf(stem)
			w.stems, w.idf, w.total = append(w.stems, stem), append(w.idf, idf), w.total+idf
		}
	}
	w.roots = words.Roots(w.stems)
	return w
}

// share returns the share of the query that lies in some of its words.
func (w wording) share(words wordSet) float64 {
	sum := 0.0
	for i, idf := range w.idf {
		if words>>i&1 == 1 {
			sum += idf
		}
	}
	return sum / w.total
}

// An overlap is what an entry and a query have in common.
type overlap struct {
	words  wordSet
	within float64 // the share of the entry that is in the query
	inText float64 // the rest of it, if all that is in the query's document
}

func (r *rerank) overlap(w wording, e int, text map[string]bool) overlap {
	var o overlap
	total, missing := 0.0, false
	for k, root := range r.roots[e] {
		idf := r.weighted[e][k]
		total += idf
		switch i := slices.Index(w.roots, root); {
		case i >= 0:
			o.words, o.within = o.words|1<<i, o.within+idf
		case !text[r.entries[e].stems[k]]:
			missing = true
		}
	}
	if o.within /= total; !missing {
		o.inText = 1 - o.within
	}
	return o
}

// add takes the searcher's entry e into account.
func (m *match) add(s *searcher, w wording, e int, o overlap, roots []string) {
	stems, l, covers := s.entries[e].stems, s.likeness(e), w.share(o.words)
	m.likeness = likeness{chars: max(m.chars, l.chars), headChars: max(m.headChars, l.headChars), meaning: max(m.meaning, l.meaning)}
	if kernel := l.weighted(s.weights); kernel > m.kernel {
		m.kernel, m.clash = kernel, hasOwnMark(w.stems, stems) || hasOwnMark(stems, w.stems)
		m.contradicts = words.Contradicts(w.all, stems)
	}
	if o.within*covers > m.both {
		m.both, m.words = o.within*covers, o.words
	}
	m.within, m.covers = max(m.within, o.within), max(m.covers, covers)
	m.same = m.same || m.both == 1 || spells(stems, w.letters)
	if o.within == 1 {
		if m.part = max(m.part, covers); slices.Contains(roots, words.Root(w.head)) {
			m.core = max(m.core, covers)
		}
	}
}

// spells reports whether the stems, run together, are these letters, as "club foot" is "clubfoot".
func spells(stems []string, letters string) bool {
	for _, stem := range stems {
		var ok bool
		if letters, ok = strings.CutPrefix(letters, stem); !ok {
			return false
		}
	}
	return letters == ""
}

// hasOwnMark reports whether a holds a number or a single letter that b lacks.
func hasOwnMark(a, b []string) bool {
	return slices.ContainsFunc(a, func(stem string) bool {
		return words.IsMark(stem) && !slices.Contains(b, stem)
	})
}

// matchExamples compares the searcher's query with every name and training mention of a candidate.
func (r *rerank) matchExamples(x *evidence, s *searcher, w wording, text map[string]bool) {
	for _, name := range r.namesOf[x.concept] {
		if !s.sees(name.entry) {
			continue
		}
		o := r.overlap(w, name.entry, text)
		x.names.add(s, w, name.entry, o, r.roots[name.entry])
		x.label = x.label || name.preferred && o.within == 1 && w.share(o.words) == 1
		x.inText = max(x.inText, o.inText)
	}
	last := -1
	for _, mention := range r.mentionsOf[x.concept] {
		if mention.hiddenFrom(s.query) || !s.sees(mention.entry) {
			continue
		}
		if x.uses++; mention.entry != last {
			x.mentions.add(s, w, mention.entry, r.overlap(w, mention.entry, nil), r.roots[mention.entry])
			last = mention.entry
		}
	}
}

// lineage returns the share of a query that the names of a concept and its
// ancestors hold, and notes in held what each of them holds.
func (r *rerank) lineage(concept int, w wording, held map[int]wordSet) float64 {
	var all wordSet
	for _, ancestor := range r.similarities.sparse[concept] {
		own, ok := held[ancestor.Axis]
		for i := 0; !ok && i < len(r.namesOf[ancestor.Axis]); i++ {
			own |= r.overlap(w, r.namesOf[ancestor.Axis][i].entry, nil).words
		}
		held[ancestor.Axis], all = own, all|own
	}
	return w.share(all)
}

// shares returns each concept's share of some training mentions. Half a mention
// is held back, since one alone is no certainty.
func shares(mentions []citation, q *query) map[int]float64 {
	shares, n := map[int]float64{}, 0.5
	for _, mention := range mentions {
		if !mention.hiddenFrom(q) {
			n++
			for _, c := range mention.concepts {
				shares[c]++
			}
		}
	}
	for c := range shares {
		shares[c] /= n
	}
	return shares
}
