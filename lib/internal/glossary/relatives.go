package glossary

import (
	"cmp"
	"iter"
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// preposition returns the index of the first preposition among tokens, or their number.
func preposition(text *extract.Text, tokens []extract.Token) int {
	for i, token := range tokens {
		if i > 0 && extract.ClassOf(text.Tags[token.Tag]) == extract.Preposition {
			return i
		}
	}
	return len(tokens)
}

// heads yields the shorter phrases within a term that keep its head word, the longest first. In
// English they are "wind turbine" and "turbine" for "offshore wind turbine". French has its head first.
func (g *Glossary) heads(e *Entry) iter.Seq[extract.Occurrence] {
	whole := g.set.Candidates[e.candidate].First
	return func(yield func(extract.Occurrence) bool) {
		head := whole
		if g.Language == "en" {
			head.To = whole.From + int32(preposition(g.set.Text, g.set.Tokens(int(e.candidate))))
		}
		for head.From < head.To && (head == whole || yield(head)) {
			if g.Language == "en" {
				head.From++
			} else {
				head.To--
			}
		}
	}
}

// findRelatives links each entry to those that are its head and its modifiers. A rejected one is nobody's relative.
func (g *Glossary) findRelatives(byCandidate map[int32]*Entry) {
	index := g.set.Index()
	find := func(candidate int32) *Entry {
		if e := byCandidate[candidate]; e != nil && !e.rejected() {
			return e
		}
		return nil
	}
	for _, e := range g.accepted() {
		taken := []*Entry{nil, e}
		for head := range g.heads(e) {
			other := find(index.Candidate(g.set.Text.Tokens[head.From:head.To]))
			if !slices.Contains(taken, other) && e.Broader == nil {
				e.Broader, other.Narrower = other, append(other.Narrower, e)
			}
			taken = append(taken, other)
		}
		for _, inner := range index.Inner(int(e.candidate)) {
			if other := find(inner); !slices.Contains(taken, other) {
				e.Related = append(e.Related, other)
			}
		}
	}
}

// A Concept is a concept of an ontology. Its IRI is empty if it has none.
type Concept struct{ ID, Label, IRI string }

// LookUp gives each entry the concept that has it as a label or an exact synonym or,
// failing that, suggests as its parent the concept that has its longest head as one.
func (g *Glossary) LookUp(concepts []ontology.Concept) {
	var names []string
	var owners []int
	for _, scope := range []ontology.Scope{ontology.Label, ontology.Exact} {
		for i, c := range concepts {
			for _, name := range c.Names() {
				if name.Scope == scope {
					names, owners = append(names, name.Text), append(owners, i)
				}
			}
		}
	}
	lexicon := words.NewLexicon(words.Language(g.Language), names)
	find := func(phrase string) *Concept {
		hits := lexicon.Lookup(phrase)
		if len(hits) == 0 {
			return nil
		}
		closest := slices.MaxFunc(hits, func(a, b words.Hit) int { return cmp.Or(cmp.Compare(a.Fit, b.Fit), cmp.Compare(b.Name, a.Name)) })
		c := concepts[owners[closest.Name]]
		return &Concept{c.ID, c.Label, c.IRI}
	}

	g.HasOntology = true
	for _, e := range g.Entries {
		// An acronym means what these texts say that it does, whatever it means in the ontology.
		if e.Concept = find(cmp.Or(e.LongForm, e.Term)); e.Concept != nil || e.candidate == extract.None {
			continue
		}
		for head := range g.heads(e) {
			if e.Parent = find(g.set.Written(head)); e.Parent != nil {
				break
			}
		}
	}
}
