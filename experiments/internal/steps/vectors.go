package steps

import (
	"context"

	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/pipeline"
)

var (
	_ = define[records.Vectors]("vectors", trainVectors)
	_ = define[records.Vectors]("vector_file", loadVectors)
)

type vectorsArgs struct {
	// Corpus is the text to train on.
	Corpus *pipeline.Corpus `key:"corpus"`
	pipeline.VectorOptions
}

// trainVectors trains word vectors with word2vec. Its record gives their size.
func trainVectors(ctx context.Context, a vectorsArgs) (*pipeline.Vectors, error) {
	return pipeline.TrainVectors(ctx, a.Corpus, a.VectorOptions)
}

// cost is fitted to the PubMed corpus, where a context seldom passes 15 words.
func (a vectorsArgs) cost() Cost {
	context := float64(min(a.Window, 15))
	perEpoch := float64(a.Dim+50) / 250 * float64((a.Negatives+4)/5)
	if a.Arch == pipeline.SkipGram {
		perEpoch *= 0.7 + float64(0.28*context)
	} else {
		perEpoch *= 0.9 + float64(0.04*context)
	}
	return Cost{Seconds: perEpoch * float64(a.Epochs), Megabytes: 60 + 3*a.Dim/2}
}

type vectorFileArgs struct {
	// Source is a file in word2vec's text or binary format, or in GloVe's.
	Source string `key:"source" source:"true" required:"true"`
	// Encoding of a text file that has no byte-order mark.
	Encoding string `key:"encoding" default:"utf-8"`
}

// loadVectors reads word vectors from a file. Its record gives their size.
func loadVectors(ctx context.Context, a vectorFileArgs) (*pipeline.Vectors, error) {
	return pipeline.LoadVectorsWith(ctx, pipeline.ReadOptions{FileOptions: pipeline.FileOptions{Encoding: a.Encoding}}, a.Source)
}
