package plotting

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkDrawn checks that a figure holds exactly these columns of a result, and draws the same every time.
func checkDrawn(t *testing.T, name string, f *Figure, result *tabular.Table, columns ...string) {
	t.Helper()
	asText := func(table *tabular.Table) (rows []string) {
		for _, row := range table.Rows {
			var cells []string
			for _, c := range row {
				cells = append(cells, c.String())
			}
			rows = append(rows, strings.Join(cells, "|"))
		}
		return rows
	}
	if diff := cmp.Diff(asText(result.Select(columns...)), asText(f.Table())); diff != "" || len(result.Rows) == 0 {
		t.Errorf("%s does not hold the result's %d rows:\n%s", name, len(result.Rows), diff)
	}
	checkRepeatable(t, name, f)
}

func TestNormalizationFigures(t *testing.T) {
	testenv.Home(t)
	ctx, small := t.Context(), pipeline.VectorOptions{Dim: 20, Epochs: 30}
	task := must(pipeline.LoadTask(ctx, "sample"))
	vectors := must(pipeline.TrainVectors(ctx, task.Text, small))

	sweep := must(pipeline.SweepDimensions(ctx, task, task.Text, pipeline.SweepOptions{Dims: []int{10, 20, 40}, Vectors: small}))
	checkDrawn(t, "dimensions", DimensionSweep(sweep), sweep.Table(), "arch", "dim", "wang", "low", "high")

	curve := must(pipeline.SweepReduction(ctx, task, vectors, pipeline.ReductionOptions{}))
	reduction := ReductionCurve(curve)
	checkDrawn(t, "reduction", reduction, curve.Table(), "reduction", "dim", "wang", "low", "high")
	if diff := cmp.Diff([]Reference{{"unreduced", curve.Unreduced()}, {"baseline", curve.Baseline()}}, reduction.References); diff != "" {
		t.Error(diff)
	}

	place := must(pipeline.PlaceConcept(task.Ontology, "cheese", pipeline.PlaceOptions{}))
	checkDrawn(t, "place", ConceptPlace(place), place.Table(), "concept", "label", "parent")
	for _, node := range ConceptPlace(place).kind.(taxonomy).nodes {
		if node.Highlight != (node.Label == "cheese") {
			t.Errorf("the highlight of %q is %v", node.Label, node.Highlight)
		}
	}

	normalizer := must(pipeline.TrainNormalizer(ctx, task.Ontology, task.Train, vectors, pipeline.NormalizerOptions{}))
	points := must(pipeline.MapConcepts(ctx, normalizer, task.Dev, pipeline.MapOptions{}))
	checkDrawn(t, "map", ConceptMap(points), points.Table(), "kind", "text", "concept", "x", "y")
}

func TestRankingFigures(t *testing.T) {
	testenv.Home(t)
	ctx := t.Context()
	candidates := must(pipeline.ExtractCandidates(ctx, must(pipeline.LoadCorpus(ctx, "sample")), pipeline.ExtractOptions{}))
	split := must(pipeline.SplitCandidates(ctx, candidates, must(pipeline.LoadTerms(ctx, "sample")), pipeline.SplitOptions{}))

	curves := must(pipeline.RankingCurves(ctx, split, pipeline.CurveOptions{}))
	for column, f := range map[string]*Figure{"precision": Precision(curves), "avgprecision": AveragePrecision(curves), "fmeasure": FMeasure(curves)} {
		checkDrawn(t, column, f, curves.Table(), "measure", "ranked", column)
		if got := legendOf(t, f); !slices.Contains(got, "Mα³c") {
			t.Errorf("the legend reads %q", got)
		}
	}

	fitness := must(pipeline.TrainRanker(ctx, pipeline.RankerOptions{Measure: "m_a3c"}, split)).Fitness()
	want := tabular.New("series", "x", "y")
	for _, column := range []string{"best", "mean"} {
		for _, row := range fitness.Table().Select("generation", column).Rows {
			want.Add(tabular.Text(column), row[0], row[1])
		}
	}
	checkDrawn(t, "fitness", Fitness(fitness), want, want.Columns...)
}

func TestParseTreeKeepsTheOrderOfWords(t *testing.T) {
	type tree = pipeline.TermTree
	f := ParseTree(&tree{Term: "membrane of blood cells", Link: "of", Head: &tree{Term: "membrane"},
		Modifier: &tree{Term: "blood cells", Head: &tree{Term: "cells"}, Modifier: &tree{Term: "blood"}}})
	want := parseTree{{"membrane of blood cells", "", -1}, {"membrane", "head", 0}, {"blood cells", "modifier", 0},
		{"blood", "modifier", 2}, {"cells", "head", 2}}
	if diff := cmp.Diff(want, f.kind, cmp.AllowUnexported(constituent{})); diff != "" {
		t.Error(diff)
	}
	checkRepeatable(t, "tree", f)
}
