package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

// ChooseOptions say how models are cross-validated.
type ChooseOptions struct {
	// Measure is the score that decides: for normalizers wang, the default, or accuracy;
	// for rankers ap, the default, or rprec.
	Measure string `key:"measure"`
	// Folds is the number of parts, each of which is predicted from the others.
	Folds int `key:"folds" default:"5" min:"2" max:"1000"`
	// Seed deals the documents, or the candidates, into parts.
	Seed uint64 `key:"seed"`
}

// A Choice is the best of some models, with the scores that chose it.
type Choice[Model any] struct {
	// Best is the model whose settings did best, as it was trained on all its training data.
	Best  Model
	table *tabular.Table
}

// Table has a row for each model: its setting, its cross-validated scores, and
// chosen, which is 1 for the best. Of equal models the first is chosen.
func (c *Choice[Model]) Table() *tabular.Table { return c.table.Select(c.table.Columns...) }

// MIMEBundle shows the scores in a notebook.
func (c *Choice[Model]) MIMEBundle() (map[string][]byte, error) { return c.table.MIMEBundle() }

// ChooseNormalizer cross-validates the settings of each normalizer over the
// documents that it was trained on, and picks the best. It sees no other data.
// The table names the normalizers by names, and has the columns wang and
// accuracy, each with its interval as in [Scores.Table].
func ChooseNormalizer(ctx context.Context, opts ChooseOptions, names []string, normalizers []*Normalizer) (*Choice[*Normalizer], error) {
	opts, err := checkChoice(opts, names, normalizers, "wang", "accuracy")
	if err != nil {
		return nil, err
	}
	rows, deciding := make([]records.NormalizerChoice, len(names)), make([]float64, len(names))
	for i, n := range normalizers {
		scores, err := n.crossValidate(ctx, normalizers[0], opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", names[i], err)
		}
		r := scores.record()
		rows[i] = records.NormalizerChoice{
			Setting: names[i], Wang: r.Wang, Low: r.Low, High: r.High, Accuracy: r.Accuracy, AccuracyLow: r.AccuracyLow, AccuracyHigh: r.AccuracyHigh,
		}
		deciding[i] = scores.score(opts.Measure)
	}
	best := slices.Index(deciding, slices.Max(deciding))
	rows[best].Chosen = true
	return &Choice[*Normalizer]{normalizers[best], tabular.FromRecords(rows...)}, nil
}

// crossValidate scores the normalizer's settings on its training mentions, which must be those of its rival.
func (n *Normalizer) crossValidate(ctx context.Context, rival *Normalizer, opts ChooseOptions) (*Scores, error) {
	t := n.training
	switch {
	case t == nil:
		return nil, errNotTrainedHere
	case t.mentions.id != rival.training.mentions.id:
		return nil, errOtherTrainingData
	}
	predictions, err := CrossValidateNormalizer(ctx, n.ontology, t.mentions, t.vectors, CrossValidationOptions{t.opts, opts.Folds, opts.Seed})
	if err != nil {
		return nil, err
	}
	return ScorePredictions(ctx, predictions, t.mentions, ScoreOptions{})
}

// ChooseRanker cross-validates the settings of each ranker within the training
// parts that it was fitted to, and picks the best. It never sees a test part.
// Rankers that were fitted to several corpora leave out one corpus at a time.
// The table names the rankers by names, and has the means of ap and rprec over the folds.
func ChooseRanker(ctx context.Context, opts ChooseOptions, names []string, rankers []*Ranker) (*Choice[*Ranker], error) {
	opts, err := checkChoice(opts, names, rankers, "ap", "rprec")
	if err != nil {
		return nil, err
	}
	rows, deciding := make([]records.RankerChoice, len(names)), make([]float64, len(names))
	for i, r := range rankers {
		judgements, err := r.crossValidate(ctx, rankers[0], opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", names[i], err)
		}
		mean := func(measure string) (sum float64) {
			for _, j := range judgements {
				sum += rankingMeasures[measure](j)
			}
			return sum / float64(len(judgements))
		}
		rows[i], deciding[i] = records.RankerChoice{Setting: names[i], AP: mean("ap"), Rprec: mean("rprec")}, mean(opts.Measure)
	}
	best := slices.Index(deciding, slices.Max(deciding))
	rows[best].Chosen = true
	return &Choice[*Ranker]{rankers[best], tabular.FromRecords(rows...)}, nil
}

