package pipeline_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

var sampleVectorOptions = pipeline.VectorOptions{Arch: pipeline.SkipGram, Dim: 20, Epochs: 20, Sample: 1}

func sampleTask(t *testing.T) (*pipeline.Task, *pipeline.Vectors) {
	testenv.Home(t)
	task := must(pipeline.LoadTask(t.Context(), "sample"))
	return task, must(pipeline.TrainVectors(t.Context(), task.Text, sampleVectorOptions))
}

func devScores(ctx context.Context, task *pipeline.Task, train *pipeline.Mentions, vectors *pipeline.Vectors, opts pipeline.NormalizerOptions) *pipeline.Scores {
	n := must(pipeline.TrainNormalizer(ctx, task.Ontology, train, vectors, opts))
	return must(pipeline.ScorePredictions(ctx, must(pipeline.Normalize(ctx, n, task.Dev, pipeline.NormalizeOptions{})), task.Dev, pipeline.ScoreOptions{}))
}

func numbersIn(table *tabular.Table, column string) []float64 {
	var numbers []float64
	for _, row := range table.Select(column).Rows {
		x, _ := row[0].Float()
		numbers = append(numbers, x)
	}
	return numbers
}

func textsIn(table *tabular.Table, column string) []string {
	var texts []string
	for _, row := range table.Select(column).Rows {
		texts = append(texts, row[0].String())
	}
	return texts
}

