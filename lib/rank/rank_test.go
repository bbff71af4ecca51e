package rank

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/extract"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// setOf extracts from documents whose sentences are parted by commas. A word
// that ends in -s is a verb, and any other a noun.
func setOf(documents ...string) *extract.Set {
	stream := func(yield func(corpus.Document, error) bool) {
		for _, text := range documents {
			var d corpus.Document
			for sentence := range strings.SplitSeq(text, ",") {
				var tokens []corpus.Token
				for i, word := range strings.Fields(sentence) {
					tag := map[bool]string{true: "VBZ", false: "NN"}[strings.HasSuffix(word, "s")]
					tokens = append(tokens, corpus.Token{Text: word, Tag: tag, Start: 2 * i, End: 2*i + 1})
				}
				d.Sentences = append(d.Sentences, tokens)
			}
			if !yield(d, nil) {
				return
			}
		}
	}
	ctx := context.Background()
	return must(extract.Extract(ctx, must(extract.Read(ctx, stream, "en", nil)), extract.Options{}))
}

// domain invents a corpus whose words begin with prefix. Its terms are the
// candidates of up to three words whose last ends in -ase.
func domain(prefix string, sentences int) (*extract.Set, *Gold) {
	random := rand.New(rand.NewPCG(uint64(len(prefix)), 0))
	words := rand.NewZipf(random, 1.2, 2, uint64(sentences/4))
	var text strings.Builder
	for range sentences {
		for range 1 + random.IntN(4) {
			n := words.Uint64()
			fmt.Fprintf(&text, "%s%d%s ", prefix, n, [...]string{"ase", "ing", "ment"}[n%3])
		}
		text.WriteString("binds,")
	}
	set := setOf(text.String())
	var terms []string
	for _, c := range set.Candidates {
		if c.Length <= 3 && strings.HasSuffix(c.Term, "ase") {
			terms = append(terms, c.Term)
		}
	}
	return set, NewGold(terms)
}

func TestMeasuresAgainstValuesWorkedByHand(t *testing.T) {
	set := setOf(strings.Repeat("red blood cell,", 4)+"blood cell grows", strings.Repeat("blood cell,", 5)+"wall grows")
	general := setOf("cell wall wall").Text
	for measure, want := range map[Measure]float64{
		"frequency":  10,
		"cvalue":     math.Log2(3) * 6,
		"m1":         math.Log2(1.5) * 6,
		"basic":      2*math.Log(10) + 0.72,
		"combobasic": 2*math.Log(10) + 0.75 + 0.1*2,
		"tfidf":      10 * math.Log2(1+2.0/2),
		"rake":       2 * (4*3 + 6*2) / 10.0,
		"weirdness":  (math.Log2(10.0/27/(1.0/3)) + math.Log2(10.0/27/(2.0/3))) / 2,
		// Of the 6 candidates, "red" stands next to 2, and "grows" next to 3.
		"ncvalue": 0.8*math.Log2(3)*6 + 0.2*(4*2.0/6+1*3.0/6),
	} {
		model := must(Train(t.Context(), Training{Options: Options{Measure: measure}, General: general}))
		if got := must(model.Rank(t.Context(), set)).Scores[set.Find("blood cell")]; math.Abs(got-want) > 1e-8 {
			t.Errorf("%s gives %v, want %v", measure, got, want)
		}
	}
}

// plainFitness is the expected Fitness of a random order of ties, found by sorting.
func plainFitness(t *testing.T, s *Split, p Parameters, goldAsTotal bool) (sum float64) {
	r := must(must(WithParameters(p)).Rank(t.Context(), s.set))
	order := slices.DeleteFunc(r.Order, func(i int32) bool { return s.parts[i] != TrainPart })
	n, gold := s.Count(TrainPart)
	if goldAsTotal {
		n = gold
	}
	ties := map[float64]tally{}
	for _, i := range order {
		ties[r.Scores[i]] = ties[r.Scores[i]].plus(tally{1, int32(len(s.matches[i]))})
	}
	for _, rank := range fitnessRanks(n) {
		for _, i := range order[:rank] {
			sum += float64(ties[r.Scores[i]].gold) / float64(ties[r.Scores[i]].size)
		}
	}
	return sum
}

func TestTheLandscapeAgreesWithSorting(t *testing.T) {
	set, gold := domain("a", 1500)
	split := must(NewSplit(set, gold, SplitOptions{}))
	random := rand.New(rand.NewPCG(1, 2))
	for _, goldAsTotal := range []bool{false, true} {
		l := newLandscape(split, goldAsTotal)
		for i := range 60 {
			// Every other point lies on a grid, where scores tie across groups.
			draw := func(low float64) float64 {
				if i%2 == 0 {
					return max(low, float64(random.IntN(5))/2)
				}
				return low + random.Float64()*(2-low)
			}
			p := Parameters{draw(0), draw(0), draw(0), draw(0.5), draw(0.5), draw(0), draw(0)}
			if got, want := l.fitness(p), plainFitness(t, split, p, goldAsTotal); math.Abs(got-want) > 1e-6 {
				t.Fatalf("%+v has fitness %v, want %v", p, got, want)
			}
		}
	}
}

