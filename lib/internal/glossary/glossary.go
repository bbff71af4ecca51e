// Package glossary turns the top of a ranking into the entries of a glossary, and
// writes them for terminologists, translation tools and ontology editors.
package glossary

import (
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/rank"
)

// A Glossary is entries in the order of a ranking.
type Glossary struct {
	Language string
	Entries  []*Entry
	// HasOntology says that the entries were looked up in an ontology.
	HasOntology bool

	set *extract.Set
}

// An Entry is all that the texts say of one term.
type Entry struct {
	// Term is the dictionary form, in its usual letter case.
	Term string
	// Rank counts from 1. It is 0 for a term that was judged earlier, and that these texts lack.
	Rank                 int
	Score                float64
	Frequency, Documents int
	// Variants are the forms in which it is written, the most frequent first.
	Variants []Variant
	// Acronym and LongForm are what the texts define it as, if they do.
	Acronym, LongForm string
	Sentences         []Sentence
	// Broader is the longest other entry that is its head, and Narrower are those whose head it is.
	Broader  *Entry
	Narrower []*Entry
	// Related are the entries that modify its head.
	Related []*Entry
	// Concept has the term as a name. Failing that, Parent has its head as one.
	Concept, Parent *Concept
	// Verdict is what a terminologist said of it.
	Verdict rank.Verdict

	candidate   int32
	occurrences []extract.Occurrence
}

// New makes an entry of each of the first top terms of a ranking, and of every term that has a verdict.
// Of several verdicts on one term, the last counts.
func New(set *extract.Set, ranking *rank.Ranking, top int, verdicts []rank.Verdict) *Glossary {
	g := &Glossary{Language: set.Text.Language, set: set}
	pending := map[string]rank.Verdict{}
	for _, v := range verdicts {
		pending[set.Stem(v.Term)] = v
	}

	byCandidate := map[int32]*Entry{}
	for i, candidate := range ranking.Order {
		if i >= top && len(pending) == 0 {
			break
		}
		c := &set.Candidates[candidate]
		verdict, judged := pending[set.Stem(c.Term)]
		if delete(pending, set.Stem(c.Term)); i < top || judged {
			e := &Entry{Rank: i + 1, Score: ranking.Scores[candidate], Frequency: c.Frequency, Documents: c.Documents, Verdict: verdict, candidate: candidate}
			g.Entries, byCandidate[candidate] = append(g.Entries, e), e
		}
	}
	for _, o := range set.Occurrences {
		if e := byCandidate[o.Candidate]; e != nil {
			e.occurrences = append(e.occurrences, o)
		}
	}

	forms := newSpeller(set)
	for _, e := range g.Entries {
		e.Term, e.Variants = forms.spell(e.occurrences)
		e.Sentences = bestSentences(set, e.occurrences)
	}
	g.findAcronyms()
	g.findRelatives(byCandidate)

	for _, v := range verdicts {
		if last, lost := pending[set.Stem(v.Term)]; lost {
			g.Entries = append(g.Entries, &Entry{Term: last.Term, Verdict: last, candidate: extract.None})
			delete(pending, set.Stem(v.Term))
		}
	}
	return g
}

// accepted returns the entries that nobody has rejected.
func (g *Glossary) accepted() []*Entry {
	return slices.DeleteFunc(slices.Clone(g.Entries), (*Entry).rejected)
}

func (e *Entry) rejected() bool { return e.Verdict.Status == rank.Rejected }
