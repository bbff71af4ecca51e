package steps

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

var (
	_ = define[records.Normalizer]("normalizer", trainNormalizer)
	_ = define[records.Normalizer]("saved_normalizer", loadNormalizer)
	_ = define[records.File]("normalizer_file", saveNormalizer)
	_ = define[records.Prediction]("predictions", normalizeMentions)
	_ = define[records.Prediction]("cross_predictions", crossValidateNormalizer)
	_ = define[records.Prediction]("saved_predictions", loadPredictions)
	_ = define[records.File]("prediction_files", exportPredictions)
	_ = define[records.Mentions]("mention_sample", sampleMentions)
	_ = define[records.Scores]("scores", scorePredictions)
	_ = define[records.ScoreDifference]("score_difference", compareScores)
	_ = define[records.Abstaining]("abstaining", scoreAbstaining)
	_ = define[records.Mistake]("mistakes", listMistakes)
)

// A listing is the result of a step whose pipeline function returns a plain table.
type listing struct{ table *tabular.Table }

func (l *listing) Table() *tabular.Table { return l.table }

func listed(table *tabular.Table, err error) (*listing, error) { return &listing{table}, err }

type normalizerArgs struct {
	// Ontology holds the concepts to predict.
	Ontology *pipeline.Ontology `key:"ontology"`
	// Train holds mentions with their concepts. Without it, the labels and synonyms are the examples.
	Train *pipeline.Mentions `key:"train" optional:"true"`
	// Vectors are needed by the method contes, and help ridge and rerank.
	Vectors *pipeline.Vectors `key:"vectors" optional:"true"`
	pipeline.NormalizerOptions
}

// trainNormalizer learns to give mentions the concepts of an ontology.
func trainNormalizer(ctx context.Context, a normalizerArgs) (*pipeline.Normalizer, error) {
	return pipeline.TrainNormalizer(ctx, a.Ontology, a.Train, a.Vectors, a.NormalizerOptions)
}

func (a normalizerArgs) cost() Cost { return normalizerCost(a.NormalizerOptions, 1) }

func normalizerCost(opts pipeline.NormalizerOptions, times int) Cost {
	if opts.Method == pipeline.BestMethod {
		return Cost{Seconds: 3 * float64(times), Megabytes: 400}
	}
	return Cost{Seconds: 0.3 * float64(times), Megabytes: 250}
}

type savedNormalizerArgs struct {
	// Source is a file that "termhood normalize --save" or the step normalizer_file wrote.
	Source string `key:"source" source:"true" required:"true"`
}

// loadNormalizer reads a saved normalizer.
func loadNormalizer(ctx context.Context, a savedNormalizerArgs) (*pipeline.Normalizer, error) {
	return pipeline.LoadNormalizer(ctx, a.Source)
}

type withNormalizer struct {
	// Normalizer is the trained model.
	Normalizer *pipeline.Normalizer `key:"normalizer"`
}

// saveNormalizer makes the file normalizer.model, for "termhood normalize --model".
func saveNormalizer(ctx context.Context, a withNormalizer) (*Files, error) {
	var data bytes.Buffer
	err := a.Normalizer.Write(ctx, &data)
	return &Files{[]File{{"normalizer.model", data.Bytes()}}}, err
}

type predictionsArgs struct {
	withNormalizer
	// Mentions are the phrases to normalize.
	Mentions *pipeline.Mentions `key:"mentions"`
	pipeline.NormalizeOptions
}

// normalizeMentions gives mentions their concepts. It has a record for each predicted concept.
func normalizeMentions(ctx context.Context, a predictionsArgs) (*pipeline.Predictions, error) {
	return pipeline.Normalize(ctx, a.Normalizer, a.Mentions, a.NormalizeOptions)
}

type crossPredictionsArgs struct {
	// Ontology holds the concepts to predict.
	Ontology *pipeline.Ontology `key:"ontology"`
	// Train holds mentions with their concepts.
	Train *pipeline.Mentions `key:"train"`
	// Vectors are needed by the method contes, and help ridge and rerank.
	Vectors *pipeline.Vectors `key:"vectors" optional:"true"`
	pipeline.CrossValidationOptions
}

