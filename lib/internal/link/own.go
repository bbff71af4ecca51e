package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/ontology"
)

// An Example is a phrase whose concept is known.
type Example struct {
	Text string
	// Concept is the concept's id.
	Concept string
	// IsMention tells a training mention from a label or a synonym.
	IsMention bool
}

// A Linker gives a phrase a score for each concept that it may mean, by the
// concept's id. The highest wins, and an empty map says that nothing is known.
type Linker = func(phrase string) map[string]float64

// Define makes a user's function a method. The function is given the labels and
// synonyms of the concepts that may be predicted, and then the training mentions.
func Define(name string, train func(o *ontology.Ontology, examples []Example) Linker) error {
	guard := &usercode.Guard{What: "the normalizer " + name}
	fit := func(ctx context.Context, m *Model, _ Training, _ []query) (ranker, error) {
		var examples []Example
		for _, e := range slices.Concat(m.names(), m.examples) {
			for _, c := range e.Concepts {
				examples = append(examples, Example{e.Text, m.ontology.Concept(c).ID, e.Group != 0})
			}
		}
		r := &ownRanker{Model: m, guard: guard}
		return r, guard.Do(ctx, func() error {
			if r.link = train(m.ontology, examples); r.link == nil {
				return fault.Inputf("%s returned no function to link phrases with", guard.What)
			}
			return nil
		})
	}
	return methods.DefineOwn(name, method{fit: fit})
}

// IsOwn reports whether a user defined the method.
func (m Method) IsOwn() bool { return methods.IsOwn(string(m)) }

// An ownRanker is a user's method, once it is trained.
type ownRanker struct {
	*Model
	guard *usercode.Guard
	link  Linker
}

func (r *ownRanker) rank(ctx context.Context, queries []query, top int) ([]answer, error) {
	answers := make([]answer, len(queries))
	for i := 0; i < len(queries) && ctx.Err() == nil; i++ {
		// The map is read under the guard, since the function may use it again.
		err := r.guard.Do(ctx, func() (err error) {
			answers[i].ranked, err = r.candidates(queries[i].text)
			return err
		})
		if err != nil {
			return nil, err
		}
		answers[i].ranked = slices.Clone(answers[i].ranked[:min(top, len(answers[i].ranked))])
	}
	return answers, ctx.Err()
}

// candidates asks the user's function about a phrase, and checks and orders its answer.
func (r *ownRanker) candidates(phrase string) ([]Candidate, error) {
	var ranked []Candidate
	for id, score := range r.link(phrase) {
		concept, ok := r.ontology.Index(id)
		if !ok || !r.allows(concept) {
			return nil, fault.Inputf("%s gives %q the concept %q, which is not an id in the ontology%s", r.guard.What, phrase, id, r.underRoot())
		}
		if notFinite(score) {
			return nil, fault.Inputf("%s gives %q a score that is not a finite number", r.guard.What, phrase)
		}
		ranked = append(ranked, Candidate{concept, score})
	}
	slices.SortFunc(ranked, func(a, b Candidate) int { return cmp.Or(moreLikely(a, b), a.Concept-b.Concept) })
	return ranked, nil
}

func (r *ownRanker) explain(context.Context, []query, int) ([]Reason, error) {
	return []Reason{{Kind: "prior", Text: r.guard.What + " gives no reasons"}}, nil
}
