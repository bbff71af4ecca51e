package pipeline_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
)

func TestARankingFromPlainScoresFollowsThem(t *testing.T) {
	testenv.Home(t)
	candidates, _ := termsOf(t, "sample", pipeline.ExtractOptions{})
	for _, c := range []struct {
		scores map[string]float64
		first  []string
	}{
		{map[string]float64{"Milk": -2, "lactic  acid bacteria": -1}, []string{"lactic acid bacteria", "milk"}},
		{map[string]float64{"Milk": 2, "lactic  acid bacteria": -1}, []string{"milk", "lactic acid bacteria"}},
	} {
		ranking := must(pipeline.NewRanking(t.Context(), candidates, c.scores))
		if got := textsIn(ranking.Top(2), "term"); !slices.Equal(got, c.first) || ranking.Selected() != 2 {
			t.Errorf("%v ranks %q first, and selects %d", c.scores, got, ranking.Selected())
		}
	}
	if _, err := pipeline.NewRanking(t.Context(), candidates, map[string]float64{"milk": math.NaN()}); !errors.Is(err, pipeline.ErrInput) {
		t.Errorf("a score that is no number gives %v", err)
	}
}

func TestPredictionsFromPlainValuesAreScored(t *testing.T) {
	testenv.Home(t)
	dir := testenv.Folder(t,
		"places.obo", "[Term]\nid: P:0\nname: place\n\n[Term]\nid: P:1\nname: milk\nis_a: P:0\n\n[Term]\nid: P:2\nname: soil\nis_a: P:0\n",
		"gold.tsv", "mention\tconcept\nraw milk\tP:1\nloam\tP:2\nclay\tP:2\nwhey\tP:1\n")
	places := must(pipeline.LoadOntology(t.Context(), filepath.Join(dir, "places.obo")))
	gold := must(pipeline.LoadMentions(t.Context(), filepath.Join(dir, "gold.tsv")))

	// Two answers are right, one is wrong, and the last abstains.
	predictions := must(pipeline.NewPredictions(places, gold, []map[string]float64{{"P:1": 1}, {"P:2": 0.2}, {"P:1": 0.9}, nil}))
	if got := must(pipeline.ScorePredictions(t.Context(), predictions, gold, pipeline.ScoreOptions{})).Accuracy(); got != 0.5 {
		t.Errorf("the accuracy is %v, want 0.5", got)
	}
	for cause, concepts := range map[string][]map[string]float64{
		"there are 4 mentions": {{"P:1": 1}},
		`"P:9"`:                {{"P:9": 1}, nil, nil, nil},
		"not a number":         {{"P:1": math.NaN()}, nil, nil, nil},
	} {
		if _, err := pipeline.NewPredictions(places, gold, concepts); !errors.Is(err, pipeline.ErrInput) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gives %v, want %q", concepts, err, cause)
		}
	}
}

func TestVectorsFromPlainValuesKeepThem(t *testing.T) {
	testenv.Home(t)
	vectors := must(pipeline.NewVectors(map[string][]float64{"milk": {1, 0.5}, "whey": {1, 0.25}, "soil": {-1, 2}}))
	if got := must(vectors.Vector(t.Context(), "soil")); !slices.Equal(got, []float32{-1, 2}) {
		t.Errorf("soil has the vector %v", got)
	}
	if got := textsIn(must(vectors.Nearest(t.Context(), "milk", 1)), "word"); !slices.Contains(got, "whey") || slices.Contains(got, "soil") {
		t.Errorf("the word nearest to milk is %q", got)
	}
	for _, bad := range []map[string][]float64{nil, {"milk": {}}, {"milk": {1}, "soil": {1, 2}}, {"milk": {math.NaN()}}, {"milk": {1e300}}} {
		if _, err := pipeline.NewVectors(bad); !errors.Is(err, pipeline.ErrInput) {
			t.Errorf("%v gives %v", bad, err)
		}
	}
}

func TestAMeasureSeesACandidatesRelativesAndContexts(t *testing.T) {
	testenv.Home(t)
	dir := testenv.Folder(t, "a.txt", "We counted the red blood cell. The cell was small.", "b.txt", "It rained.")
	candidates := must(pipeline.ExtractCandidates(t.Context(), must(pipeline.LoadCorpus(t.Context(), dir)), pipeline.ExtractOptions{}))
	seen := map[string]pipeline.Candidate{}
	must(0, pipeline.DefineMeasure("watching", func(c pipeline.Candidate) float64 {
		seen[c.Term] = c
		return 0
	}))
	must(pipeline.RankTerms(t.Context(), candidates, pipeline.RankOptions{Measure: "watching"}))

	terms := func(relatives []pipeline.Candidate) (names []string) {
		for _, relative := range relatives {
			names = append(names, relative.Term)
		}
		return names
	}
	whole, cell := seen["red blood cell"], seen["cell"]
	got := fmt.Sprintf("%q %q %q %d", terms(whole.Heads()), terms(whole.Modifiers()), terms(cell.Parents()), cell.CorpusDocuments())
	if want := `["blood cell" "cell"] ["red" "blood"] ["blood cell"] 2`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var contexts []string
	for _, c := range cell.Contexts() {
		contexts = append(contexts, fmt.Sprint(c.Before, c.After))
	}
	if want := []string{"[we counted the red blood] [.]", "[the] [was small .]"}; !slices.Equal(contexts, want) {
		t.Errorf("the contexts are %q, want %q", contexts, want)
	}
}
