package rank

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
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
