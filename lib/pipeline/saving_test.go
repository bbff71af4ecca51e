package pipeline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
)

func TestAModelIsNotSavedOverWhatItWasMadeFrom(t *testing.T) {
	testenv.Home(t)
	ctx, dir := t.Context(), t.TempDir()
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	text := filepath.Join(dir, "a.txt")
	check(os.WriteFile(text, []byte("Bacteria grow in raw milk. Raw milk holds bacteria."), 0o666))
	corpus, err := pipeline.LoadCorpus(ctx, dir)
	check(err)
	vectors, err := pipeline.TrainVectors(ctx, corpus, pipeline.VectorOptions{Dim: 2})
	check(err)
	candidates, err := pipeline.ExtractCandidates(ctx, corpus, pipeline.ExtractOptions{})
	check(err)
	gold, err := pipeline.LoadTerms(ctx, "sample")
	check(err)
	split, err := pipeline.SplitCandidates(ctx, candidates, gold, pipeline.SplitOptions{Train: 1})
	check(err)
	ranker, err := pipeline.TrainRanker(ctx, pipeline.RankerOptions{}, split)
	check(err)

	for name, save := range map[string]func(string) error{"vectors": func(path string) error { return vectors.Save(ctx, path) }, "ranker": ranker.Save} {
		for _, path := range []string{text, filepath.Join(dir, "new.txt")} {
			if err := save(path); !fault.IsInput(err) {
				t.Errorf("saving the %s as %s: %v", name, path, err)
			}
		}
		check(save(filepath.Join(t.TempDir(), name)))
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the input folder holds %v", left)
	}
}
