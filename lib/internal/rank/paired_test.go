package rank

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/termhood/termhood/lib/internal/significance"
)

// simulate ranks terms by their worth, with noise. The gold terms are the numbers below golds.
func simulate(random *rand.Rand, worth []float64, golds int, noise float64) Judged {
	scores, order := make([]float64, len(worth)), make([]int, len(worth))
	for i := range worth {
		scores[i], order[i] = worth[i]+noise*random.NormFloat64(), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var j Judged
	j.restart(golds)
	for _, term := range order {
		if j.Keys = append(j.Keys, strconv.Itoa(term)); term < golds {
			j.extend(entry{hit: 1, found: 1})
		} else {
			j.extend(entry{})
		}
	}
	return j
}

func worthOf(random *rand.Rand, terms, golds int) []float64 {
	worth := make([]float64, terms)
	for i := range worth {
		if worth[i] = random.NormFloat64(); i < golds {
			worth[i] += 1.5
		}
	}
	return worth
}

func TestRankingsThatDifferByNoiseAreRejectedAtTheStatedRate(t *testing.T) {
	const comparisons, terms, golds = 1000, 100, 30
	random, rejected := rand.New(rand.NewPCG(0, 0)), 0
	for seed := range uint64(comparisons) {
		worth := worthOf(random, terms, golds)
		pair := Paired(simulate(random, worth, golds, 0.7), simulate(random, worth, golds, 0.7), Judgement.AveragePrecisionOfAll)
		pair.Drawn = func([]int32) float64 { return 0 } // The interval is not under test.
		if result, _ := significance.Test(t.Context(), pair, 199, seed); result.P <= 0.05 {
			rejected++
		}
	}
	// The count is binomial, with a mean of 50 and a deviation of 7.
	t.Logf("%d of %d comparisons rejected", rejected, comparisons)
	if rejected < 29 || rejected > 71 {
		t.Errorf("%d of %d comparisons rejected at 0.05", rejected, comparisons)
	}
}

func TestABetterRankingIsFoundBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 0))
	worth := worthOf(random, 1000, 300)
	good, bad := simulate(random, worth, 300, 0.1), simulate(random, worth, 300, 2)
	got, err := significance.Test(t.Context(), Paired(good, bad, Judgement.AveragePrecisionOfAll), 999, 0)
	want := good.AveragePrecisionOfAll() - bad.AveragePrecisionOfAll()
	if err != nil || math.Abs(got.Difference-want) > 1e-12 || got.P != 0.001 || got.Low <= 0 || got.Low >= want || got.High <= want {
		t.Errorf("got %+v, %v; want a difference of %v", got, err, want)
	}
}
