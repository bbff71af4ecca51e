// Package annotate joins term extraction to normalization: it finds the places
// in a text that refer to an ontology's concepts, and the terms that the
// ontology lacks.
//
// A normalizer answers any phrase as though it were a mention, so it is not
// asked about every term. A place is annotated if it spells a known name; if it
// is a candidate term whose head also heads a known name, and the normalizer is
// sure enough of it; or if it is an acronym that its document gave to one of those.
package annotate

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/ontology"
)

// A Basis says why a phrase has its concept.
type Basis string

const (
	// ByName is for a label, a synonym or a training mention.
	ByName Basis = "name"
	// ByTerm is for a candidate term that the normalizer linked.
	ByTerm Basis = "term"
	// ByAcronym is for an acronym that follows an annotation, in brackets.
	ByAcronym Basis = "acronym"
	// ByHead is for a term that the ontology lacks and whose head is a name.
	ByHead Basis = "head"
	// ByGuess is for any other such term, if the normalizer has a likely concept.
	ByGuess Basis = "guess"
	// ByRoot is for one that is put under the root for want of better.
	ByRoot Basis = "root"
)

// A Link is a concept for a phrase. Its score is 1 for a label or synonym, and else the normalizer's.
type Link struct {
	Concept int
	Score   float64
	Basis   Basis
}

// An Annotation links a place in a document to a concept.
type Annotation struct {
	Link
	// Start and End are offsets in characters.
	Start, End int
	// Text is the phrase, with composed accents and single spaces.
	Text string
	// Nested says that it lies inside another annotation. None crosses another.
	Nested bool
}

// A place is an annotation of a run of tokens.
type place struct {
	Link
	from, to int
}

// An Annotator holds what has been found in one text.
type Annotator struct {
	set      *extract.Set
	model    *link.Model
	lexicon  *lexicon
	terms    map[int32]Link // the candidates that were linked
	places   []place
	acronyms map[string]bool // those that were defined, in lower case
}

// New finds the annotations among a text's tokens and candidates.
func New(ctx context.Context, set *extract.Set, model *link.Model, minScore float64) (*Annotator, error) {
	a := &Annotator{set: set, model: model, lexicon: newLexicon(set.Text, model), terms: map[int32]Link{}, acronyms: map[string]bool{}}
	if err := a.findNames(ctx); err != nil {
		return nil, err
	}
	if err := a.findTerms(ctx, minScore); err != nil {
		return nil, err
	}
	a.prune()
	a.findAcronyms()
	a.prune()
	return a, ctx.Err()
}

// ask returns the model's best concept for each phrase of which it knows something.
func (a *Annotator) ask(ctx context.Context, phrases []string, basis Basis) (map[string]Link, error) {
	phrases = slices.Compact(slices.Sorted(slices.Values(phrases)))
	mentions := link.Mentions{List: make([]corpus.Mention, len(phrases))}
	for i, phrase := range phrases {
		// Each is a document of its own, so that none is read as another's context.
		mentions.List[i] = corpus.Mention{Document: strconv.Itoa(i), Text: phrase}
	}
	predictions, err := a.model.Predict(ctx, mentions, link.PredictOptions{Top: 1, Abstain: true})
	links := map[string]Link{}
	for i, p := range predictions {
		if len(p.Concepts) > 0 {
			links[phrases[i]] = Link{p.Concepts[0].Concept, p.Concepts[0].Score, basis}
		}
	}
	return links, err
}

