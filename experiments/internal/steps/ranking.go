package steps

import (
	"bytes"
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.Tagger]("tagger", trainTagger)
	_ = define[records.Candidate]("candidates", extractCandidates)
	_ = define[records.Split]("split", splitCandidates)
	_ = define[records.Measure]("measures", listMeasures)
	_ = define[records.Ranker]("ranker", trainRanker)
	_ = define[records.Ranker]("cvalue_star", rankerWithParameters)
	_ = define[records.Ranker]("saved_ranker", loadRanker)
	_ = define[records.Ranker]("saved_ranking", loadRanking)
	_ = define[records.File]("ranker_file", saveRanker)
	_ = define[records.Generation]("fitness", fitnessByGeneration)
	_ = define[records.RankedTerm]("ranking", applyRanker)
	_ = define[records.RankingScores]("ranking_scores", scoreRanker)
	_ = define[records.RankingIntervals]("ranking_intervals", bootstrapRanker)
	_ = define[records.CurvePoint]("ranking_curves", rankingCurves)
)

type taggerArgs struct {
	// Corpus is the tagged text to learn from.
	Corpus *pipeline.Corpus `key:"corpus"`
	pipeline.TaggerOptions
}

func (taggerArgs) cost() Cost { return Cost{Seconds: 5, Megabytes: 300} }

// trainTagger trains a part-of-speech tagger on a corpus that carries tags.
func trainTagger(ctx context.Context, a taggerArgs) (*pipeline.Tagger, error) {
	return pipeline.TrainTagger(ctx, a.Corpus, a.TaggerOptions)
}

type candidatesArgs struct {
	// Corpus is the text.
	Corpus *pipeline.Corpus `key:"corpus"`
	// Tagger, if given, replaces the general tagger and the corpus's own tags.
	Tagger *pipeline.Tagger `key:"tagger" optional:"true"`
	pipeline.ExtractOptions
}

func (candidatesArgs) cost() Cost { return Cost{Seconds: 2, Megabytes: 200} }

// extractCandidates finds a corpus's candidate terms, with their heads and modifiers.
func extractCandidates(ctx context.Context, a candidatesArgs) (*pipeline.Candidates, error) {
	return pipeline.ExtractCandidatesWith(ctx, a.Corpus, a.Tagger, a.ExtractOptions)
}

type splitArgs struct {
	// Candidates are what is divided.
	Candidates *pipeline.Candidates `key:"candidates"`
	// Gold lists the true terms.
	Gold *pipeline.Terms `key:"gold"`
	pipeline.SplitOptions
}

// splitCandidates labels candidates by a list of gold terms, and divides them
// into a training and a test part. Its record counts the corpus.
func splitCandidates(ctx context.Context, a splitArgs) (*pipeline.Split, error) {
	return pipeline.SplitCandidates(ctx, a.Candidates, a.Gold, a.SplitOptions)
}

// listMeasures lists the ranking measures with their formulas.
func listMeasures(context.Context, struct{}) (*pipeline.Measures, error) {
	return pipeline.ListMeasures(), nil
}

type rankerArgs struct {
	// Splits are the corpora to fit to, one for each domain. A measure that needs no gold takes only its cut-off from them.
	Splits []*pipeline.Split `key:"split" optional:"true"`
	pipeline.RankerOptions
}

func (a rankerArgs) cost() Cost {
	if a.Measure == "learned" {
		return Cost{Seconds: 8, Megabytes: 400}
	}
	return Cost{Seconds: 0.2, Megabytes: 100}
}

// trainRanker fits a measure, and a cut-off, to the training parts of splits.
func trainRanker(ctx context.Context, a rankerArgs) (*pipeline.Ranker, error) {
	return pipeline.TrainRanker(ctx, a.RankerOptions, a.Splits...)
}

type parametersArgs struct {
	// AlphaR is α for root terms.
	AlphaR *float64 `key:"alpha_r" default:"1" min:"-100" max:"100"`
	// AlphaH is α for head terms.
	AlphaH *float64 `key:"alpha_h" default:"1" min:"-100" max:"100"`
	// AlphaM is α for modifier terms.
	AlphaM *float64 `key:"alpha_m" default:"1" min:"-100" max:"100"`
	// BetaH is β for head terms.
	BetaH float64 `key:"beta_h" default:"1" min:"0.1" max:"20"`
	// BetaM is β for modifier terms.
	BetaM float64 `key:"beta_m" default:"1" min:"0.1" max:"20"`
	// CH is c for head terms.
	CH *float64 `key:"c_h" default:"1" min:"-100" max:"100"`
	// CM is c for modifier terms.
	CM *float64 `key:"c_m" default:"1" min:"-100" max:"100"`
}

