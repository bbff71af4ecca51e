package nested

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func crosses(a, b Span) bool { return a.From < b.From && b.From < a.To && a.To < b.To }

// byEnumeration tries every set of spans, and sums the odds of those in which none crosses another.
func byEnumeration(s *Sentence, odds [][roles]float64) [][roles]float64 {
	shares, total := make([][roles]float64, len(s.Spans)), 0.0
	for set := range 1 << len(s.Spans) {
		marked := Sentence{Spans: slices.Clone(s.Spans)}
		for i := range marked.Spans {
			marked.Spans[i].Marked = set>>i&1 == 1
		}
		t := trainer{chart: chart{shares: make([][roles]float64, len(s.Spans))}}
		t.subtractMarked(&marked)
		product := 1.0
		for i, a := range marked.Spans {
			if role := slices.Index(t.shares[i][:], -1); role >= 0 {
				product *= odds[i][role]
			}
			if a.Marked && slices.ContainsFunc(marked.Spans, func(b Span) bool { return b.Marked && crosses(a, b) }) {
				product = 0
			}
		}
		total += product
		for i := range shares {
			for role := range roles {
				shares[i][role] -= t.shares[i][role] * product
			}
		}
	}
	for i := range shares {
		for role := range roles {
			shares[i][role] /= total
		}
	}
	return shares
}

func TestSharesAreThoseOfEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		s, c := &Sentence{Words: make([][]Feature, 5)}, chart{}
		for from := range int32(5) {
			for to := from + 1; to <= 5; to++ {
				if len(s.Spans) < 11 && random.IntN(3) > 0 {
					s.Spans = append(s.Spans, Span{From: from, To: to})
					c.odds = append(c.odds, [roles]float64{random.ExpFloat64(), random.ExpFloat64(), random.ExpFloat64()})
				}
			}
		}
		c.solve(s)
		for i, want := range byEnumeration(s, c.odds) {
			for role := range roles {
				if math.Abs(c.shares[i][role]-want[role]) > 1e-9 {
					t.Fatalf("span %d of %v: got %v, want %v", i, s.Spans, c.shares[i], want)
				}
			}
		}
	}
}

// allSpans makes a sentence in which each word is its only feature.
func allSpans(words []Feature, marked ...[2]int32) Sentence {
	var s Sentence
	for from, word := range words {
		s.Words = append(s.Words, []Feature{word * 0x9e3779b1})
		for to := from + 1; to <= min(len(words), from+MaxWords); to++ {
			at := [2]int32{int32(from), int32(to)}
			s.Spans = append(s.Spans, Span{at[0], at[1], []Feature{1000}, []Feature{2000}, slices.Contains(marked, at)})
		}
	}
	return s
}

func TestLearnsNestedSpansWithTheSameBitsEverywhere(t *testing.T) {
	const the, goat, milk, is = 1, 2, 3, 4
	lesson := allSpans([]Feature{the, goat, milk, is}, [2]int32{1, 2}, [2]int32{1, 3})
	trained, err := Train(t.Context(), slices.Repeat([]Sentence{lesson}, 40), Settings{Passes: 3, Rate: 0.5, Damping: 1, Dropout: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := trained.MarshalBinary()
	var m Model
	if err := m.UnmarshalBinary(data); err != nil || !slices.Equal(m.weights, trained.weights) {
		t.Fatalf("the saved model differs: %v", err)
	}
	for i, p := range m.Probabilities(&lesson) {
		if span := lesson.Spans[i]; span.Marked != (p > 0.5) {
			t.Errorf("span %d to %d has the probability %.2f", span.From, span.To, p)
		}
	}
	if got := fmt.Sprintf("%.6x", sha256.Sum256(data)); got != "e92b3640c9b5" {
		t.Errorf("the weights hash to %s", got)
	}
}

func TestGreatOddsInALongSentenceDoNotOverflow(t *testing.T) {
	m, s := Model{make([]float32, slots)}, allSpans(make([]Feature, 500))
	m.weights[1000] = 64
	for _, p := range m.Probabilities(&s) {
		if !(0 <= p && p <= 1) {
			t.Fatalf("got the probability %v", p)
		}
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	f.Add([]byte{3, 4, 0, 1})
	f.Add([]byte{0xff, 0xff, 0xff, 0x01, 2, 0, 2})
	f.Fuzz(func(t *testing.T, data []byte) {
		var m Model
		if m.UnmarshalBinary(data) == nil && len(m.weights) != slots {
			t.Errorf("got %d weights", len(m.weights))
		}
	})
}
