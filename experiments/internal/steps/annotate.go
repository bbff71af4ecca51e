package steps

import (
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.Annotation]("annotate", annotate)
	_ = define[records.SpanScores]("span_scores", scoreSpans)
	_ = define[records.SpanMistake]("span_mistakes", listSpanMistakes)
)

type annotateArgs struct {
	// Corpus is the text to annotate.
	Corpus *pipeline.Corpus `key:"corpus"`
	// Normalizer links its terms to concepts.
	Normalizer *pipeline.Normalizer `key:"normalizer"`
	pipeline.AnnotateOptions
}

func (annotateArgs) cost() Cost { return Cost{Seconds: 20, Megabytes: 800} }

// annotate finds the terms of a corpus and links them to concepts. It has a record for each annotation.
func annotate(ctx context.Context, a annotateArgs) (*pipeline.Annotations, error) {
	return pipeline.Annotate(ctx, a.Corpus, a.Normalizer, a.AnnotateOptions)
}

type spanScoresArgs struct {
	// Annotations are what is scored.
	Annotations *pipeline.Annotations `key:"annotations"`
	// Gold holds the true mentions of the same texts.
	Gold *pipeline.Mentions `key:"gold"`
}

// scoreSpans rates annotations by exact match of their offsets (span), and of their concept too (linked).
func scoreSpans(ctx context.Context, a spanScoresArgs) (*pipeline.SpanScores, error) {
	return pipeline.ScoreSpans(ctx, a.Annotations.Ontology(), a.Annotations.Mentions(), a.Gold)
}

type spanMistakesArgs struct {
	// Scores are the result of the step span_scores.
	Scores *pipeline.SpanScores `key:"scores"`
}

// listSpanMistakes has a record for each span that is missed, spurious or given a wrong concept.
func listSpanMistakes(_ context.Context, a spanMistakesArgs) (*listing, error) {
	return listed(a.Scores.Mistakes(), nil)
}