// rankerWithParameters is a ranker by C-Value* whose parameters are given, not fitted.
func rankerWithParameters(_ context.Context, a parametersArgs) (*pipeline.Ranker, error) {
	return pipeline.RankerWithParameters(pipeline.Parameters{
		AlphaR: *a.AlphaR, AlphaH: *a.AlphaH, AlphaM: *a.AlphaM, BetaH: a.BetaH, BetaM: a.BetaM, CH: *a.CH, CM: *a.CM,
	})
}

type savedRankerArgs struct {
	// Source is a file that "terms train" wrote.
	Source string `key:"source" source:"true" required:"true"`
}

// loadRanker reads a saved ranker.
func loadRanker(ctx context.Context, a savedRankerArgs) (*pipeline.Ranker, error) {
	return pipeline.LoadRanker(ctx, a.Source)
}

type savedRankingArgs struct {
	// Source is a list of terms, the best first, or a table with the columns term and rank or score.
	Source string `key:"source" source:"true" required:"true"`
	pipeline.FileOptions
}

// loadRanking reads another system's finished ranking as a ranker, to score it.
func loadRanking(ctx context.Context, a savedRankingArgs) (*pipeline.Ranker, error) {
	return pipeline.LoadRanking(ctx, a.Source, a.FileOptions)
}

type withRanker struct {
	// Ranker orders the candidates.
	Ranker *pipeline.Ranker `key:"ranker"`
}

// saveRanker makes ranker.json, for "terms rank --model".
func saveRanker(_ context.Context, a withRanker) (*Files, error) {
	var data bytes.Buffer
	err := a.Ranker.Write(&data)
	return &Files{[]File{{"ranker.json", data.Bytes()}}}, err
}

// fitnessByGeneration gives the course of the search that fitted a ranker.
func fitnessByGeneration(_ context.Context, a withRanker) (*pipeline.Fitness, error) {
	return a.Ranker.Fitness(), nil
}

type rankingArgs struct {
	withRanker
	// Candidates are what is ranked.
	Candidates *pipeline.Candidates `key:"candidates"`
}

// applyRanker lists candidates in a ranker's order.
func applyRanker(ctx context.Context, a rankingArgs) (*pipeline.Ranking, error) {
	return pipeline.ApplyRanker(ctx, a.Ranker, a.Candidates)
}

type rankingScoresArgs struct {
	withRanker
	// Split holds the candidates to rank. It need not be the one that trained the ranker.
	Split *pipeline.Split `key:"split"`
}

// scoreRanker scores a ranker on each part of a split: train, test and all.
// rprec and ap count the gold terms among the candidates; rprec_all, ap_all and
// coverage count every gold term, as do f1, precision and recall at the cut-off.
func scoreRanker(ctx context.Context, a rankingScoresArgs) (*pipeline.RankingScores, error) {
	return pipeline.ScoreRanker(ctx, a.Ranker, a.Split)
}

type rankingIntervalsArgs struct {
	rankingScoresArgs
	pipeline.BootstrapOptions
}

// bootstrapRanker gives ap and f1 with their 95% intervals, on a split's test
// part, or on all of it if it has none.
func bootstrapRanker(ctx context.Context, a rankingIntervalsArgs) (*pipeline.RankingIntervals, error) {
	return pipeline.BootstrapRanker(ctx, a.Ranker, a.Split, a.BootstrapOptions)
}

type rankingCurvesArgs struct {
	// Split trains each measure, and its test part is ranked.
	Split *pipeline.Split `key:"split"`
	pipeline.CurveOptions
}

func (rankingCurvesArgs) cost() Cost { return Cost{Seconds: 2, Megabytes: 100} }

// rankingCurves gives each measure's scores against the number of ranked terms.
func rankingCurves(ctx context.Context, a rankingCurvesArgs) (*pipeline.Curves, error) {
	return pipeline.RankingCurves(ctx, a.Split, a.CurveOptions)
}
