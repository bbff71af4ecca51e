package word2vec

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
)

func corpusOf(t testing.TB, sentences ...string) *Corpus {
	t.Helper()
	c, err := NewCorpus(func(yield func([]string, error) bool) {
		for _, sentence := range sentences {
			if !yield(strings.Fields(sentence), nil) {
				return
			}
		}
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// topics returns sentences that each keep to one of four topics. A word's
// first letter is its topic.
func topics(t testing.TB) *Corpus {
	r := random(1)
	sentences := make([]string, 1000)
	for i := range sentences {
		for range 8 {
			sentences[i] += fmt.Sprintf("%c%d ", 'a'+i%4, r.next()%10)
		}
	}
	return corpusOf(t, sentences...)
}

func train(t testing.TB, c *Corpus, opts Options) *Vectors {
	t.Helper()
	m, err := Train(t.Context(), c, opts)
	if err != nil {
		t.Fatal(err)
	}
	v, err := m.Vectors()
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func cosine(x, y []float32) float64 {
	var xy, xx, yy float64
	for i := range x {
		xy, xx, yy = xy+float64(x[i]*y[i]), xx+float64(x[i]*x[i]), yy+float64(y[i]*y[i])
	}
	return xy / math.Sqrt(xx*yy)
}

func TestSkipGramBearsAHighRate(t *testing.T) {
	v := train(t, topics(t), Options{Arch: SkipGram, Dim: 20, Epochs: 1, Rate: 0.3, Sample: 1})
	if largest := slices.Max(v.data); largest > 5 {
		t.Errorf("a value has grown to %g", largest)
	}
}

func TestWordsOfATopicEndUpTogether(t *testing.T) {
	c := topics(t)
	for _, arch := range []Arch{CBOW, SkipGram} {
		for _, negatives := range []int{2, 5, 12} {
			v := train(t, c, Options{Arch: arch, Dim: 20, Negatives: negatives, Sample: 1})
			within, across := 1.0, -1.0
			for i := range v.Len() {
				for j := range i {
					if cos := cosine(v.Row(i), v.Row(j)); v.Word(i)[0] == v.Word(j)[0] {
						within = min(within, cos)
					} else {
						across = max(across, cos)
					}
				}
			}
			if within < across+0.2 {
				t.Errorf("%s, %d negatives: cosines fall to %.2f within a topic and reach %.2f across", arch, negatives, within, across)
			}
		}
	}
}

// The hashes are the same in every process and on every processor. A change to
// them changes every stored vector, and every figure in the docs.
func TestTheBitsAreFixed(t *testing.T) {
	for _, c := range []struct {
		corpus *Corpus
		opts   Options
		want   string
	}{
		{corpusOf(t, "d c b a"), Options{Sample: 1}, "ede75332ea4cada8"},
		{topics(t), Options{Dim: 37, Window: 3, Negatives: 7, Sample: 0.01, Seed: 1}, "242886ffe4d7fae9"},
		{topics(t), Options{Arch: SkipGram, Dim: 37, Negatives: 3, Sample: 0.01, Seed: 2}, "bb49252389c969db"},
	} {
		data, _ := train(t, c.corpus, c.opts).MarshalBinary()
		if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != c.want {
			t.Errorf("%+v: hash %s, want %s", c.opts, got, c.want)
		}
	}
}

func TestCorpusOrdersWordsByCount(t *testing.T) {
	c := corpusOf(t, "d c b a", "", "c")
	ids, err := c.read(nil, 0, 4)
	if got := fmt.Sprint(c.words, c.counts, c.Tokens(), c.Sentences(), ids, err); got != "[c a b d] [2 1 1 1] 5 2 [3 0 2 1] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestEachEpochReadsEveryWordOfALongCorpus(t *testing.T) {
	// The text is longer than what the sampler reads at once, and no multiple of it.
	const sentences, epochs = 70_001, 2
	c := corpusOf(t, slices.Repeat([]string{"a b c d e f"}, sentences)...)
	s := newSampler(c, c.vocabulary, Options{Window: 1, Epochs: epochs, Negatives: 1, Sample: 1, Rate: 1}, 1)
	read := 0
	for b := new(batch); s.done < s.total; {
		if err := s.fill(b); err != nil {
			t.Fatal(err)
		}
		for _, e := range b.examples {
			if int(e.word) != read%6 {
				t.Fatalf("word %d has the id %d", read, e.word)
			}
			read++
		}
	}
	if read != 6*sentences*epochs {
		t.Errorf("read %d words", read)
	}
}

func TestEdgesOfTraining(t *testing.T) {
	long := strings.Repeat("a b ", 3*longestSentence)
	for _, c := range []struct {
		corpus *Corpus
		opts   Options
		words  []string
	}{
		{corpusOf(t, "a"), Options{}, []string{"a"}},
		{corpusOf(t, "a a a"), Options{Arch: SkipGram, Sample: 1}, []string{"a"}},
		{corpusOf(t, "a b c", "b c", "c"), Options{MinCount: 2, Dim: 1, Sample: 1}, []string{"c", "b"}},
		{corpusOf(t, long), Options{Dim: 4, Epochs: 1, Window: 2, Sample: 1}, []string{"a", "b"}},
	} {
		if v := train(t, c.corpus, c.opts); !slices.Equal(v.words, c.words) {
			t.Errorf("%+v: got words %q, want %q", c.opts, v.words, c.words)
		}
	}
}

func TestTrainRefuses(t *testing.T) {
	for want, run := range map[string]func() (*Model, error){
		"no words":      func() (*Model, error) { return Train(t.Context(), corpusOf(t), Options{}) },
		"minimum count": func() (*Model, error) { return Train(t.Context(), corpusOf(t, "a b"), Options{MinCount: 2}) },
		"dim":           func() (*Model, error) { return Train(t.Context(), corpusOf(t, "a b"), Options{Dim: -1}) },
	} {
		if _, err := run(); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error about %s", err, want)
		}
	}
}

func TestTrainStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, topics(t), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoiseFollowsTheCountsToThreeQuarters(t *testing.T) {
	drawn := make([]uint32, 370_000)
	newNoise([]uint64{81, 16, 1, 1}).draw(drawn, 1)
	var seen [4]float64
	for _, word := range drawn {
		seen[word]++
	}
	for word, want := range []float64{270_000, 80_000, 10_000, 10_000} {
		if math.Abs(seen[word]-want) > 4*math.Sqrt(want) {
			t.Errorf("word %d was drawn %v times, want about %v", word, seen[word], want)
		}
	}
}

func TestContextsStayInsideTheirSentence(t *testing.T) {
	c := topics(t)
	s := newSampler(c, c.vocabulary, Options{Window: 3, Epochs: 1, Negatives: 1, Sample: 1, Rate: 1}, 1)
	var b batch
	if err := s.fill(&b); err != nil || len(b.examples) != c.Tokens() {
		t.Fatalf("%d examples of %d words, %v", len(b.examples), c.Tokens(), err)
	}
	for i, e := range b.examples {
		if first, last := int(e.first), int(e.last); first == last || first/8 != i/8 || last/8 != i/8 || i-first > 3 || last-i > 3 {
			t.Fatalf("word %d has the context %d to %d", i, first, last)
		}
	}
}
