package rank

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/cvalue"
)

func TestTrainingNeverSeesTheTestLabels(t *testing.T) {
	set, gold := domain("a", 600)
	split := must(NewSplit(set, gold, SplitOptions{}))
	var flipped []string
	for i, c := range set.Candidates {
		if (len(split.matches[i]) > 0) == (split.parts[i] == TrainPart) {
			flipped = append(flipped, c.Term)
		}
	}
	for _, measure := range []Measure{"m_a3c", "learned"} {
		train := func(s *Split) string {
			return string(must(json.Marshal(must(Train(t.Context(), Training{Options: Options{Measure: measure}, Splits: []*Split{s}})))))
		}
		if train(split) != train(must(NewSplit(set, NewGold(flipped), SplitOptions{}))) {
			t.Errorf("%s changes with the labels of the test part", measure)
		}
	}
}

func TestTheLearnedRankerCarriesToAnotherDomain(t *testing.T) {
	var splits []*Split
	for _, prefix := range []string{"a", "bb", "ccc"} {
		set, gold := domain(prefix, 500)
		splits = append(splits, must(NewSplit(set, gold, SplitOptions{Train: 1})))
	}
	for _, without := range []string{"nothing", "trees"} {
		model := must(Train(t.Context(), Training{Options: Options{Measure: "learned", Without: without}, Splits: splits[:2]}))
		ranking := must(model.Rank(t.Context(), splits[2].set))
		if j := splits[2].Judge(ranking, AllParts); j.FMeasureOfAll(j.Selected) < 0.9 {
			t.Errorf("without %s, the F-measure at the cut-off is %v", without, j.FMeasureOfAll(j.Selected))
		}
		var saved Model
		if err := errors.Join(json.Unmarshal(must(json.Marshal(model)), &saved), saved.Check()); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(ranking, must(saved.Rank(t.Context(), splits[2].set))); diff != "" {
			t.Errorf("the saved model ranks differently:\n%s", diff)
		}
	}
}

func TestARankerOfOneCorpusKnowsWhenItIsAbroad(t *testing.T) {
	home, gold := domain("a", 500)
	foreign, _ := domain("bb", 100)
	model := must(Train(t.Context(), Training{Options: Options{Measure: "learned"}, Splits: []*Split{must(NewSplit(home, gold, SplitOptions{}))}}))
	if must(model.Rank(t.Context(), home)).Abroad || !must(model.Rank(t.Context(), foreign)).Abroad {
		t.Error("the model mistook the domain")
	}
}

func TestBadTrainingIsAnInputError(t *testing.T) {
	set, _ := domain("a", 50)
	foreign := must(NewSplit(set, NewGold([]string{"absent"}), SplitOptions{}))
	for name, training := range map[string]Training{
		"unknown measure": {Options: Options{Measure: "cvlaue"}},
		"no gold":         {Options: Options{Measure: "m_a3c"}},
		"foreign gold":    {Options: Options{Measure: "learned"}, Splits: []*Split{foreign}},
		"no reference":    {Options: Options{Measure: "weirdness"}},
	} {
		if _, err := Train(t.Context(), training); !fault.IsInput(err) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := WithParameters(cvalue.Uniform(1, 0, 1)); !fault.IsInput(err) {
		t.Errorf("β = 0: %v", err)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	set, gold := domain("a", 100)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, measure := range Measure("").Choices() {
		training := Training{Options: Options{Measure: Measure(measure)}, Splits: []*Split{must(NewSplit(set, gold, SplitOptions{}))}, General: set.Text}
		if _, err := Train(ctx, training); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", measure, err)
		}
	}
}

// A saved model refers to features by position and to words by hash, so what
// changes this sum needs a new version of the format. It also holds every
// processor to the same bits.
func TestModelsKeepTheirBytes(t *testing.T) {
	set, gold := domain("a", 300)
	sum := sha256.New()
	for _, measure := range []Measure{"m_a3b2c2", "learned"} {
		training := Training{Options: Options{Measure: measure}, Splits: []*Split{must(NewSplit(set, gold, SplitOptions{}))}, General: setOf("a cell grows").Text}
		model := must(Train(t.Context(), training))
		sum.Write(must(json.Marshal([]any{model, must(model.Rank(t.Context(), set))})))
	}
	if got, want := fmt.Sprintf("%.8x", sum.Sum(nil)), "b78be01d3177fe22"; got != want {
		t.Errorf("the models' sum is %s, want %s", got, want)
	}
}

func FuzzModel(f *testing.F) {
	set, gold := domain("a", 12)
	split := must(NewSplit(set, gold, SplitOptions{Train: 1}))
	for _, measure := range []Measure{"m_bc", "weirdness", "learned"} {
		training := Training{Options: Options{Measure: measure, Generations: 1}, Splits: []*Split{split}, General: set.Text}
		f.Add(must(json.Marshal(must(Train(f.Context(), training)))))
	}
	f.Add([]byte(`{"measure":"learned","learned":{"forests":[{"roots":[0],"left":[1,1,0],"feature":[0,0,0],"value":[0,0,0]}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var m Model
		if json.Unmarshal(data, &m) != nil || m.Check() != nil {
			return
		}
		if r := must(m.Rank(t.Context(), set)); len(r.Order) != len(set.Candidates) || r.Selected < 0 || r.Selected > len(r.Order) {
			t.Errorf("%d of %d candidates are ranked, and %d selected", len(r.Order), len(set.Candidates), r.Selected)
		}
	})
}
