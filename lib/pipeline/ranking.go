package pipeline

import (
	"context"
	"fmt"
	"strings"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// There are three ways to a Ranking, which differ in where the scoring comes from:
//
//	RankTerms     a measure that needs no training, named in RankOptions
//	Rerank        C-Value*, with Parameters that the caller chooses
//	ApplyRanker   a Ranker, which TrainRanker has fitted as RankerOptions say

// RankOptions are for [RankTerms]: they choose a measure that needs no training.
// To fit a measure to gold terms, see [RankerOptions]. The zero value is the talk's M1.
type RankOptions struct {
	// Measure is the way to score candidates.
	Measure Measure `key:"measure" default:"m1"`
	// Reference is text in general language, such as ud-ewt, for weirdness.
	Reference []string `key:"reference" source:"true"`
	// Seed draws the order of equal scores.
	Seed uint64 `key:"seed"`
}

// A Ranking is candidates in order of termhood.
type Ranking struct {
	candidates *Candidates
	model      *rank.Model
	ranking    *rank.Ranking
}

// RankTerms orders candidates by a measure that needs no training. [Rerank] takes
// the parameters of C-Value* instead, and [ApplyRanker] a trained ranker.
func RankTerms(ctx context.Context, candidates *Candidates, opts RankOptions) (*Ranking, error) {
	if err := needs(candidates); err != nil {
		return nil, err
	}
	ranker, err := TrainRanker(ctx, RankerOptions{Measure: opts.Measure, Reference: opts.Reference, Seed: opts.Seed})
	if err != nil {
		return nil, err
	}
	return ApplyRanker(ctx, ranker, candidates)
}

// Rerank orders candidates by C-Value* with parameters that the caller chooses.
// It needs no earlier ranking, and is quick enough to call again at each move of
// a slider. It has nothing to do with the normalizer's method "rerank".
func Rerank(ctx context.Context, candidates *Candidates, p Parameters) (*Ranking, error) {
	if err := needs(candidates); err != nil {
		return nil, err
	}
	ranker, err := RankerWithParameters(p)
	if err != nil {
		return nil, err
	}
	return ApplyRanker(ctx, ranker, candidates)
}

// ApplyRanker orders candidates by a trained ranker.
func ApplyRanker(ctx context.Context, ranker *Ranker, candidates *Candidates) (*Ranking, error) {
	if err := needs(ranker, candidates); err != nil {
		return nil, err
	}
	model, set := ranker.model, candidates.set
	learned := model.Learned != nil
	if trained, given := ranker.ExtractOptions(), extractOptionsOf(set.Text.Language, set.Options); learned && trained != given {
		progress.Warn(ctx, fmt.Sprintf("the ranker learned from other candidates %s than these %s, and may rank them poorly", trained.describe(), given.describe()))
	}
	id := recipe("ApplyRanker", struct{}{}, ranker.id, candidates.id)
	ranking, err := storedIf(ctx, learned, id, func() (*rank.Ranking, error) { return model.Rank(ctx, set) })
	if err != nil {
		return nil, err
	}
	return &Ranking{candidates, model, ranking}, nil
}

// A RankedTerm is one line of a Ranking.
type RankedTerm struct {
	Rank      int // from 1
	Term      string
	Score     float64
	Frequency int
}

// Len returns the number of ranked terms.
func (r *Ranking) Len() int { return len(r.ranking.Order) }

// Language returns the language in which the text was read, "en" or "fr".
func (r *Ranking) Language() string { return r.candidates.set.Text.Language }

// Selected returns how many terms pass the ranker's cut-off; all, if it has none.
func (r *Ranking) Selected() int { return r.ranking.Selected }

// Terms returns the terms, the best first.
func (r *Ranking) Terms() []RankedTerm {
	terms := make([]RankedTerm, r.Len())
	for i, candidate := range r.ranking.Order {
		c := &r.candidates.set.Candidates[candidate]
		terms[i] = RankedTerm{i + 1, c.Term, r.ranking.Scores[candidate], c.Frequency}
	}
	return terms
}

// variantSeparator parts the variants in a cell. No term holds it.
const variantSeparator = " ; "

// Top lists the first n terms under the columns rank, term, score, frequency,
// length and role; then selected, which is 1 or 0, if the ranker has a cut-off;
// and variants, if they were grouped. Its note gives the formula.
func (r *Ranking) Top(n int) *tabular.Table {
	set := r.candidates.set
	best := r.ranking.Order[:min(max(n, 0), r.Len())]
	rows := make([]records.RankedTerm, 0, len(best))
	for i, candidate := range best {
		c := &set.Candidates[candidate]
		rows = append(rows, records.RankedTerm{
			Rank: i + 1, Term: c.Term, Score: r.ranking.Scores[candidate], Frequency: c.Frequency, Length: c.Length,
			Role: c.Role.String(), Selected: i < r.Selected(), Variants: strings.Join(c.Variants, variantSeparator),
		})
	}
	t := tabular.FromRecords(rows...)
	t.Note = r.formula()
	return withoutColumns(t, func(column string) bool {
		return column == "selected" && r.model.Cutoff == nil || column == "variants" && !set.Options.Variants
	})
}

func (r *Ranking) formula() string {
	formula := r.model.Label() + ": " + r.model.Formula()
	if r.ranking.Abroad {
		formula += "; but without words and relatives, since this text is unlike the training corpus"
	}
	return formula
}

// Table lists all the terms, as Top does.
func (r *Ranking) Table() *tabular.Table { return r.Top(r.Len()) }

// MIMEBundle shows the best terms in a notebook.
func (r *Ranking) MIMEBundle() (map[string][]byte, error) {
	t := r.Top(shownTerms)
	t.Title = fmt.Sprintf("The best of %d candidates", r.Len())
	return t.MIMEBundle()
}
