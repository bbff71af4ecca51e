package pipeline

import (
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/internal/significance"
	"github.com/termhood/termhood/lib/tabular"
)

// judgedTerms are the ranked terms on which two rankers are compared: those of
// the test part, or all if there is none.
type judgedTerms struct {
	terms     []string // the best first
	judgement rank.Judgement
	// truth identifies the gold list, and the part of it that counts.
	truth store.Recipe
}

// rankingMeasures are the scores that depend on the order alone, and not on a cut-off.
var rankingMeasures = map[string]func(rank.Judgement) float64{
	"ap":        func(j rank.Judgement) float64 { return j.AveragePrecision(j.Len()) },
	"rprec":     rank.Judgement.RPrecision,
	"ap_all":    rank.Judgement.AveragePrecisionOfAll,
	"rprec_all": rank.Judgement.RPrecisionOfAll,
}

func (s *RankingScores) measures() []string { return []string{"ap", "rprec", "ap_all", "rprec_all"} }

func (s *RankingScores) score(measure string) float64 {
	return rankingMeasures[measure](s.heldOut.judgement)
}

func (s *RankingScores) pairWith(other Scored, measure string) (significance.Pair, string, error) {
	base := other.(*RankingScores)
	if err := s.checkSameTruth(base); err != nil {
		return significance.Pair{}, "", err
	}
	return rank.Paired(s.heldOut.keyed(), base.heldOut.keyed(), rankingMeasures[measure]), "terms", nil
}

func (s *RankingScores) checkSameTruth(base *RankingScores) error {
	if s.heldOut.truth != base.heldOut.truth {
		return fault.Inputf("only rankings that were scored against the same gold terms, split in the same way, can be compared")
	}
	return nil
}

func (j judgedTerms) keyed() rank.Judged {
	keys := make([]string, len(j.terms))
	for i, term := range j.terms {
		keys[i] = extract.Key(term)
	}
	return rank.Judged{Judgement: j.judgement, Keys: keys}
}

// isNearTop reports whether a rank, counted from 0, is among the first R, where
// R is the number of ranked gold terms. A perfect ranking has just those there.
func (j judgedTerms) isNearTop(rank int) bool { return rank < j.judgement.Hits(j.judgement.Len()) }

// TermResults has a row for each term of the test part, or of all if there is
// none: the term, gold as 1 or 0, and its rank. If base is not nil, base_rank is
// its rank by that system, and disagree is 1 where only one of the two puts it
// among as many first terms as it has gold terms. Terms that only base ranks come last.
func TermResults(s, base *RankingScores) (*tabular.Table, error) {
	if err := needs(s); err != nil {
		return nil, err
	}
	ours := s.heldOut
	rows := make([]records.TermResult, len(ours.terms))
	for i, term := range ours.terms {
		rows[i] = records.TermResult{Term: term, Gold: ours.judgement.IsGold(i), Rank: new(i + 1), Disagree: ours.isNearTop(i)}
	}
	if base == nil {
		return withoutColumns(tabular.FromRecords(rows...), aboutBase), nil
	}

	if err := s.checkSameTruth(base); err != nil {
		return nil, err
	}
	theirs, rowOf := base.heldOut, map[string]int{}
	for i, key := range ours.keyed().Keys {
		rowOf[key] = i
	}
	for i, key := range theirs.keyed().Keys {
		at, ok := rowOf[key]
		if !ok {
			at, rows = len(rows), append(rows, records.TermResult{Term: theirs.terms[i], Gold: theirs.judgement.IsGold(i)})
		}
		rows[at].BaseRank, rows[at].Disagree = new(i+1), (ok && ours.isNearTop(at)) != theirs.isNearTop(i)
	}
	return tabular.FromRecords(rows...), nil
}
