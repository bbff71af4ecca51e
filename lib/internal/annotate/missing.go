package annotate

import (
	"context"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/general"
	"github.com/termhood/termhood/lib/internal/rank"
)

// likely is the least score of a guess that is worth more than the root.
const likely = 0.5

// A Suggestion is a candidate term that the ontology lacks, and a parent for it.
type Suggestion struct {
	Candidate int32
	Parent    Link
}

// Missing takes candidates in order of termhood, and returns two groups of at
// most n that spell no name. Those of the first belong in the ontology: they
// were linked, or their head is a name. Those of the second may lie outside its
// subject, and get the normalizer's guess or else the root.
func (a *Annotator) Missing(ctx context.Context, order []int32, found map[string][]Annotation, n int) ([]Suggestion, error) {
	const searched = 40 // candidates for each that is wanted
	order = a.newTerms(order, found, searched*n)
	if a.finder.Spans != nil {
		if err := a.linkTerms(ctx, order); err != nil {
			return nil, err
		}
	}
	var inside, outside []Suggestion
	for _, candidate := range order {
		l, linked := a.terms[candidate]
		head, headed := a.spelled(a.namedHead(candidate))
		if headed && !linked {
			l = Link{Concept: head.Concept, Score: 1, Basis: ByHead}
		}
		switch belongs := linked || headed; {
		case belongs && len(inside) < n:
			inside = append(inside, Suggestion{candidate, l})
		case !belongs && len(outside) < n:
			outside = append(outside, Suggestion{candidate, Link{Concept: undecided, Basis: ByGuess}})
		}
	}
	missing := append(inside, outside...)
	return missing, a.settle(ctx, missing)
}

// newTerms returns the first n candidates that could be new names, each once whatever its case and
// number. It passes over names, their acronyms, fragments of longer terms, and words of general language.
func (a *Annotator) newTerms(order []int32, found map[string][]Annotation, n int) []int32 {
	const leastContrast = 1.5
	seen := map[string]bool{}
	for _, annotations := range found {
		for _, x := range annotations {
			seen[a.set.Stem(x.Text)] = seen[a.set.Stem(x.Text)] || x.Basis == ByAcronym
		}
	}
	signals, table := rank.SignalsOf(a.set), general.Of(a.set.Text.Language)
	var kept []int32
	for _, i := range order {
		c := &a.set.Candidates[i]
		stem := a.set.Stem(c.Term)
		isGeneral := signals[i].Contrast < leastContrast || max(table.Rate(c.Term), table.Rate(a.set.Text.Singular(c.Term))) > everyday
		isFragment := 10*c.Alone < c.Frequency
		if !seen[stem] && !isGeneral && !isFragment && len(a.names.Lookup(a.set.Written(c.First))) == 0 && !a.Excluded[Exclusion{stem, AnyConcept}] {
			seen[stem], kept = true, append(kept, i)
		}
		if len(kept) == n {
			break
		}
	}
	return kept
}

// settle asks the normalizer for the parents that are undecided.
func (a *Annotator) settle(ctx context.Context, missing []Suggestion) error {
	phrases := make([]string, len(missing))
	for i, s := range missing {
		phrases[i] = a.set.Candidates[a.namedHead(s.Candidate)].Term
	}
	guesses, err := a.ask(ctx, phrases, ByGuess)
	for i, s := range missing {
		switch guess, known := guesses[phrases[i]]; {
		case s.Parent.Concept != undecided:
		case known && (s.Parent.Basis == ByHead || guess.Score >= likely):
			missing[i].Parent = Link{Concept: guess.Concept, Score: guess.Score, Basis: s.Parent.Basis}
		default:
			missing[i].Parent = Link{Concept: a.model.Top(), Basis: ByRoot}
		}
	}
	return err
}

// namedHead returns the longest head of a candidate that spells a name, or else the candidate.
func (a *Annotator) namedHead(candidate int32) int32 {
	for head := a.set.Candidates[candidate].Head; head != extract.None; head = a.set.Candidates[head].Head {
		if _, named := a.spelled(head); named {
			return head
		}
	}
	return candidate
}
