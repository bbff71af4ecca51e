package pipeline_test

import (
	"context"
	"fmt"
	"os"

	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/pipeline"
)

// From nothing to the numbers of the CONTES paper's Figure 7, which
// plotting.DimensionSweep draws. For the real figure, load the task "bb3-2016"
// and the corpus of "pubmed-bacteria" and "bb3-2016", and leave the options empty.
func Example() {
	// Results are kept under TERMHOOD_HOME unless the context names another store.
	dir := must(os.MkdirTemp("", "store"))
	defer func() { _ = os.RemoveAll(dir) }()
	ctx := store.With(context.Background(), store.Open(dir))

	task := must(pipeline.LoadTask(ctx, "sample"))
	text := must(pipeline.LoadCorpus(ctx, "sample"))
	opts := pipeline.SweepOptions{Dims: []int{5, 20}, Vectors: pipeline.VectorOptions{Epochs: 50, Sample: 1}}
	sweep := must(pipeline.SweepDimensions(ctx, task, text, opts))
	fmt.Println(sweep.Table().Select("arch", "dim", "wang"))
	// Output:
	// arch      dim    wang
	// cbow        5  0.4387
	// cbow       20  0.5407
	// skipgram    5  0.4038
	// skipgram   20  0.5215
}
