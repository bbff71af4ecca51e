package steps

import (
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var _ = define[records.Annotation]("annotate", annotate)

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
