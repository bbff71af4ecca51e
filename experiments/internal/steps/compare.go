package steps

import (
	"context"
	"reflect"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.Scores]("evaluation", evaluateNormalizer)
	_ = define[records.Comparison]("compare", compareSystems)
	_ = define[records.MentionResult]("mention_results", listMentionResults)
	_ = define[records.TermResult]("term_results", listTermResults)
	_ = defineChoice[records.NormalizerChoice]("choose_normalizer", chooseNormalizer)
	_ = defineChoice[records.RankerChoice]("choose_ranker", chooseRanker)
)

type evaluationArgs struct {
	normalizerArgs
	// Gold holds the mentions to normalize and score, with their true concepts.
	Gold *pipeline.Mentions `key:"gold"`
}

// evaluateNormalizer does the steps normalizer, predictions and scores in one, and has the record of the last.
func evaluateNormalizer(ctx context.Context, a evaluationArgs) (*pipeline.Scores, error) {
	normalizer, err := trainNormalizer(ctx, a.normalizerArgs)
	if err != nil {
		return nil, err
	}
	predictions, err := pipeline.Normalize(ctx, normalizer, a.Gold, pipeline.NormalizeOptions{})
	if err != nil {
		return nil, err
	}
	return pipeline.ScorePredictions(ctx, predictions, a.Gold, pipeline.ScoreOptions{})
}

type compareArgs struct {
	// Scores are those of the systems to test.
	Scores []pipeline.Scored `key:"scores" names:"Names"`
	// Base holds the scores to test them against. It may be one of them.
	Base pipeline.Scored `key:"base" names:"BaseName"`
	pipeline.CompareOptions

	Names, BaseName []string
}

func (a compareArgs) cost() Cost { return Cost{Seconds: 2, Megabytes: 100} }

// compareSystems tests systems against a base. Each has a record with its difference, the paired
// 95% interval from low to high, p from a paired randomisation test, and p_holm with Holm's correction.
func compareSystems(ctx context.Context, a compareArgs) (*pipeline.Comparison, error) {
	systems := make([]pipeline.System, len(a.Scores))
	for i, scores := range a.Scores {
		systems[i] = pipeline.System{Name: a.Names[i], Scores: scores}
	}
	return pipeline.Compare(ctx, a.CompareOptions, pipeline.System{Name: a.BaseName[0], Scores: a.Base}, systems...)
}

type mentionResultsArgs struct {
	withScores
	// Base holds another system's scores of the same mentions.
	Base *pipeline.Scores `key:"base" optional:"true"`
}

// listMentionResults has a record for each gold mention. With a base, disagree is 1 where the two give different concepts.
func listMentionResults(_ context.Context, a mentionResultsArgs) (*listing, error) {
	return listed(pipeline.MentionResults(a.Scores, a.Base))
}

type termResultsArgs struct {
	// Scores are the result of the step ranking_scores.
	Scores *pipeline.RankingScores `key:"scores"`
	// Base holds another ranker's scores on the same split.
	Base *pipeline.RankingScores `key:"base" optional:"true"`
}

// listTermResults has a record for each term of the test part, or of all if there is none. With a base,
// disagree is 1 where only one of the two ranks it among as many first terms as there are gold terms.
func listTermResults(_ context.Context, a termResultsArgs) (*listing, error) {
	return listed(pipeline.TermResults(a.Scores, a.Base))
}

// defineChoice registers a step whose records are those of a choice among
// models, and which gives later steps the model that it chose.
func defineChoice[Record, Args any, Model Value](name string, run func(context.Context, Args) (*pipeline.Choice[Model], error)) bool {
	define[Record](name, run)
	kind := Kinds.Get(name)
	kind.Result = reflect.TypeFor[Model]()
	kind.passOn = func(v Value) Value { return v.(*pipeline.Choice[Model]).Best }
	return true
}

type chooseNormalizerArgs struct {
	// Among holds the normalizers whose settings compete.
	Among []*pipeline.Normalizer `key:"among" names:"Names"`
	pipeline.ChooseOptions

	Names []string
}

func (a chooseNormalizerArgs) cost() Cost { return Cost{Seconds: 4 * float64(a.Folds), Megabytes: 500} }

// chooseNormalizer cross-validates normalizers over their training documents, with a record for each. Later steps get the best.
func chooseNormalizer(ctx context.Context, a chooseNormalizerArgs) (*pipeline.Choice[*pipeline.Normalizer], error) {
	return pipeline.ChooseNormalizer(ctx, a.ChooseOptions, a.Names, a.Among)
}

type chooseRankerArgs struct {
	// Among holds the rankers whose settings compete.
	Among []*pipeline.Ranker `key:"among" names:"Names"`
	pipeline.ChooseOptions

	Names []string
}

func (a chooseRankerArgs) cost() Cost { return Cost{Seconds: 4 * float64(a.Folds), Megabytes: 500} }

// chooseRanker cross-validates rankers within their training part, or by leaving out each
// corpus if they have several, with a record for each. Later steps get the best.
func chooseRanker(ctx context.Context, a chooseRankerArgs) (*pipeline.Choice[*pipeline.Ranker], error) {
	return pipeline.ChooseRanker(ctx, a.ChooseOptions, a.Names, a.Among)
}