func ExampleNearestConcepts() {
	ctx := context.Background()
	ontology, err := pipeline.ParseOntology(ctx, "id,label,parents\n0,habitat,\n1,water,0\n2,food,0\n3,milk,2\n", "")
	if err != nil {
		log.Fatal(err)
	}
	space, err := pipeline.EmbedConcepts(ctx, ontology, pipeline.SpaceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	nearest, err := pipeline.NearestConcepts(space, "milk", pipeline.NearestOptions{Top: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range nearest.Select("label", "similarity").Rows {
		fmt.Printf("%s %.6s\n", row[0], row[1])
	}
	// Output:
	// milk 1
	// food 0.8164
	// habitat 0.5773
}

func TestSweepsGiveWhatTheirStepsGive(t *testing.T) {
	task, vectors := sampleTask(t)
	ctx := t.Context()
	scores := devScores(ctx, task, task.Train, vectors, pipeline.NormalizerOptions{})
	sweep := must(pipeline.SweepDimensions(ctx, task, task.Text, pipeline.SweepOptions{Dims: []int{5, 20}, Vectors: sampleVectorOptions})).Table()
	if wang := numbersIn(sweep, "wang"); len(wang) != 4 || wang[3] != scores.Wang() || numbersIn(sweep, "low")[3] >= wang[3] || numbersIn(sweep, "high")[3] <= wang[3] {
		t.Errorf("the last point should be %v, inside its interval:\n%v", scores.Wang(), sweep)
	}
	curve := must(pipeline.SweepReduction(ctx, task, vectors, pipeline.ReductionOptions{Dims: []int{2, 50, 5000}}))
	if wang := numbersIn(curve.Table(), "wang"); len(wang) != 4 || wang[0] >= wang[1] || curve.Unreduced() != scores.Wang() || curve.Baseline() >= wang[1] {
		t.Errorf("from %v to %v:\n%v", curve.Baseline(), curve.Unreduced(), curve.Table())
	}
}

func TestStoredAndSavedNormalizersAgreeWithAFreshOne(t *testing.T) {
	task, vectors := sampleTask(t)
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "sample.model")
	train := func() *pipeline.Normalizer {
		return must(pipeline.TrainNormalizer(ctx, task.Ontology, task.Train, vectors, pipeline.NormalizerOptions{Method: pipeline.BestMethod}))
	}
	answer := func(n *pipeline.Normalizer) string {
		return must(pipeline.NormalizeText(ctx, n, "milk of goats", pipeline.NormalizeOptions{Top: 3})).Table().String()
	}
	want := answer(train())
	must(0, train().Save(ctx, path))
	for _, n := range []*pipeline.Normalizer{train(), must(pipeline.LoadNormalizer(ctx, path))} {
		if diff := cmp.Diff(want, answer(n)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCrossValidationHoldsDocumentsOut(t *testing.T) {
	task, _ := sampleTask(t)
	ctx, exact := t.Context(), pipeline.NormalizerOptions{Method: "exact"}
	crossed := must(pipeline.CrossValidateNormalizer(ctx, task.Ontology, task.Train, nil, pipeline.CrossValidationOptions{NormalizerOptions: exact}))
	heldOut := must(pipeline.ScorePredictions(ctx, crossed, task.Train, pipeline.ScoreOptions{}))
	seen := devScores(ctx, &pipeline.Task{Ontology: task.Ontology, Dev: task.Train}, task.Train, nil, exact)
	if difference := must(pipeline.CompareScores(heldOut, seen)); crossed.Abstained() > 0 || len(crossed.Table().Rows) != task.Train.Len() || numbersIn(difference, "high")[0] >= 0 {
		t.Errorf("held out, less seen:\n%v", difference)
	}
	documents := func(share float64) []string {
		return slices.Compact(textsIn(must(pipeline.SampleMentions(task.Train, pipeline.MentionSampleOptions{Share: share})).List(), "document"))
	}
	if few, more := documents(0.001), documents(0.5); len(few) != 1 || !slices.Contains(more, few[0]) || len(more) >= len(documents(1)) {
		t.Errorf("samples of %q and %q", few, more)
	}
}

func TestExplainers(t *testing.T) {
	task, vectors := sampleTask(t)
	ctx := t.Context()
	contes := must(pipeline.TrainNormalizer(ctx, task.Ontology, task.Train, vectors, pipeline.NormalizerOptions{}))
	best := must(pipeline.TrainNormalizer(ctx, task.Ontology, task.Train, nil, pipeline.NormalizerOptions{Method: pipeline.BestMethod}))
	scores := devScores(ctx, task, task.Train, vectors, pipeline.NormalizerOptions{})
	for _, c := range []struct {
		table  *tabular.Table
		column string
		want   []string
	}{
		{must(pipeline.NearestTerms(ctx, vectors, task.Train, "goat milk", pipeline.NearestOptions{Top: 3, Also: []string{"soil"}})), "term", []string{"soil", "milk"}},
		{must(pipeline.ConceptVector(task.Ontology, "Fresh Water")), "label", []string{"habitat", "water", "fresh water"}},
		{must(pipeline.PlaceConcept(task.Ontology, "HAB:010", pipeline.PlaceOptions{})).Table(), "label", []string{"habitat", "fresh water", "soil"}},
		{must(pipeline.ExplainMention(ctx, contes, "raw milk", pipeline.ExplainOptions{})), "text", []string{"intercept", "raw", "milk"}},
		{must(pipeline.ExplainMention(ctx, best, "raw milk", pipeline.ExplainOptions{})), "kind", []string{"feature", "label"}},
		{must(pipeline.MapConcepts(ctx, contes, task.Dev, pipeline.MapOptions{})).Table(), "kind", []string{"term", "concept"}},
		{pipeline.ListMistakes(scores), "kind", []string{"too general", "another branch"}},
	} {
		for _, want := range c.want {
			if !slices.Contains(textsIn(c.table, c.column), want) {
				t.Errorf("no %s %q in\n%v", c.column, want, c.table)
			}
		}
	}
	if wang := numbersIn(pipeline.ScoreAbstaining(scores), "wang"); wang[9]-scores.Wang() > 1e-12 || wang[2] <= wang[9] {
		t.Errorf("abstaining gives %v, and all %v", wang, scores.Wang())
	}
	if _, err := pipeline.PlaceConcept(task.Ontology, "fresh watter", pipeline.PlaceOptions{}); err == nil || !strings.Contains(err.Error(), `"fresh water"`) {
		t.Errorf("a misspelt label gives %v", err)
	}
}

func TestSSSOMDeclaresEveryPrefix(t *testing.T) {
	testenv.Home(t)
	ctx := t.Context()
	ontology := must(pipeline.ParseOntology(ctx, "id,label\nENVO:1,soil\nmy sea,sea\nno:2,milk\n", ""))
	n := must(pipeline.TrainNormalizer(ctx, ontology, nil, nil, pipeline.NormalizerOptions{Method: "exact"}))
	var out bytes.Buffer
	must(0, must(pipeline.Normalize(ctx, n, pipeline.NewMentions("soil", "sea", "milk", "air"), pipeline.NormalizeOptions{Abstain: true})).WriteSSSOM(&out))
	header, rows, _ := strings.Cut(out.String(), "subject_id")
	var metadata struct {
		Prefixes map[string]string `yaml:"curie_map"`
	}
	must(0, yaml.Unmarshal([]byte(strings.ReplaceAll("\n"+header, "\n#", "\n")), &metadata))
	for prefix, local := range map[string]string{"ENVO": "1", "concept": "my+sea", "no": "2", "mention": "typed/T1"} {
		if metadata.Prefixes[prefix] == "" || !strings.Contains(rows, prefix+":"+local+"\t") || strings.Contains(rows, "air") {
			t.Errorf("%s:%s is missing or undeclared:\n%s", prefix, local, &out)
		}
	}
}
