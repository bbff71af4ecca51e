package pipeline

import (
	"context"
	"math"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// CurveOptions choose the curves. The zero value gives the talk's.
type CurveOptions struct {
	// Measures are those to draw; by default the talk's nine.
	Measures []Measure `key:"measures" default:"frequency,cvalue,m1,m_bc,m_a3c,m_a3b,m_abc,m_a3bc,m_a3b2c2"`
	// Points is the most points on a curve, spaced evenly on a logarithmic axis.
	Points int `key:"points" default:"60" min:"2" max:"10000"`
	// Reference is text in general language, such as ud-ewt, for weirdness and the learned ranker.
	Reference []string `key:"reference" source:"true"`
	// Seed draws the search and the order of ties.
	Seed uint64 `key:"seed"`
}

// Curves are the scores of rankings against the number of ranked terms.
type Curves struct{ table *tabular.Table }

// RankingCurves fits each measure to a split's training part, and follows its
// scores down the ranking of the test part, or of all if there is none.
func RankingCurves(ctx context.Context, split *Split, opts CurveOptions) (*Curves, error) {
	if err := needs(split); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	var rows []records.CurvePoint
	for _, measure := range opts.Measures {
		ranker, err := TrainRanker(ctx, RankerOptions{Measure: measure, Reference: opts.Reference, Seed: opts.Seed}, split)
		if err != nil {
			return nil, err
		}
		j, err := split.judgeHeldOut(ctx, ranker)
		if err != nil {
			return nil, err
		}
		for _, k := range logSpaced(j.Len(), opts.Points) {
			rows = append(rows, records.CurvePoint{
				Measure: string(measure), Label: measure.Label(), Ranked: k,
				Precision: j.Precision(k), Recall: j.Recall(k), Fmeasure: j.FMeasure(k), Avgprecision: j.AveragePrecision(k),
			})
		}
	}
	return &Curves{tabular.FromRecords(rows...)}, nil
}

// judgeHeldOut judges a ranker on the test part, or on all if there is none.
func (s *Split) judgeHeldOut(ctx context.Context, ranker *Ranker) (rank.Judgement, error) {
	ranking, err := ApplyRanker(ctx, ranker, s.candidates)
	if err != nil {
		return rank.Judgement{}, err
	}
	return s.split.Judge(ranking.ranking, s.heldOutPart()), nil
}

// logSpaced returns at most the given number of ranks, ending with n. They
// begin at 10 if n allows, since fewer terms give only noise.
func logSpaced(n, points int) []int {
	first := 1.0
	if n >= 100 {
		first = 10
	}
	var ranks []int
	for i := 0; i < points && n > 0; i++ {
		k := int(math.Round(first * exact.Pow(float64(n)/first, float64(i)/float64(points-1))))
		if len(ranks) == 0 || k > ranks[len(ranks)-1] {
			ranks = append(ranks, k)
		}
	}
	return ranks
}

// Table has a record for each measure and number of ranked terms, under the
// columns measure, label, ranked, precision, recall, fmeasure and avgprecision.
func (c *Curves) Table() *tabular.Table { return c.table.Select(c.table.Columns...) }

// MIMEBundle shows the first points in a notebook.
func (c *Curves) MIMEBundle() (map[string][]byte, error) { return c.table.MIMEBundle() }

// BootstrapOptions set the resampling of a ranking.
type BootstrapOptions struct {
	// Rounds is the number of samples drawn.
	Rounds int `key:"rounds" default:"400" min:"40" max:"100000"`
	// Seed draws them.
	Seed uint64 `key:"seed"`
}

// RankingIntervals are two scores of a ranking, with their 95% intervals.
type RankingIntervals struct{ table *tabular.Table }

// BootstrapRanker scores a ranker on a split's test part, or on all if there is
// none, and draws the terms again with replacement to see how sure the scores are.
func BootstrapRanker(ctx context.Context, ranker *Ranker, split *Split, opts BootstrapOptions) (*RankingIntervals, error) {
	if err := needs(ranker, split); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	j, err := split.judgeHeldOut(ctx, ranker)
	if err != nil {
		return nil, err
	}
	ap, f, err := j.Intervals(ctx, opts.Rounds, opts.Seed)
	if err != nil {
		return nil, err
	}
	return &RankingIntervals{tabular.FromRecords(records.RankingIntervals{
		AP: j.AveragePrecision(j.Len()), APLow: ap.Low, APHigh: ap.High, F1: j.FMeasureOfAll(j.Selected), F1Low: f.Low, F1High: f.High,
	})}, nil
}

// Table has one record: ap and f1, as in [RankingScores], each followed by the
// ends of its interval, such as ap_low and ap_high.
func (r *RankingIntervals) Table() *tabular.Table { return r.table.Select(r.table.Columns...) }

// MIMEBundle shows the intervals in a notebook.
func (r *RankingIntervals) MIMEBundle() (map[string][]byte, error) { return r.table.MIMEBundle() }
