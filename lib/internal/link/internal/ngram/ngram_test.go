package ngram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAQueryAndATextOfTheSameWordsAgree(t *testing.T) {
	texts := [][]string{{"sea", "water"}, {"fresh", "water", "water"}, {"été"}, {}}
	x, err := New(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	query, own := x.Probe(), x.Probe()
	for i, text := range texts[:3] {
		query.Set(text)
		own.SetText(i)
		for j := range texts {
			if query.Cosine(j) != own.Cosine(j) || i == j && math.Abs(own.Cosine(j)-1) > 1e-12 {
				t.Errorf("texts %d and %d: %v as a query, %v as a text", i, j, query.Cosine(j), own.Cosine(j))
			}
		}
	}
	if query.Set([]string{"sea", "water", "granite"}); query.Cosine(0) < 0.3 || query.Cosine(0) > 0.8 || query.Cosine(2) != 0 {
		t.Errorf("an unknown word gives %v and %v", query.Cosine(0), query.Cosine(2))
	}
}

func TestNearFindsAMisspeltTextAmongMany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([][]string, 20_000)
	for i := range texts {
		texts[i] = []string{"chronic", fmt.Sprintf("x%xitis", random.Uint32()), "disease"}
	}
	x, err := New(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	p := x.Probe()
	for i := 0; i < len(texts); i += 999 {
		if p.Set([]string{"q" + texts[i][1][1:], "disease"}); !slices.Contains(p.Near(10), i) {
			t.Errorf("%q is not found", texts[i])
		}
	}
}

func TestBestAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for size := range 60 {
		tally := NewTally(size)
		for _, key := range random.Perm(size) {
			tally.Add(key, float64(random.IntN(8)))
		}
		sorted := slices.Sorted(slices.Values(tally.Keys))
		slices.SortStableFunc(sorted, func(a, b int) int { return int(tally.Values[b] - tally.Values[a]) })
		for n := range size + 2 {
			got, want := slices.Sorted(slices.Values(tally.Best(n))), slices.Sorted(slices.Values(sorted[:min(n, size)]))
			if !slices.Equal(got, want) {
				t.Fatalf("the best %d of %v are %v, not %v", n, tally.Values, want, got)
			}
		}
	}
}
