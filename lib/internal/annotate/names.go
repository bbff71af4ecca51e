package annotate

import (
	"cmp"
	"slices"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/general"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// A nameIndex holds a model's names, and counts the words that they are made of.
type nameIndex struct {
	*link.Dictionary
	language words.Language
	ontology *ontology.Ontology
	// For each stem, heads counts the names that it heads, and uses those that hold it.
	heads, uses map[string]int
	// enough is how many names a word must head to be known as a head. In a large ontology almost any noun heads one.
	enough int
}

// newNameIndex indexes the ontology's names and, if asked, the training mentions.
func newNameIndex(language words.Language, model *link.Model, withMentions bool) *nameIndex {
	const conceptsPerHead = 1000
	names := slices.DeleteFunc(model.Names(), func(n link.Name) bool { return n.Trained && !withMentions })
	x := &nameIndex{
		Dictionary: link.NewDictionary(language, names), language: language, ontology: model.Ontology(),
		heads: map[string]int{}, uses: map[string]int{}, enough: 1 + len(model.Concepts())/conceptsPerHead,
	}
	for _, name := range names {
		p := language.Parse(name.Text)
		if len(p.Words) == 0 || x.IsSymbol(name.Text) {
			continue
		}
		if x.heads[p.Words[p.Head].Stem]++; len(p.Words) == 1 {
			x.heads[p.Words[0].Stem] += x.enough
		}
		for _, w := range p.Words {
			x.uses[w.Stem]++
		}
	}
	return x
}

// hasKnownHead reports whether a term is of a kind that some name is.
func (x *nameIndex) hasKnownHead(term string) bool {
	p := x.language.Parse(term)
	return len(p.Words) > 0 && x.heads[p.Words[p.Head].Stem] >= x.enough
}

// named returns the link of the best of the names that a phrase spells, if the settings allow any.
// Its concept is undecided if that is a training mention, or if two concepts have an equal claim.
func (a *Annotator) named(phrase string, found []words.Hit) (Link, bool) {
	hits := slices.DeleteFunc(a.names.Resolve(found), func(h link.Hit) bool {
		isWanted := h.Trained || h.Scope == ontology.Label || slices.Contains(a.Scopes, h.Scope)
		return !isWanted || len(a.Excluded) > 0 && a.excludes(a.names.language.Key(phrase), h.Concept)
	})
	if len(hits) == 0 {
		return Link{}, false
	}
	best := hits[0]
	l := Link{best.Concept, link.Trust(best.Scope), ByName, best.Text, best.Kind()}
	if slices.ContainsFunc(hits, func(h link.Hit) bool { return h.Trained || h.Concept != best.Concept && h.Compare(best) == 0 }) {
		l.Concept = undecided
	}
	return l, true
}

// findNames returns the places that spell a name.
func (a *Annotator) findNames(p *page) []place {
	var places []place
	for _, m := range a.names.Find(p.Text) {
		at := extent{m.Start, m.End}
		if l, ok := a.named(p.phrase(at), m.Hits); ok && !a.isEveryday(p, at, l) {
			places = append(places, place{Link: l, extent: at})
		}
	}
	return places
}

// everyday is the rate in general language above which a word is an everyday one: once in 50,000 words.
const everyday = 2e-5

// isEveryday reports whether a name is one everyday word that here probably names nothing: it is
// no noun, as in "lead to"; or it is only a loose synonym; or it names the root, as "disease" does.
func (a *Annotator) isEveryday(p *page, at extent, l Link) bool {
	from, to := p.tokensIn(at)
	if to-from != 1 || l.Scope == "training" || words.IsShortForm(p.tokens[from].Text) {
		return false
	}
	word := p.tokens[from]
	if general.Of(string(p.language)).Rate(p.language.Lemma(word.lower)) < everyday {
		return false
	}
	class := extract.ClassOf(word.tag)
	isLoose, isRoot := l.Concept != undecided && l.Score < 1, l.Concept == a.model.Top() && len(a.model.Ontology().Children(l.Concept)) > 0
	isNoNoun := class == extract.Verb || class == extract.Adverb || class == extract.Participle
	return isLoose || isRoot || isNoNoun && (from == 0 || !callsForNoun(p.tokens[from-1].lower, p.tokens[from-1].tag))
}

// beforeVerbs are the prepositions and verbs that a verb may follow.
var beforeVerbs = words.SetOf("to be is are was were been being has have had do does did that which")

// callsForNoun reports whether what follows a word is a noun, even where the tagger says otherwise: "we took soil".
func callsForNoun(word, tag string) bool {
	return !beforeVerbs[word] && slices.Contains([]extract.Class{extract.Determiner, extract.Preposition, extract.Verb}, extract.ClassOf(tag))
}

// prune sorts the places, the outer first, and drops those that cross or repeat another.
func (a *Annotator) prune(places []place) []place {
	rank := map[Basis]int{ByAcronym: 0, ByName: 1, ByTerm: 2}
	slices.SortStableFunc(places, func(p, q place) int { return cmp.Or(p.start-q.start, q.end-p.end, rank[p.Basis]-rank[q.Basis]) })
	var kept []place
	var open []int // the kept places around the present one, the outermost first
	for _, p := range places {
		for len(open) > 0 && kept[open[len(open)-1]].end <= p.start {
			open = open[:len(open)-1]
		}
		// A name wins over the terms that it crosses.
		for len(open) > 0 && p.Basis != ByTerm && kept[open[len(open)-1]].Basis == ByTerm && kept[open[len(open)-1]].end < p.end {
			kept[open[len(open)-1]].Basis, open = "", open[:len(open)-1]
		}
		if !slices.ContainsFunc(open, func(i int) bool { return a.hides(kept[i], p) }) {
			open, kept = append(open, len(kept)), append(kept, p)
		}
	}
	return slices.DeleteFunc(kept, func(p place) bool { return p.Basis == "" })
}

// hides reports whether inner, which starts within outer, has no place beside
// it. "Water" has none in "drinking water", but "goat" has in "goat milk", and
// a name always has in a term, whose link is less sure.
func (a *Annotator) hides(outer, inner place) bool {
	switch headFirst := a.names.language == words.French; {
	case inner.end > outer.end, inner.extent == outer.extent:
		return true
	case outer.Basis == ByTerm && inner.Basis != ByTerm:
		return false
	case headFirst && inner.start == outer.start, !headFirst && inner.end == outer.end:
		return true // They have one head.
	}
	return slices.ContainsFunc(a.model.Ontology().Ancestors(outer.Concept), func(up ontology.Ancestor) bool { return up.Index == inner.Concept })
}
