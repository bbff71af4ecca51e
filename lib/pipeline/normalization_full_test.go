//go:build full

package pipeline_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/pipeline"
)

func goldenPath(t *testing.T, name string) string {
	return filepath.Join(testenv.Need(t, "TERMHOOD_GOLDEN"), name)
}

func goldenRows(t *testing.T, name string) [][]string {
	f := must(os.Open(goldenPath(t, name)))
	defer func() { _ = f.Close() }()
	r := csv.NewReader(f)
	r.Comma = '\t'
	return must(r.ReadAll())[1:]
}

func equalsGolden(t *testing.T, what any, got float64, want string) {
	t.Helper()
	if !(math.Abs(got-must(strconv.ParseFloat(want, 64))) <= 1e-9) {
		t.Errorf("%v: got %.12f, want %s", what, got, want)
	}
}

func realTask(tb testing.TB, name string) *pipeline.Task {
	testenv.Need(tb, "TERMHOOD_DATA_MIRROR")
	return must(pipeline.LoadTask(tb.Context(), name))
}

func TestFullScoresEqualTheSharedTasksEvaluator(t *testing.T) {
	testenv.Home(t)
	ctx, tasks := t.Context(), map[string]*pipeline.Task{"bb3-2016": realTask(t, "bb3-2016"), "bb4-2019": realTask(t, "bb4-2019")}
	for _, row := range goldenRows(t, "wang_pairs.tsv") {
		equalsGolden(t, row, must(pipeline.WangSimilarity(tasks[row[0]].Ontology, row[1], row[2])), row[4])
	}
	for _, row := range goldenRows(t, "root_baseline.tsv") {
		task := &pipeline.Task{
			Ontology: must(pipeline.LoadOntologyWith(ctx, pipeline.ReadOptions{Root: row[2]}, row[0])),
			Dev:      must(pipeline.LoadMentions(ctx, row[0]+"/"+row[1])),
		}
		equalsGolden(t, row, devScores(ctx, task, nil, nil, pipeline.NormalizerOptions{Method: "baseline"}).Wang(), row[4])
	}

	task := tasks["bb3-2016"]
	predictions := must(pipeline.LoadPredictions(ctx, task.Ontology, goldenPath(t, "bb3_dev_predictions.tsv"), pipeline.FileOptions{}))
	scores, want := must(pipeline.ScorePredictions(ctx, predictions, task.Dev, pipeline.ScoreOptions{})), goldenRows(t, "bb3_dev_predictions_score.tsv")[0]
	equalsGolden(t, "wang", scores.Wang(), want[1])
	equalsGolden(t, "strict", scores.Strict(), want[2])

	gold, predicted := map[[2]string][]string{}, map[[2]string][]string{}
	for _, row := range task.Dev.List().Select("document", "mention_id", "concept").Rows {
		gold[[2]string{row[0].String(), row[1].String()}] = strings.Split(row[2].String(), "|")
	}
	for _, row := range goldenRows(t, "bb3_dev_predictions.tsv") {
		predicted[[2]string(row)] = append(predicted[[2]string(row)], row[2])
	}
	for _, row := range goldenRows(t, "bb3_dev_mention_scores.tsv") {
		equalsGolden(t, row, link.Evaluate(task.Ontology.Graph(), gold[[2]string(row)], predicted[[2]string(row)]).Wang, row[2])
	}
}

func TestFullCONTESHeadlines(t *testing.T) {
	testenv.SharedHome(t)
	ctx, task := t.Context(), realTask(t, "bb3-2016")
	space := must(pipeline.EmbedConcepts(ctx, task.Ontology, pipeline.SpaceOptions{}))
	for i, got := range numbersIn(must(pipeline.NearestConcepts(space, "algae", pipeline.NearestOptions{Top: 3})), "similarity") {
		if want := []float64{1, 0.9258, 0.8571, 0.8018}[i]; math.Abs(got-want) > 5e-5 {
			t.Errorf("Table 9 has %v, not %v", want, got)
		}
	}

	text := must(pipeline.LoadCorpus(ctx, "pubmed-bacteria", "bb3-2016"))
	if got := devScores(ctx, task, task.Train, must(pipeline.TrainVectors(ctx, text, pipeline.VectorOptions{})), pipeline.NormalizerOptions{}).Wang(); got < 0.52 {
		t.Errorf("CONTES scores %v", got)
	}
	small := must(pipeline.TrainVectors(ctx, text, pipeline.VectorOptions{Dim: 100}))
	curve := must(pipeline.SweepReduction(ctx, task, small, pipeline.ReductionOptions{Methods: []link.Reduction{link.PCA}, Dims: []int{10, 100, 1000}})).Table()
	if wang := numbersIn(curve, "wang"); wang[0] >= wang[1] || wang[1] >= wang[2] || numbersIn(curve, "tied")[2] != 1 {
		t.Errorf("Figure 8 should rise, and tie at 1,000:\n%v", curve)
	}
}

func TestFullDefaultNormalizerReachesItsFloors(t *testing.T) {
	testenv.SharedHome(t)
	ctx, best := t.Context(), pipeline.NormalizerOptions{Method: pipeline.BestMethod}
	for name, floor := range map[string]float64{"bb3-2016": 0.75, "bb4-2019": 0.78} {
		task := realTask(t, name)
		if got := devScores(ctx, task, task.Train, nil, best).Wang(); got < floor {
			t.Errorf("%s: %v, below %v", name, got, floor)
		}
		if got, tfidf := devScores(ctx, task, nil, nil, best).Wang(), devScores(ctx, task, nil, nil, pipeline.NormalizerOptions{Method: "tfidf"}).Wang(); got < tfidf {
			t.Errorf("%s with no training mentions: %v, below the %v of tf-idf", name, got, tfidf)
		}
	}
	task := realTask(t, "ncbi-disease")
	if got := devScores(ctx, task, task.Train, nil, best).Accuracy(); got < 0.82 {
		t.Errorf("NCBI disease: an accuracy of %v", got)
	}
}

// BenchmarkNormalize reads an ontology, trains the default method and answers 1,000
// distinct disease mentions, with an empty store. MB-heap is the most that the heap has spanned.
func BenchmarkNormalize(b *testing.B) {
	doid := filepath.Join(testenv.Need(b, "TERMHOOD_DATA_MIRROR"), "obo-samples", "doid.obo.gz")
	for _, c := range []struct{ name, ontology, train string }{
		{"DOID", doid, ""}, {"MEDIC", "ncbi-disease", ""}, {"MEDIC-trained", "ncbi-disease", "ncbi-disease/train"},
		{"OntoBiotope-trained", "bb4-2019", "bb4-2019/train"},
	} {
		b.Run(c.name, func(b *testing.B) {
			ctx := b.Context()
			testenv.Home(b)
			phrases := slices.Compact(slices.Sorted(slices.Values(textsIn(must(pipeline.LoadMentions(ctx, "ncbi-disease")).List(), "mention"))))
			for b.Loop() {
				testenv.Home(b)
				var train *pipeline.Mentions
				if c.train != "" {
					train = must(pipeline.LoadMentions(ctx, c.train))
				}
				n := must(pipeline.TrainNormalizer(ctx, must(pipeline.LoadOntology(ctx, c.ontology)), train, nil, pipeline.NormalizerOptions{Method: pipeline.BestMethod}))
				must(pipeline.Normalize(ctx, n, pipeline.NewMentions(phrases[:1000]...), pipeline.NormalizeOptions{}))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapSys>>20), "MB-heap")
		})
	}
}
