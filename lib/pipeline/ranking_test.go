package pipeline_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// termsOf returns a source's candidates and its gold terms.
func termsOf(t *testing.T, source string, opts pipeline.ExtractOptions) (*pipeline.Candidates, *pipeline.Terms) {
	t.Helper()
	text := must(pipeline.LoadCorpus(t.Context(), source))
	return must(pipeline.ExtractCandidates(t.Context(), text, opts)), must(pipeline.LoadTerms(t.Context(), strings.TrimSuffix(source, "/raw")))
}

// valueAt returns a number from the row of a table that begins with the given text.
func valueAt(t *testing.T, table *tabular.Table, row, column string) float64 {
	t.Helper()
	i := slices.IndexFunc(table.Rows, func(cells []tabular.Cell) bool { return cells[0].String() == row })
	if i < 0 {
		t.Fatalf("no row %q in\n%s", row, table)
	}
	value, _ := table.Rows[i][table.Column(column)].Float()
	return value
}

func TestBloodCellFromRawText(t *testing.T) {
	testenv.Home(t)
	text := pipeline.NewCorpus(strings.Repeat("We saw a red blood cell. ", 4), strings.Repeat("It is a blood cell. ", 6))
	candidates := must(pipeline.ExtractCandidates(t.Context(), text, pipeline.ExtractOptions{}))
	for measure, weight := range map[pipeline.Measure]float64{"cvalue": math.Log2(3), "m1": math.Log2(1.5)} {
		why := must(must(pipeline.RankTerms(t.Context(), candidates, pipeline.RankOptions{Measure: measure})).Explain("Blood  cell"))
		for quantity, want := range map[string]float64{"f(t)": 10, "length weight": weight, "penalty": 4, "score": weight * 6} {
			if got := valueAt(t, why, quantity, "value"); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s: %s is %v, want %v", measure, quantity, got, want)
			}
		}
	}
	if _, err := candidates.Tree("blod cell"); !fault.IsInput(err) || !strings.Contains(err.Error(), `did you mean "blood cell"`) {
		t.Errorf("a misspelt term: %v", err)
	}
}

func TestOccurrencesAreInCharacters(t *testing.T) {
	testenv.Home(t)
	candidates := must(pipeline.ExtractCandidates(t.Context(), pipeline.NewCorpus("of the .", "(é, 𝛼).\r\nWe saw a blood cell."), pipeline.ExtractOptions{}))
	got := slices.Collect(candidates.Occurrences())
	want := []pipeline.Occurrence{
		{Document: 1, DocumentID: "text-2", Term: "blood cell", Start: 18, End: 28},
		{Document: 1, DocumentID: "text-2", Term: "blood", Start: 18, End: 23, Nested: true},
		{Document: 1, DocumentID: "text-2", Term: "cell", Start: 24, End: 28, Nested: true},
	}
	if diff := cmp.Diff(want, got[len(got)-3:]); diff != "" {
		t.Error(diff)
	}
}

func TestEvolveWatchesTheSearchThatTrainRankerRuns(t *testing.T) {
	testenv.Home(t)
	candidates, gold := termsOf(t, "sample", pipeline.ExtractOptions{})
	split := must(pipeline.SplitCandidates(t.Context(), candidates, gold, pipeline.SplitOptions{}))
	opts := pipeline.RankerOptions{Measure: "m_a3b", Generations: 4}
	trained := must(pipeline.TrainRanker(t.Context(), opts, split))
	var seen []int
	watched := must(pipeline.Evolve(t.Context(), split, opts, func(f *pipeline.Fitness) { seen = append(seen, len(f.Table().Rows)) }))
	stored := must(pipeline.TrainRanker(t.Context(), opts, split))
	if !slices.Equal(seen, []int{1, 2, 3, 4}) {
		t.Errorf("saw generations %v", seen)
	}
	for _, other := range []*pipeline.Ranker{watched, stored} {
		if other.Parameters() != trained.Parameters() || other.Fitness().Table().String() != trained.Fitness().Table().String() {
			t.Errorf("got %s, want %s", other.Table(), trained.Table())
		}
	}
	slid := must(pipeline.Rerank(t.Context(), candidates, trained.Parameters()))
	if diff := cmp.Diff(must(pipeline.ApplyRanker(t.Context(), trained, candidates)).Terms(), slid.Terms()); diff != "" {
		t.Errorf("Rerank differs from the ranker with its parameters:\n%s", diff)
	}
}

