package rank

import (
	"sync"

	"github.com/termhood/termhood/lib/internal/extract"
)

// A Candidate is a candidate term as a measure sees it.
type Candidate struct {
	Term      string // in lower case
	Length    int    // its words, |t|
	Frequency int    // its occurrences, f(t), those inside longer terms included
	Alone     int    // its occurrences outside any longer term
	Documents int    // the documents in which it occurs
	Role      string // "root", "head" or "modifier"

	view  *view
	index int
}

// Parents returns T_t: the candidates of which it is directly the head or the modifier.
// The caller must not change the slice.
func (c Candidate) Parents() []Candidate { return c.view.parents()[c.index] }

// Heads returns its head, the head of that, and so on down to one word: for
// "human red blood cell", perhaps "red blood cell", "blood cell" and "cell".
func (c Candidate) Heads() []Candidate {
	return c.alongHeads(func(term *extract.Candidate) int32 { return term.Head })
}

// Modifiers returns its modifier and those of its heads: "human", "red" and "blood".
func (c Candidate) Modifiers() []Candidate {
	return c.alongHeads(func(term *extract.Candidate) int32 { return term.Modifier })
}

// alongHeads collects one part of the candidate and of each of its heads.
func (c Candidate) alongHeads(part func(*extract.Candidate) int32) []Candidate {
	var parts []Candidate
	all := c.view.set.Candidates
	// Grouping variants can make a term its own head, so its length bounds the descent.
	for i, left := int32(c.index), c.Length; i != extract.None && left > 1; i, left = all[i].Head, left-1 {
		if p := part(&all[i]); p != extract.None {
			parts = append(parts, c.view.candidates[p])
		}
	}
	return parts
}

// A Context is the rest of a sentence in which a candidate occurs.
type Context struct {
	Document string
	// Before and After hold the words and signs on each side, in lower case and in the order of the text.
	Before, After []string
}

// Contexts returns a context for each of its occurrences. The caller must not change them.
func (c Candidate) Contexts() []Context { return c.view.contexts()[c.index] }

// CorpusDocuments returns the number of documents in the whole corpus.
func (c Candidate) CorpusDocuments() int { return len(c.view.set.Text.Documents) }

// A view shows a set of candidates to a measure. It works out parents and
// contexts for all of them at once, when the measure first asks.
type view struct {
	set        *extract.Set
	candidates []Candidate
	parents    func() [][]Candidate
	contexts   func() [][]Context
}

func candidatesOf(set *extract.Set) []Candidate {
	v := &view{set: set, candidates: make([]Candidate, len(set.Candidates))}
	v.parents, v.contexts = sync.OnceValue(v.findParents), sync.OnceValue(v.findContexts)
	for i, c := range set.Candidates {
		v.candidates[i] = Candidate{c.Term, c.Length, c.Frequency, c.Alone, c.Documents, c.Role.String(), v, i}
	}
	return v.candidates
}

func (v *view) findParents() [][]Candidate {
	parents := make([][]Candidate, len(v.candidates))
	for i, c := range v.set.Candidates {
		for _, parent := range c.Parents {
			parents[i] = append(parents[i], v.candidates[parent])
		}
	}
	return parents
}

func (v *view) findContexts() [][]Context {
	text := v.set.Text
	distinct, byForm := text.Words()
	words := make([]string, len(text.Tokens))
	for i, token := range text.Tokens {
		words[i] = distinct[byForm[token.Form]]
	}

	contexts, rest := make([][]Context, len(v.candidates)), v.set.Occurrences
	for from, to := range text.Bounds() {
		for ; len(rest) > 0 && int(rest[0].From) < to; rest = rest[1:] {
			o := rest[0]
			document := text.Documents[text.Tokens[o.From].Document]
			contexts[o.Candidate] = append(contexts[o.Candidate], Context{document, words[from:o.From:o.From], words[o.To:to:to]})
		}
	}
	return contexts
}
