package main

import (
	"context"

	"github.com/termhood/termhood/lib/pipeline"
)

// genetic fits the talk's largest model. Its peer is a stated time, not one that is run.
func (b *bench) genetic(ctx context.Context) error {
	text, err := pipeline.LoadCorpus(ctx, "genia")
	if err != nil {
		return err
	}
	gold, err := pipeline.LoadTerms(ctx, "genia")
	if err != nil {
		return err
	}
	candidates, err := pipeline.ExtractCandidates(ctx, text, pipeline.ExtractOptions{})
	if err != nil {
		return err
	}
	split, err := pipeline.SplitCandidates(ctx, candidates, gold, pipeline.SplitOptions{})
	if err != nil {
		return err
	}
	opts := pipeline.RankerOptions{Measure: "m_a3b2c2"}
	return b.compare("the genetic algorithm on GENIA", "NumPy (stated)", target{1 / 0.3, 10}, timed(func() error {
		opts.Seed++ // or the store would answer
		_, err := pipeline.TrainRanker(ctx, opts, split)
		return err
	}), func() (float64, error) { return 1, nil })
}
