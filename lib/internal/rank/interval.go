package rank

import (
	"context"
	"math/rand/v2"
	"slices"
)

// An Interval holds 95% of a score's bootstrap distribution.
type Interval struct{ Low, High float64 }

// Intervals returns those of the average precision, and of the F-measure
// against all gold at the cut-off. Each of the rounds draws, with replacement,
// from the ranked terms and the gold terms that are missing from them.
func (j Judgement) Intervals(ctx context.Context, rounds int, seed uint64) (ap, f Interval, err error) {
	missing := j.Gold - int(j.found[j.Len()])
	times := make([]int32, j.Len()+missing)
	random := rand.New(rand.NewPCG(seed, 0))
	var aps, fs []float64
	var drawn Judgement
	for range rounds {
		if err := ctx.Err(); err != nil {
			return ap, f, err
		}
		clear(times)
		for range times {
			times[random.IntN(len(times))]++
		}
		j.repeat(times, &drawn)
		aps, fs = append(aps, drawn.AveragePrecision(drawn.Len())), append(fs, drawn.FMeasureOfAll(drawn.Selected))
	}
	return central(aps), central(fs), nil
}

// repeat sets drawn to j with each ranked term, then each missing one, so many times.
func (j Judgement) repeat(times []int32, drawn *Judgement) {
	*drawn = Judgement{hits: append(drawn.hits[:0], 0), found: append(drawn.found[:0], 0)}
	var hits, found int32
	for k, n := range times[:j.Len()] {
		for range n {
			hits, found = hits+j.hits[k+1]-j.hits[k], found+j.found[k+1]-j.found[k]
			drawn.hits, drawn.found = append(drawn.hits, hits), append(drawn.found, found)
		}
		if k < j.Selected {
			drawn.Selected += int(n)
		}
	}
	for _, n := range times[j.Len():] {
		found += n
	}
	drawn.Gold = int(found)
}

func central(values []float64) Interval {
	slices.Sort(values)
	tail := len(values) / 40
	return Interval{values[tail], values[len(values)-1-tail]}
}
