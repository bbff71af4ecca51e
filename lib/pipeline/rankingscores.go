package pipeline

import (
	"context"
	"fmt"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// RankingScores say how well a ranking agrees with gold terms.
type RankingScores struct {
	rows    []records.RankingScores
	heldOut judgedTerms
}

// Table has a record for each part: train, test and all.
//
// The columns rprec and ap are the R-precision and the average precision, with
// R the gold terms among those ranked; rprec_all and ap_all count every gold
// term, and coverage is the share of those that is ranked. f1, precision and
// recall judge the terms above the cut-off against every gold term. Last come
// the counts: ranked, selected and gold.
func (s *RankingScores) Table() *tabular.Table { return tabular.FromRecords(s.rows...) }

// MIMEBundle shows the scores in a notebook.
func (s *RankingScores) MIMEBundle() (map[string][]byte, error) { return s.Table().MIMEBundle() }

func (s *RankingScores) add(part rank.Part, j rank.Judgement) {
	s.rows = append(s.rows, records.RankingScores{
		Part: part.String(), Rprec: j.RPrecision(), AP: j.AveragePrecision(j.Len()), Coverage: j.RecallOfAll(j.Len()),
		F1: j.FMeasureOfAll(j.Selected), Precision: j.Precision(j.Selected), Recall: j.RecallOfAll(j.Selected),
		RprecAll: j.RPrecisionOfAll(), APAll: j.AveragePrecisionOfAll(), Ranked: j.Len(), Selected: j.Selected, Gold: j.Gold,
	})
}

// ScoreRanker ranks a split's candidates, and scores each of its parts.
func ScoreRanker(ctx context.Context, ranker *Ranker, split *Split) (*RankingScores, error) {
	if err := needs(ranker, split); err != nil {
		return nil, err
	}
	ranking, err := ApplyRanker(ctx, ranker, split.candidates)
	if err != nil {
		return nil, err
	}
	heldOut := split.heldOutPart()
	scores := &RankingScores{heldOut: judgedTerms{split.split.Terms(ranking.ranking, heldOut), split.split.Judge(ranking.ranking, heldOut), split.truth}}
	for _, part := range [...]rank.Part{rank.TrainPart, rank.TestPart, rank.AllParts} {
		if j := split.split.Judge(ranking.ranking, part); j.Len() > 0 || part == rank.AllParts {
			scores.add(part, j)
		}
	}
	return scores, nil
}

// ScoreRanking scores a whole ranking against a list of gold terms.
func ScoreRanking(ctx context.Context, ranking *Ranking, gold *Terms) (*RankingScores, error) {
	if err := needs(ranking, gold); err != nil {
		return nil, err
	}
	ranked := make([][]string, ranking.Len())
	for i, candidate := range ranking.ranking.Order {
		c := &ranking.candidates.set.Candidates[candidate]
		ranked[i] = append([]string{c.Term}, c.Variants...)
	}
	return scoreRanked(ctx, ranked, ranking.Selected(), gold)
}

func scoreRanked(ctx context.Context, ranked [][]string, selected int, gold *Terms) (*RankingScores, error) {
	j := rank.Judge(ranked, rank.NewGold(gold.list))
	if j.Selected = selected; j.Gold == 0 {
		return nil, fault.Inputf("the list of gold terms is empty")
	}
	if j.Hits(j.Len()) == 0 {
		progress.Warn(ctx, fmt.Sprintf("none of the %d ranked terms is among the %d gold terms", j.Len(), j.Gold))
	}
	scores := &RankingScores{heldOut: judgedTerms{judgement: j, truth: gold.id}}
	for _, spellings := range ranked {
		scores.heldOut.terms = append(scores.heldOut.terms, spellings[0])
	}
	scores.add(rank.AllParts, j)
	return scores, ctx.Err()
}
