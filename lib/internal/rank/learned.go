package rank

import (
	"context"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/learn"
)

var _ = measures.Define("learned", definition{
	label:     "Learned",
	formula:   "the probability that t is a term, by boosted trees over its counts, spelling, tags, context, words and relatives",
	needsGold: true,
	prepare:   trainLearned,
	complete:  func(m *Model) bool { return m.Learned != nil && m.Learned.Valid() },
	score: func(ctx context.Context, m *Model, set *extract.Set) ([]float64, error) {
		return m.Learned.Score(ctx, set)
	},
})

// trainLearned makes two models of a single corpus. It cannot show how little
// its words say of other domains, so the model for those does without them.
func trainLearned(ctx context.Context, m *Model, t Training) error {
	if err := fitLearned(ctx, m, t); err != nil || len(t.Splits) > 1 || t.Without != "nothing" {
		return err
	}
	m.Abroad, t.Without = &Model{Measure: m.Measure, Seed: m.Seed}, "labels"
	return fitLearned(ctx, m.Abroad, t)
}

// fitLearned also sets the cut-off, from scores that were given to the training
// candidates while they, or their whole corpus, were held out.
func fitLearned(ctx context.Context, m *Model, t Training) error {
	corpora := make([]learn.Corpus, len(t.Splits))
	for c, s := range t.Splits {
		corpora[c].Set = s.set
		for i, part := range s.parts {
			if part == TrainPart {
				corpora[c].Examples = append(corpora[c].Examples, learn.Example{Candidate: i, Gold: len(s.matches[i]) > 0})
			}
		}
	}
	model, heldOut, err := learn.Train(ctx, corpora, t.General, learn.Options{Without: t.Without, Seed: t.Seed})
	if err != nil {
		return err
	}
	rankings, judgements := make([]*Ranking, len(corpora)), make([]Judgement, len(corpora))
	for c, s := range t.Splits {
		rankings[c] = newRanking(s.set, heldOut[c], t.Seed)
		judgements[c] = s.Judge(rankings[c], TrainPart)
	}
	at := func(step int) Cutoff { return Cutoff{Score: float64(step+1) / (cutSteps + 2)} }
	step := bestCut(judgements, cutSteps, func(c, step int) int { return at(step).rank(rankings[c]) })
	m.Learned, m.Cutoff = model, new(at(step))
	return nil
}