// crossValidateNormalizer predicts each training document's concepts with a
// normalizer that has not seen it. Score them against the same mentions.
func crossValidateNormalizer(ctx context.Context, a crossPredictionsArgs) (*pipeline.Predictions, error) {
	return pipeline.CrossValidateNormalizer(ctx, a.Ontology, a.Train, a.Vectors, a.CrossValidationOptions)
}

func (a crossPredictionsArgs) cost() Cost { return normalizerCost(a.NormalizerOptions, a.Folds) }

type savedPredictionsArgs struct {
	// Ontology holds the predicted concepts.
	Ontology *pipeline.Ontology `key:"ontology"`
	// Source is a table with the columns document, mention_id and concept.
	Source string `key:"source" source:"true" required:"true"`
	pipeline.FileOptions
}

// loadPredictions reads another system's predictions, to score them.
func loadPredictions(ctx context.Context, a savedPredictionsArgs) (*pipeline.Predictions, error) {
	return pipeline.LoadPredictions(ctx, a.Ontology, a.Source, a.FileOptions)
}

type predictionFilesArgs struct {
	// Predictions are what to write.
	Predictions *pipeline.Predictions `key:"predictions"`
	// Format is the format: a2 makes a BioNLP file for each document, and any other one file.
	Format string `key:"format" default:"a2" choices:"a2,sssom,tsv"`
}

// exportPredictions makes files of predictions.
func exportPredictions(_ context.Context, a predictionFilesArgs) (*Files, error) {
	var data bytes.Buffer
	switch a.Format {
	case "sssom":
		err := a.Predictions.WriteSSSOM(&data)
		return &Files{[]File{{"predictions.sssom.tsv", data.Bytes()}}}, err
	case "tsv":
		err := a.Predictions.Table().WriteTSV(&data)
		return &Files{[]File{{"predictions.tsv", data.Bytes()}}}, err
	}
	byName, err := a.Predictions.A2()
	files := new(Files)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files.List = append(files.List, File{name, byName[name]})
	}
	return files, err
}

type mentionSampleArgs struct {
	// Mentions are those to draw from.
	Mentions *pipeline.Mentions `key:"mentions"`
	pipeline.MentionSampleOptions
}

// sampleMentions keeps the mentions of a random share of the documents.
func sampleMentions(_ context.Context, a mentionSampleArgs) (*pipeline.Mentions, error) {
	return pipeline.SampleMentions(a.Mentions, a.MentionSampleOptions)
}

type scoresArgs struct {
	// Predictions are what is scored.
	Predictions *pipeline.Predictions `key:"predictions"`
	// Gold holds the same mentions with their true concepts.
	Gold *pipeline.Mentions `key:"gold"`
	pipeline.ScoreOptions
}

// scorePredictions rates predictions. Its record has wang, between low and high (its 95%
// bootstrap interval over documents); strict; accuracy and its interval; and the numbers
// of mentions, of those unknown to the model, and of those with no concept.
func scorePredictions(ctx context.Context, a scoresArgs) (*pipeline.Scores, error) {
	return pipeline.ScorePredictions(ctx, a.Predictions, a.Gold, a.ScoreOptions)
}

type withScores struct {
	// Scores are the result of the step scores.
	Scores *pipeline.Scores `key:"scores"`
}

type scoreDifferenceArgs struct {
	withScores
	// Base holds other scores of the same mentions.
	Base *pipeline.Scores `key:"base"`
}

// compareScores says by how much scores are above a base, with paired bootstrap intervals.
func compareScores(_ context.Context, a scoreDifferenceArgs) (*listing, error) {
	return listed(pipeline.CompareScores(a.Scores, a.Base))
}

// scoreAbstaining rates the 10, 20, ... 100 percent of the predictions that have the highest score.
func scoreAbstaining(_ context.Context, a withScores) (*listing, error) {
	return listed(pipeline.ScoreAbstaining(a.Scores), nil)
}

// listMistakes has a record for each distinct mistake, the costliest first.
func listMistakes(_ context.Context, a withScores) (*listing, error) {
	return listed(pipeline.ListMistakes(a.Scores), nil)
}
