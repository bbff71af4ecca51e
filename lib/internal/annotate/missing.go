package annotate

import (
	"context"

	"github.com/termhood/termhood/lib/internal/extract"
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
func (a *Annotator) Missing(ctx context.Context, order []int32, n int) ([]Suggestion, error) {
	var inside, outside []Suggestion
	for _, candidate := range order {
		if len(inside) == n && len(outside) == n {
			break
		}
		if _, named := a.named(candidate); named || a.acronyms[a.set.Candidates[candidate].Term] {
			continue
		}
		link, linked := a.terms[candidate]
		concept, headed := a.named(a.namedHead(candidate))
		if headed && !linked {
			link = Link{concept, 1, ByHead}
		}
		switch belongs := linked || headed; {
		case belongs && len(inside) < n:
			inside = append(inside, Suggestion{candidate, link})
		case !belongs && len(outside) < n:
			outside = append(outside, Suggestion{candidate, Link{undecided, 0, ByGuess}})
		}
	}
	missing := append(inside, outside...)
	return missing, a.settle(ctx, missing)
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
			missing[i].Parent = Link{guess.Concept, guess.Score, s.Parent.Basis}
		default:
			missing[i].Parent = Link{a.model.Top(), 0, ByRoot}
		}
	}
	return err
}

// namedHead returns the longest head of a candidate that spells a name, or else the candidate.
func (a *Annotator) namedHead(candidate int32) int32 {
	for head := a.set.Candidates[candidate].Head; head != extract.None; head = a.set.Candidates[head].Head {
		if _, named := a.named(head); named {
			return head
		}
	}
	return candidate
}