func TestEveryWayToScoreARankingAgrees(t *testing.T) {
	testenv.Home(t)
	ctx, dir := t.Context(), t.TempDir()
	candidates, gold := termsOf(t, "sample", pipeline.ExtractOptions{Variants: true})
	split := must(pipeline.SplitCandidates(ctx, candidates, gold, pipeline.SplitOptions{Train: 1}))
	trained := must(pipeline.TrainRanker(ctx, pipeline.RankerOptions{Measure: "m_a3c"}, split))
	if err := trained.Save(filepath.Join(dir, "model.json")); err != nil {
		t.Fatal(err)
	}
	ranking := must(pipeline.ApplyRanker(ctx, must(pipeline.LoadRanker(ctx, filepath.Join(dir, "model.json"))), candidates))
	var csv strings.Builder
	table := ranking.Table()
	slices.Reverse(table.Rows)
	if err := table.WriteCSV(&csv); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(testenv.Folder(t, "ranking.csv", csv.String()), "ranking.csv")
	want := must(pipeline.ScoreRanker(ctx, trained, split)).Table()
	for _, scores := range []*pipeline.RankingScores{
		must(pipeline.ScoreRanking(ctx, ranking, gold)), must(pipeline.ScoreRankingFile(ctx, file, gold, pipeline.FileOptions{})),
	} {
		if got := scores.Table(); !slices.Equal(got.Rows[0], want.Rows[len(want.Rows)-1]) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	curves := must(pipeline.RankingCurves(ctx, split, pipeline.CurveOptions{Measures: []pipeline.Measure{"m_a3c"}})).Table()
	slices.Reverse(curves.Rows)
	if got, want := valueAt(t, curves, "m_a3c", "avgprecision"), valueAt(t, want, "all", "ap"); got != want {
		t.Errorf("the curve ends at %v, and the average precision is %v", got, want)
	}
}

func FuzzScoreRankingFile(f *testing.F) {
	for _, seed := range []string{"", "cell\nwall\n", "rank\tterm\tselected\tvariants\n2\tcell\t1\tcells ; cel\n1\twall\t0\t\n", "term;rank\ncell;x\n"} {
		f.Add(seed)
	}
	path, gold := filepath.Join(f.TempDir(), "ranking.tsv"), pipeline.NewTerms("cell", "cells")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		scores, err := pipeline.ScoreRankingFile(t.Context(), path, gold, pipeline.FileOptions{})
		if err != nil {
			if !fault.IsInput(err) {
				t.Fatal(err)
			}
			return
		}
		for _, column := range []string{"rprec", "ap", "coverage", "f1", "rprec_all", "ap_all"} {
			if v := valueAt(t, scores.Table(), "all", column); !(v >= 0 && v <= 1) {
				t.Errorf("%s is %v", column, v)
			}
		}
	})
}

func ExampleFindChunks() {
	chunks := must(pipeline.FindChunks(context.Background(), "IL-2 drives the activation of human T cells.", pipeline.ExtractOptions{}))
	fmt.Println(chunks.Table().Title)
	// Output: [IL-2] drives the [activation of human T cells] .
}

func TestTreeDrawsHeadsAndModifiersInTheOrderOfTheWords(t *testing.T) {
	testenv.Home(t)
	candidates := must(pipeline.ExtractCandidates(t.Context(), pipeline.NewCorpus("We saw a loss of the cell wall."), pipeline.ExtractOptions{}))
	tree := must(candidates.Tree("loss of the cell wall"))
	want := `loss of the cell wall
├─ loss (head)
└─ cell wall (modifier)
   ├─ cell (modifier)
   └─ wall (head)`
	if tree.String() != want || tree.Link != "of the" {
		t.Errorf("got link %q and\n%s", tree.Link, tree)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
