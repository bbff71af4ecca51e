package annotate

import (
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/words"
)

// usesOf returns, for each short form that a page defines, the places where it stands, in the singular or the plural.
func usesOf(p *page, definitions []words.Definition) map[string][]extent {
	const mostTokens = 5 // as in "A-T-LD"
	uses, openings := map[string][]extent{}, map[byte]bool{}
	for _, d := range definitions {
		uses[d.Short], openings[d.Short[0]] = nil, true
	}
	for from, first := range p.tokens {
		for to := from; to < min(from+mostTokens, len(p.tokens)) && openings[p.Text[first.Start]]; to++ {
			short := strings.TrimSuffix(p.Text[first.Start:p.tokens[to].End], "s")
			if _, defined := uses[short]; defined {
				uses[short] = append(uses[short], extent{first.Start, p.tokens[to].End})
			}
		}
	}
	return uses
}

// longForm returns the widest of some places that ends a definition's long form and is abbreviated by its short form.
func longForm(p *page, d words.Definition, places []place) (place, bool) {
	from, _ := slices.BinarySearchFunc(places, d.LongStart-100, func(at place, start int) int { return at.start - start })
	for _, at := range places[from:] {
		if at.start > d.LongStart {
			break
		}
		if at.end == d.LongEnd && (at.start == d.LongStart || words.Abbreviates(d.Short, p.phrase(at.extent))) {
			return at, true
		}
	}
	return place{}, false
}

// followAcronyms gives "UTI" the concept of "urinary tract infection (UTI)" throughout the page. If the
// long form is no annotation, the page means something else by the acronym, and no name applies to it.
// The places must be in order.
func followAcronyms(p *page, places []place, names *nameIndex) []place {
	definitions := words.Definitions(p.Text)
	uses := usesOf(p, definitions)
	var added []place
	otherSense := map[extent]string{}
	for _, d := range definitions {
		long, annotated := longForm(p, d, places)
		for _, use := range uses[d.Short] {
			if annotated {
				added = append(added, place{Link: Link{long.Concept, long.Score, ByAcronym, p.phrase(long.extent), "long form"}, extent: use})
			} else {
				otherSense[use] = d.Long
			}
		}
		delete(uses, d.Short) // The first definition counts.
	}
	places = slices.DeleteFunc(places, func(at place) bool {
		return otherSense[at.extent] != "" && !names.resembles(otherSense[at.extent], at.Concept)
	})
	return append(places, added...)
}

// resembles reports whether more than half the words of a phrase stand in one of a concept's names.
func (x *nameIndex) resembles(phrase string, concept int) bool {
	roots := words.Roots(x.language.Parse(phrase).Stems())
	for _, name := range x.ontology.Concept(concept).Names() {
		own := words.Roots(x.language.Parse(name.Text).Stems())
		if lacking := slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return slices.Contains(own, root) }); 2*len(lacking) < len(roots) {
			return true
		}
	}
	return false
}