func TestConfigurationsTieTheirParameters(t *testing.T) {
	set, gold := domain("a", 600)
	split := must(NewSplit(set, gold, SplitOptions{}))
	// In a pattern, 1 is fixed and equal letters are equal values.
	for measure, want := range map[Measure]string{
		"m1": "1111111", "m_bc": "111aabb", "m_a3c": "abc11dd", "m_a3b": "abcdd11", "m_abc": "aaabbcc", "m_a3bc": "abcddee", "m_a3b2c2": "abcdefg",
	} {
		p := must(Train(t.Context(), Training{Options: Options{Measure: measure, Generations: 1}, Splits: []*Split{split}})).Parameters
		names, got := map[float64]byte{1: '1'}, ""
		for _, v := range []float64{p.AlphaR, p.AlphaH, p.AlphaM, p.BetaH, p.BetaM, p.CH, p.CM} {
			if names[v] == 0 {
				names[v] = byte('a' + len(names) - 1)
			}
			got += string(names[v])
		}
		if got != want {
			t.Errorf("%s has the pattern %s, want %s", measure, got, want)
		}
	}
}

func TestTiesFollowTheSeedAndNotTheText(t *testing.T) {
	words := strings.Fields("ant bee cat dog eel fox gnu hen")
	order := func(seed uint64) (terms []string) {
		set := setOf(strings.Join(words, ","))
		for _, i := range must(must(Train(t.Context(), Training{Options: Options{Seed: seed}})).Rank(t.Context(), set)).Order {
			terms = append(terms, set.Candidates[i].Term)
		}
		return terms
	}
	first := order(0)
	slices.Reverse(words)
	if !slices.Equal(first, order(0)) || slices.Equal(first, order(1)) {
		t.Errorf("orders: %v, %v, %v", first, order(0), order(1))
	}
}

func TestFoldsPartitionTheCandidates(t *testing.T) {
	set, gold := domain("a", 1500)
	tested := make([]int, len(set.Candidates))
	for fold := 1; fold <= 10; fold++ {
		for i, part := range must(NewSplit(set, gold, SplitOptions{Folds: 10, Fold: fold})).parts {
			if part == TestPart {
				tested[i]++
			}
		}
	}
	if slices.Min(tested) != 1 || slices.Max(tested) != 1 {
		t.Error("a candidate is not tested exactly once")
	}
	split := must(NewSplit(set, gold, SplitOptions{Keep: 0.5}))
	for part, want := range map[Part]float64{TrainPart: 0.3, TestPart: 0.4} {
		if n, _ := split.Count(part); math.Abs(ratio(float64(n), len(tested))-want) > 0.04 {
			t.Errorf("the %s part has %d of %d candidates", part, n, len(tested))
		}
	}
	if _, err := NewSplit(set, gold, SplitOptions{Folds: 3, Fold: 4}); !fault.IsInput(err) {
		t.Errorf("fold 4 of 3: %v", err)
	}
}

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
	if _, err := WithParameters(Uniform(1, 0, 1)); !fault.IsInput(err) {
		t.Errorf("β = 0: %v", err)
	}
}

func TestIntervalsHoldTheScoreAndNarrowWithMoreTerms(t *testing.T) {
	var widths []float64
	for _, sentences := range []int{200, 3000} {
		set, gold := domain("a", sentences)
		split := must(NewSplit(set, gold, SplitOptions{}))
		j := split.Judge(must(must(Train(t.Context(), Training{Splits: []*Split{split}})).Rank(t.Context(), set)), TestPart)
		ap, f, err := j.Intervals(t.Context(), 200, 0)
		if err != nil {
			t.Fatal(err)
		}
		for score, within := range map[float64]Interval{j.AveragePrecision(j.Len()): ap, j.FMeasureOfAll(j.Selected): f} {
			if score <= within.Low || score >= within.High {
				t.Errorf("%v is outside %v", score, within)
			}
		}
		widths = append(widths, ap.High-ap.Low)
	}
	if widths[1] > widths[0]/2 {
		t.Errorf("widths: %v", widths)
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

func TestTheNormTableAgreesWithNorm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var table normTable
	lists := map[int32][]int{}
	for range 300 {
		var list []int
		for range random.IntN(40) {
			list = append(list, 1+random.IntN(1<<random.IntN(30)))
		}
		lists[table.add(list)] = list
	}
	for _, beta := range []float64{0.5, 0.731, 1, 1.0001, 2} {
		norms := table.at(beta)
		for id, list := range lists {
			if want := Norm(list, beta); math.Abs(norms[id]-want) > 1e-12*want {
				t.Fatalf("the %g-norm of %v is %v, want %v", beta, list, norms[id], want)
			}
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
