package pipeline_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/ontology"
	"github.com/termhood/termhood/lib/pipeline"
)

func TestOwnFrequencyScoresAsTheBuiltInAndIsNeverStale(t *testing.T) {
	testenv.Home(t)
	candidates, gold := termsOf(t, "sample", pipeline.ExtractOptions{})
	split := must(pipeline.SplitCandidates(t.Context(), candidates, gold, pipeline.SplitOptions{}))
	ap := func(measure pipeline.Measure) float64 {
		ranker := must(pipeline.TrainRanker(t.Context(), pipeline.RankerOptions{Measure: measure, Population: 20, Generations: 5}, split))
		return valueAt(t, must(pipeline.ScoreRanker(t.Context(), ranker, split)).Table(), "test", "ap")
	}
	must(0, pipeline.DefineMeasure("mine", func(c pipeline.Candidate) float64 { return float64(c.Frequency) }))
	if got, want := ap("mine"), ap("frequency"); got != want {
		t.Errorf("got %v, want %v", got, want)
	}

	sign := 1.0
	type weights struct{ Nested float64 }
	must(0, pipeline.DefineFittedMeasure("mine", func(c pipeline.Candidate, w weights) float64 {
		return sign * (float64(c.Alone) + w.Nested*float64(c.Frequency-c.Alone))
	}))
	fitted := ap("mine")
	if sign = -1; fitted < ap("frequency")+0.1 || ap("mine") > fitted-0.1 {
		t.Errorf("the fitted measure scores %v, and upside down %v", fitted, ap("mine"))
	}
	if err := pipeline.DefineMeasure("m1", func(pipeline.Candidate) float64 { return 0 }); !errors.Is(err, pipeline.ErrInput) {
		t.Errorf("defining a built-in name gives %v", err)
	}
}

func TestOwnNormalizersAndEncodersWorkByName(t *testing.T) {
	testenv.Home(t)
	task := must(pipeline.LoadTask(t.Context(), "sample"))
	must(0, pipeline.DefineNormalizer("lookup", func(_ *ontology.Ontology, examples []pipeline.Example) pipeline.Linker {
		known := map[string]map[string]float64{}
		for _, e := range examples {
			known[strings.ToLower(e.Text)] = map[string]float64{e.Concept: 1}
		}
		return func(phrase string) map[string]float64 { return known[strings.ToLower(phrase)] }
	}))
	must(0, pipeline.DefineEncoder("letters", func(term string) []float64 {
		counts := make([]float64, 32)
		for _, r := range strings.ToLower(term) {
			counts[r%32]++
		}
		return counts
	}))
	root := devScores(t.Context(), task, nil, nil, pipeline.NormalizerOptions{Method: "baseline"}).Wang()
	for _, opts := range []pipeline.NormalizerOptions{{Method: "lookup"}, {Encoder: "letters"}} {
		if got := devScores(t.Context(), task, task.Train, nil, opts); got.Wang() <= root || got.Accuracy() == 0 {
			t.Errorf("%+v scores %v, and the root %v", opts, got.Wang(), root)
		}
	}
}

func TestNilIsAnInputErrorAndNoPanic(t *testing.T) {
	ctx := t.Context()
	second := func(_ any, err error) error { return err }
	for _, err := range []error{
		second(pipeline.ExtractCandidates(ctx, nil, pipeline.ExtractOptions{})),
		second(pipeline.TrainVectors(ctx, nil, pipeline.VectorOptions{})),
		second(pipeline.TrainRanker(ctx, pipeline.RankerOptions{}, nil)),
		second(pipeline.Normalize(ctx, nil, nil, pipeline.NormalizeOptions{})),
		second(pipeline.Annotate(ctx, nil, nil, pipeline.AnnotateOptions{})),
	} {
		if !errors.Is(err, pipeline.ErrInput) || !strings.Contains(err.Error(), "is nil") {
			t.Errorf("got %v", err)
		}
	}
}
