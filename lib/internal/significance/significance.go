// Package significance says whether one system is better than another on the
// same data, or whether chance alone could explain their difference.
//
// The data are divided into units that are independent of each other, such as
// documents. A [Pair] says how the difference between two systems follows from
// those units; [Test] gives its interval and p-value; and [Holm] corrects the
// p-values when several systems are compared with one base.
package significance

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A Pair is two systems' outputs on the same units. Each of its functions
// returns the first system's score minus the second's, on altered data.
type Pair struct {
	Units int
	// Swapped exchanges the two systems' outputs on each unit that is marked.
	Swapped func(marked []bool) float64
	// Drawn counts each unit so many times.
	Drawn func(times []int32) float64
}

// A Result is a difference, with its 95% interval and its two-sided p-value.
type Result struct{ Difference, Low, High, P float64 }

// bootstrapRounds is the number of samples from which an interval is read.
const bootstrapRounds = 2000

// Test compares the two systems of a pair. The p-value comes from so many
// rounds of a paired randomisation test, and the interval from a paired bootstrap.
func Test(ctx context.Context, pair Pair, rounds int, seed uint64) (Result, error) {
	result := Result{Difference: pair.Swapped(make([]bool, pair.Units))}
	var err error
	if result.P, err = pValue(ctx, pair, result.Difference, rounds, seed); err != nil {
		return result, err
	}
	result.Low, result.High, err = Interval(ctx, pair.Units, pair.Drawn, bootstrapRounds, seed)
	return result, err
}

// pValue is the randomisation test of Noreen (1989). If the systems were
// equally good, it would not matter which of them gave which output on a unit.
// So the outputs are exchanged at random, and the p-value is the share of the
// rounds that give a difference at least as large as the observed one.
//
// If there are no more ways to exchange than rounds, each is tried once and the
// p-value is exact. Otherwise the observed data count as one more round, so
// that the p-value is never 0 (Phipson and Smyth 2010).
func pValue(ctx context.Context, pair Pair, observed float64, rounds int, seed uint64) (float64, error) {
	// Differences that are equal on paper can differ in their last bits.
	threshold := math.Abs(observed) - 1e-12

	random := rand.NewPCG(seed, 1)
	coins, asLarge, tried := func(int) uint64 { return random.Uint64() }, 1, 1
	if pair.Units < 31 && 1<<pair.Units <= rounds {
		coins, asLarge, tried, rounds = func(round int) uint64 { return uint64(round) }, 0, 0, 1<<pair.Units
	}

	marked := make([]bool, pair.Units)
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		var bits uint64
		for unit := range marked {
			if unit%64 == 0 {
				bits = coins(round)
			}
			marked[unit], bits = bits&1 == 1, bits>>1
		}
		if tried++; math.Abs(pair.Swapped(marked)) >= threshold {
			asLarge++
		}
	}
	return float64(asLarge) / float64(tried), nil
}

// Interval returns the 95% percentile bootstrap interval of a score (Efron 1979).
// Each round draws as many units as there are, with replacement, and tells
// score how many times each was drawn.
func Interval(ctx context.Context, units int, score func(times []int32) float64, rounds int, seed uint64) (low, high float64, err error) {
	random := rand.New(rand.NewPCG(seed, 0))
	times, scores := make([]int32, units), make([]float64, rounds)
	for round := range scores {
		if err := ctx.Err(); err != nil {
			return 0, 0, err
		}
		clear(times)
		for range units {
			times[random.IntN(units)]++
		}
		scores[round] = score(times)
	}
	slices.Sort(scores)
	tail := rounds / 40
	return scores[tail], scores[rounds-1-tail], nil
}
