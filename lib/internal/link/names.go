package link

import (
	"cmp"
	"slices"

	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// A Name is a phrase that is known to refer to a concept.
type Name struct {
	ontology.Name
	Concept int
	// Trained tells a training mention from a label or a synonym.
	Trained bool
}

// Kind returns "training" for a training mention, and else the name of the scope.
func (n Name) Kind() string {
	if n.Trained {
		return "training"
	}
	return n.Scope.String()
}

// Names returns the labels and synonyms of the concepts that the model can predict,
// those of the obsolete concepts that they replace, and then the training mentions.
func (m *Model) Names() []Name {
	names := make([]Name, 0, len(m.allowed))
	for _, e := range slices.Concat(m.names(), m.examples) {
		for _, c := range e.Concepts {
			names = append(names, Name{ontology.Name{Text: e.Text, Scope: e.scope}, c, e.Group != 0})
		}
	}
	return names
}

// names returns the ontology's part of [Model.Names], as examples.
func (m *Model) names() []example {
	var names []example
	for k, c := range m.allowed {
		for _, name := range m.ontology.Concept(c).Names() {
			names = append(names, example{Text: name.Text, Concepts: m.allowed[k : k+1 : k+1], scope: name.Scope})
		}
	}
	for _, old := range m.ontology.Obsolete() {
		if c, ok := m.ontology.Index(old.ID); ok && m.allows(c) {
			for _, name := range old.Names() {
				names = append(names, example{Text: name.Text, Concepts: []int{c}, scope: max(name.Scope, ontology.Exact)})
			}
		}
	}
	return names
}

// A Dictionary finds a model's names, however they are written.
type Dictionary struct {
	*words.Lexicon
	names []Name
}

// NewDictionary indexes some names.
func NewDictionary(language words.Language, names []Name) *Dictionary {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = name.Text
	}
	return &Dictionary{words.NewLexicon(language, texts), names}
}

// A Hit is a name that a phrase spells.
type Hit struct {
	Name
	fit words.Fit
}

// Resolve returns the names behind some hits of the lexicon, the best first.
func (d *Dictionary) Resolve(found []words.Hit) []Hit {
	hits := make([]Hit, len(found))
	for i, h := range found {
		hits[i] = Hit{d.names[h.Name], h.Fit}
	}
	slices.SortStableFunc(hits, Hit.Compare)
	return hits
}

// Compare orders hits, the better first. A training mention comes before the ontology's names,
// and a name that means the same before a loose synonym. Then the closer spelling wins, and then a label.
func (h Hit) Compare(other Hit) int {
	return cmp.Or(
		cmp.Compare(one(other.Trained), one(h.Trained)),
		cmp.Compare(Trust(other.Scope), Trust(h.Scope)),
		cmp.Compare(other.fit, h.fit),
		cmp.Compare(h.Scope, other.Scope))
}

// Trust is the highest score that a concept can have by a name of this scope.
func Trust(scope ontology.Scope) float64 {
	switch scope {
	case ontology.Narrow:
		return 0.9 // What it names is at least a case of the concept.
	case ontology.Broad, ontology.Related:
		return 0.7
	default:
		return 1
	}
}

// honourNames makes an answer agree with the ontology's names that its phrase spells.
// The concept of the best name takes the first place, and a loose synonym lowers its
// concept's score. A phrase that stands among the training mentions is left to the method.
func (a *answer) honourNames(phrase string, hits []Hit) {
	if words.IsPlaceholder(phrase) && !slices.ContainsFunc(hits, func(h Hit) bool { return h.fit >= words.AnyCase }) {
		*a = answer{}
		return
	}
	if len(hits) == 0 || hits[0].Trained {
		return
	}
	if len(a.ranked) == 0 {
		a.ranked = []Candidate{{hits[0].Concept, 1}}
	}

	first := a.ranked[0].Concept
	if a.chosen != nil {
		first = a.chosen[0].Concept
	}
	if !slices.ContainsFunc(hits, func(h Hit) bool { return h.Concept == first && h.Compare(hits[0]) == 0 }) {
		a.promote(hits[0].Concept)
	}

	for _, list := range [][]Candidate{a.ranked, a.chosen} {
		for i, c := range list {
			if at := slices.IndexFunc(hits, func(h Hit) bool { return h.Concept == c.Concept }); at >= 0 {
				list[i].Score *= Trust(hits[at].Scope)
			}
			// No concept overtakes the first by losing less.
			list[i].Score = min(list[i].Score, list[0].Score)
		}
		slices.SortStableFunc(list, moreLikely)
	}
}

// promote puts a concept first and alone. The others move down, and the scores stay in their places.
func (a *answer) promote(concept int) {
	at := slices.IndexFunc(a.ranked, func(c Candidate) bool { return c.Concept == concept })
	if at < 0 {
		at = len(a.ranked) - 1
	}
	for i := at; i > 0; i-- {
		a.ranked[i].Concept = a.ranked[i-1].Concept
	}
	a.ranked[0].Concept, a.chosen = concept, nil
}

// matchedName returns the name of a concept that a phrase spells or, failing that, the one
// that has the largest share of words in common with it. It is empty if none has any.
func (m *Model) matchedName(phrase string, hits []Hit, concept int) Name {
	for _, trained := range []bool{false, true} {
		if at := slices.IndexFunc(hits, func(h Hit) bool { return h.Concept == concept && h.Trained == trained }); at >= 0 {
			return hits[at].Name
		}
	}
	roots := func(text string) []string { return words.Roots(words.English.Parse(text).Stems()) }
	own, nearest, most := roots(phrase), Name{}, 0.0
	for _, name := range m.ontology.Concept(concept).Names() {
		theirs, shared := roots(name.Text), 0.0
		for _, root := range theirs {
			shared += one(slices.Contains(own, root))
		}
		if share := ratio(shared, float64(len(own)+len(theirs))); share > most {
			nearest, most = Name{Name: name, Concept: concept}, share
		}
	}
	return nearest
}