func (a *Annotator) findNames(ctx context.Context) error {
	var open []place
	var phrases []string
	for start, end := range a.set.Text.Bounds() {
		for from := start; from < end; from++ {
			for _, m := range a.lexicon.matches(from, end) {
				if p := (place{Link{m.concept, 1, ByName}, from, m.to}); m.concept != undecided {
					a.places = append(a.places, p)
				} else {
					open, phrases = append(open, p), append(phrases, a.lexicon.phrase(from, m.to))
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	links, err := a.ask(ctx, phrases, ByName)
	for i, p := range open {
		if link, ok := links[phrases[i]]; ok {
			a.places = append(a.places, place{link, p.from, p.to})
		}
	}
	return err
}

// named returns the concept of the name that a candidate spells, if it spells one.
func (a *Annotator) named(candidate int32) (concept int, ok bool) {
	first := a.set.Candidates[candidate].First
	found := a.lexicon.matches(int(first.From), int(first.To))
	if n := len(found); n > 0 && found[n-1].to == int(first.To) {
		return found[n-1].concept, true
	}
	return 0, false
}

func (a *Annotator) findTerms(ctx context.Context, minScore float64) error {
	var phrases []string
	for i, c := range a.set.Candidates {
		// A bare head, such as "plant" beside "treatment plant", says too little.
		if _, named := a.named(int32(i)); !named && c.Length > 1 && a.lexicon.hasKnownHead(c.Term) {
			phrases = append(phrases, c.Term)
		}
	}
	links, err := a.ask(ctx, phrases, ByTerm)
	if err != nil {
		return err
	}
	for i, c := range a.set.Candidates {
		if link, ok := links[c.Term]; ok && link.Score >= minScore {
			a.terms[int32(i)] = link
		}
	}
	for _, o := range a.set.Occurrences {
		if link, ok := a.terms[o.Candidate]; ok && !a.addsNothing(o.Candidate, link) {
			a.places = append(a.places, place{link, int(o.From), int(o.To)})
		}
	}
	return nil
}

// addsNothing reports whether a term is like "soil of the farm": linked as its
// head or its modifier already is, with a preposition between them.
func (a *Annotator) addsNothing(candidate int32, link Link) bool {
	c := a.set.Candidates[candidate]
	// In French such terms are the usual compounds: "lait de chèvre".
	if a.set.Text.Language == "fr" || c.Head == extract.None || c.Modifier == extract.None || a.set.Candidates[c.Head].Length+a.set.Candidates[c.Modifier].Length == c.Length {
		return false
	}
	return slices.ContainsFunc([]int32{c.Head, c.Modifier}, func(part int32) bool {
		concept, named := a.named(part)
		inner, linked := a.terms[part]
		return named && (concept == link.Concept || concept == undecided) || linked && inner.Concept == link.Concept
	})
}

// prune sorts the places, the outer first, and drops those that cross or repeat another.
func (a *Annotator) prune() {
	rank := map[Basis]int{ByAcronym: 0, ByName: 1, ByTerm: 2}
	slices.SortStableFunc(a.places, func(p, q place) int { return cmp.Or(p.from-q.from, q.to-p.to, rank[p.Basis]-rank[q.Basis]) })
	var kept []place
	var open []int // the kept places around the present one, the outermost first
	for _, p := range a.places {
		for len(open) > 0 && kept[open[len(open)-1]].to <= p.from {
			open = open[:len(open)-1]
		}
		// A name wins over the terms that it crosses.
		for len(open) > 0 && p.Basis != ByTerm && kept[open[len(open)-1]].Basis == ByTerm && kept[open[len(open)-1]].to < p.to {
			kept[open[len(open)-1]].Basis, open = "", open[:len(open)-1]
		}
		if !slices.ContainsFunc(open, func(i int) bool { return a.hides(kept[i], p) }) {
			open, kept = append(open, len(kept)), append(kept, p)
		}
	}
	a.places = slices.DeleteFunc(kept, func(p place) bool { return p.Basis == "" })
}

// hides reports whether inner, which starts within outer, has no place beside
// it. "Water" has none in "drinking water", but "goat" has in "goat milk", and
// a name always has in a term, whose link is less sure.
func (a *Annotator) hides(outer, inner place) bool {
	switch {
	case inner.to > outer.to, inner.from == outer.from && inner.to == outer.to:
		return true
	case outer.Basis == ByTerm && inner.Basis != ByTerm:
		return false
	case a.set.Text.Language == "fr" && inner.from == outer.from, a.set.Text.Language != "fr" && inner.to == outer.to:
		return true // they have one head
	}
	return slices.ContainsFunc(a.model.Ontology().Ancestors(outer.Concept), func(up ontology.Ancestor) bool { return up.Index == inner.Concept })
}

// findAcronyms gives "UTI" the concept of "urinary tract infection (UTI)" throughout that document.
func (a *Annotator) findAcronyms() {
	type use struct{ document, form int32 }
	text, defined := a.set.Text, map[use]Link{}
	form := func(i int) string { return text.Forms[text.Tokens[i].Form] }
	for _, p := range a.places {
		if p.to+2 >= len(text.Tokens) || form(p.to) != "(" || form(p.to+2) != ")" || text.Tokens[p.to+2].Document != text.Tokens[p.from].Document {
			continue
		}
		u := use{text.Tokens[p.from].Document, text.Tokens[p.to+1].Form}
		if _, ok := defined[u]; !ok && abbreviates(form(p.to+1), a.lexicon.phrase(p.from, p.to)) {
			defined[u], a.acronyms[strings.ToLower(form(p.to+1))] = Link{p.Concept, p.Score, ByAcronym}, true
		}
	}
	for i, t := range text.Tokens {
		if link, ok := defined[use{t.Document, t.Form}]; ok {
			a.places = append(a.places, place{link, i, i + 1})
		}
	}
}

// abbreviates reports whether short is in capitals, starts as long does, and has its letters from it in order.
func abbreviates(short, long string) bool {
	if !isAcronym(short, false) || short == strings.ToLower(short) {
		return false
	}
	rest := strings.ToLower(long)
	for i, r := range strings.ToLower(short) {
		if !unicode.IsLetter(r) {
			continue
		}
		before, after, found := strings.Cut(rest, string(r))
		if rest = after; !found || i == 0 && before != "" {
			return false
		}
	}
	return true
}

// Annotations returns each document's annotations by its id, in the order of the text.
func (a *Annotator) Annotations() map[string][]Annotation {
	text, all, end := a.set.Text, map[string][]Annotation{}, 0
	for _, p := range a.places {
		first, last := text.Tokens[p.from], text.Tokens[p.to-1]
		id := text.Documents[first.Document]
		all[id] = append(all[id], Annotation{p.Link, int(first.Start), int(last.End), a.lexicon.phrase(p.from, p.to), p.from < end})
		end = max(end, p.to)
	}
	return all
}
