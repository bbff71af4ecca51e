//go:build full

package pipeline_test

import (
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
)

// spanF1 annotates a development set, and returns the F1 of the spans and of the linked spans.
func spanF1(tb testing.TB, name string, task *pipeline.Task, train *pipeline.Mentions) (span, linked float64) {
	ctx := tb.Context()
	normalizer := must(pipeline.TrainNormalizer(ctx, task.Ontology, train, nil, pipeline.NormalizerOptions{Method: pipeline.BestMethod}))
	found := must(pipeline.Annotate(ctx, must(pipeline.LoadCorpus(ctx, name+"/dev")), normalizer, pipeline.AnnotateOptions{}))
	scores := must(pipeline.ScoreSpans(ctx, task.Ontology, found.Mentions(), task.Dev)).Table()
	return numbersIn(scores, "span_f1")[0], numbersIn(scores, "linked_f1")[0]
}

func TestFullAnnotatorReachesItsFloors(t *testing.T) {
	testenv.Home(t)
	for _, c := range []struct {
		name         string
		trained      bool
		span, linked float64
	}{{"ncbi-disease", true, 0.82, 0.74}, {"bb4-2019", true, 0.56, 0.50}, {"ncbi-disease", false, 0.643, 0.581}} {
		task := realTask(t, c.name)
		train := task.Train
		if !c.trained {
			train = nil
		}
		span, linked := spanF1(t, c.name, task, train)
		if t.Logf("%+v: %.3f and %.3f", c, span, linked); span < c.span || linked < c.linked {
			t.Error("that is below the floor")
		}
	}
}
