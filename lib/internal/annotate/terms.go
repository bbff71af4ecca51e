package annotate

import (
	"context"
	"slices"
	"sort"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/words"
)

// A normalizer answers any phrase as though it were a mention, so it is asked
// only about the candidate terms whose head also heads a known name.

// spelled returns the link of the name that a candidate spells, if it spells one.
func (a *Annotator) spelled(candidate int32) (Link, bool) {
	phrase := a.set.Written(a.set.Candidates[candidate].First)
	return a.named(phrase, a.names.Lookup(phrase))
}

// linkTerms notes those of some candidates that the normalizer is sure enough of.
func (a *Annotator) linkTerms(ctx context.Context, candidates []int32) error {
	var phrases []string
	var asked []int32
	for _, i := range candidates {
		// A bare head, such as "plant" beside "treatment plant", says too little.
		if c := &a.set.Candidates[i]; c.Length > 1 && a.names.hasKnownHead(c.Term) && len(a.names.Lookup(a.set.Written(c.First))) == 0 {
			phrases, asked = append(phrases, a.set.Written(c.First)), append(asked, i)
		}
	}
	links, err := a.ask(ctx, phrases, ByTerm)
	for k, i := range asked {
		if l, ok := links[phrases[k]]; ok && l.Score >= a.MinScore && !a.namesAnother(phrases[k], l) {
			a.terms[i] = l
		}
	}
	return err
}

// namesAnother reports whether a phrase is about something else than the name that it is nearest to. It is if it denies
// the name, as "non-Hodgkin lymphoma" does, or is only the name's modifier, as an enzyme is of that enzyme's deficiency.
func (a *Annotator) namesAnother(phrase string, l Link) bool {
	own, name := a.names.language.Parse(phrase).Stems(), a.names.language.Parse(l.Matched)
	isModifier := len(name.Words) > 0 && !slices.Contains(own, name.Words[name.Head].Stem) &&
		!slices.ContainsFunc(own, func(stem string) bool { return !slices.Contains(name.Stems(), stem) })
	return isModifier || words.Contradicts(own, name.Stems())
}

// findTerms returns the places of the linked candidates on a page.
func (a *Annotator) findTerms(p *page, number int32) []place {
	var places []place
	from, to := tagged(a.set.Text, number, p.Document)
	occurrences := a.set.Occurrences[sort.Search(len(a.set.Occurrences), func(i int) bool { return int(a.set.Occurrences[i].From) >= from }):]
	for _, o := range occurrences {
		if int(o.From) >= to {
			break
		}
		if l, ok := a.terms[o.Candidate]; ok && !a.addsNothing(o.Candidate, l) {
			first, last := a.set.Text.Tokens[o.From], a.set.Text.Tokens[o.To-1]
			places = append(places, place{Link: l, extent: extent{p.byteAt(int(first.Start)), p.byteAt(int(last.End))}})
		}
	}
	return places
}

// addsNothing reports whether a term is like "soil of the farm": linked as its
// head or its modifier already is, with a preposition between them.
func (a *Annotator) addsNothing(candidate int32, l Link) bool {
	c := a.set.Candidates[candidate]
	// In French such terms are the usual compounds: "lait de chèvre".
	if a.names.language == words.French || c.Head == extract.None || c.Modifier == extract.None ||
		a.set.Candidates[c.Head].Length+a.set.Candidates[c.Modifier].Length == c.Length {
		return false
	}
	return slices.ContainsFunc([]int32{c.Head, c.Modifier}, func(part int32) bool {
		name, named := a.spelled(part)
		inner, linked := a.terms[part]
		return named && (name.Concept == l.Concept || name.Concept == undecided) || linked && inner.Concept == l.Concept
	})
}