// crossValidate judges the ranker's settings on each fold of its training data, which must be those of its rival.
func (r *Ranker) crossValidate(ctx context.Context, rival *Ranker, opts ChooseOptions) ([]rank.Judgement, error) {
	t := r.training
	switch {
	case t == nil || len(t.splits) == 0:
		return nil, errNotTrainedHere
	case !slices.EqualFunc(t.splits, rival.training.splits, func(a, b *Split) bool { return a.truth == b.truth }):
		return nil, errOtherTrainingData
	}
	var judgements []rank.Judgement
	for _, fold := range rankerFolds(t.splits, opts) {
		j, err := fold.judge(ctx, t.opts)
		if err != nil {
			return nil, err
		}
		judgements = append(judgements, j)
	}
	return judgements, nil
}

var (
	errNotTrainedHere    = fault.Inputf("it cannot be cross-validated, since it was not trained here on gold data")
	errOtherTrainingData = fault.Inputf("it was trained on other data than the first, so their scores cannot be compared")
)

// checkChoice fills in the options of a choice, whose first measure is the default, and checks its arguments.
func checkChoice[Model any](opts ChooseOptions, names []string, models []*Model, measures ...string) (ChooseOptions, error) {
	opts.Measure = cmp.Or(opts.Measure, measures[0])
	switch {
	case len(models) == 0 || len(models) != len(names) || slices.Contains(models, nil):
		return opts, fault.Inputf("a choice needs some models, none of them nil, and a name for each")
	case !slices.Contains(measures, opts.Measure):
		return opts, fault.Inputf("these models cannot be chosen by %q; %s", opts.Measure, fault.List(measures))
	}
	return option.Resolve(opts)
}

// A normalizerTraining is what a normalizer was trained from, so that it can be trained again on less.
type normalizerTraining struct {
	mentions *Mentions
	vectors  *Vectors
	opts     NormalizerOptions
}

// A rankerTraining is the same for a ranker.
type rankerTraining struct {
	splits []*Split
	opts   RankerOptions
}

// A rankerFold is one round of a ranker's cross-validation.
type rankerFold struct {
	train   []*Split
	heldOut *Split
	part    rank.Part // of heldOut
}

func rankerFolds(splits []*Split, opts ChooseOptions) []rankerFold {
	var folds []rankerFold
	if len(splits) > 1 {
		for i, left := range splits {
			folds = append(folds, rankerFold{slices.Delete(slices.Clone(splits), i, i+1), left, rank.TrainPart})
		}
		return folds
	}
	for fold := range opts.Folds {
		inner := *splits[0]
		inner.id = recipe("rankerFolds", struct{}{}, inner.id, store.NewRecipe(fmt.Sprint(fold, opts.Folds, opts.Seed)))
		inner.split = inner.split.Fold(fold, opts.Folds, opts.Seed)
		folds = append(folds, rankerFold{[]*Split{&inner}, &inner, rank.TestPart})
	}
	return folds
}

// judge trains a ranker on the fold's training data, and judges it on what was held out.
func (f rankerFold) judge(ctx context.Context, opts RankerOptions) (rank.Judgement, error) {
	ctx = withoutWarnings(ctx)
	ranker, err := TrainRanker(ctx, opts, f.train...)
	if err != nil {
		return rank.Judgement{}, err
	}
	ranking, err := ApplyRanker(ctx, ranker, f.heldOut.candidates)
	if err != nil {
		return rank.Judgement{}, err
	}
	return f.heldOut.split.Judge(ranking.ranking, f.part), nil
}
