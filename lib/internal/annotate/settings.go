package annotate

import (
	"slices"

	"github.com/termhood/termhood/lib/ontology"
)

// Settings say what may be annotated.
type Settings struct {
	// MinScore is the least score of a term that is no name, and MinConfidence the least probability of what a finder finds.
	MinScore, MinConfidence float64
	// Scopes are those of the synonyms that are looked for. Labels always are.
	Scopes []ontology.Scope
	// Keep, unless it is empty, lists the concepts at or under which to annotate. Drop lists those at or under which not to.
	Keep, Drop []int
	// Excluded holds what is never to be marked.
	Excluded map[Exclusion]bool
}

// An Exclusion is a name, a concept or a pair of them.
type Exclusion struct {
	// Key is the name's key, as package words gives it, or empty for any name.
	Key string
	// Concept is the concept's number, or AnyConcept.
	Concept int
}

// AnyConcept makes an [Exclusion] one of a name, whatever it is linked to.
const AnyConcept = -1

// excludes reports whether the name with a key must not be marked as a concept.
func (s Settings) excludes(key string, concept int) bool {
	return s.Excluded[Exclusion{key, concept}] || s.Excluded[Exclusion{key, AnyConcept}] || s.Excluded[Exclusion{"", concept}]
}

// forbids reports whether the settings rule out a place that has been linked.
func (a *Annotator) forbids(p *page, at place) bool {
	if len(a.Excluded) > 0 && a.excludes(p.language.Key(p.phrase(at.extent)), at.Concept) {
		return true
	}
	if len(a.Keep)+len(a.Drop) == 0 {
		return false
	}
	ancestors := a.model.Ontology().Ancestors(at.Concept)
	liesUnder := func(roots []int) bool {
		return slices.ContainsFunc(ancestors, func(up ontology.Ancestor) bool { return slices.Contains(roots, up.Index) })
	}
	return liesUnder(a.Drop) || len(a.Keep) > 0 && !liesUnder(a.Keep)
}
