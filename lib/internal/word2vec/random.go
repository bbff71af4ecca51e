package word2vec

import (
	"math"
	"math/bits"
)

// A random is the generator SplitMix64. Those of math/rand are not inlined,
// and a training draws several numbers for each word.
type random uint64

// seeded scrambles the seed, or seeds one step apart would share a stream.
func seeded(seed uint64) random {
	r := random(seed)
	return random(r.next())
}

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below scales 32 random bits to a number from 0 to n-1.
func below(bits uint32, n int) int { return int(uint64(bits) * uint64(n) >> 32) }

// threshold returns the number that 32 random bits do not exceed with probability p.
func threshold(p float64) uint32 { return uint32(min(float64(p*0x1p32), math.MaxUint32)) }

// keepThresholds gives each word's chance of being kept: √(t/f) + t/f for a
// word whose share of the corpus is f, as in the original word2vec.
func keepThresholds(counts []uint64, tokens uint64, t float64) []uint32 {
	keep := make([]uint32, len(counts))
	for i, count := range counts {
		ratio := t * float64(tokens) / float64(count)
		keep[i] = threshold(math.Sqrt(ratio) + ratio)
	}
	return keep
}

// A noise is Walker's alias table for drawing words in proportion to count^¾.
type noise []struct{ threshold, alias uint32 }

func newNoise(counts []uint64) noise {
	weights, total := make([]float64, len(counts)), 0.0
	for i, count := range counts {
		root := math.Sqrt(float64(count))
		weights[i] = float64(root * math.Sqrt(root))
		total += weights[i]
	}
	table := make(noise, len(counts))
	var small, large []uint32
	file := func(i uint32) {
		if weights[i] < 1 {
			small = append(small, i)
		} else {
			large = append(large, i)
		}
	}
	for i := range uint32(len(counts)) {
		weights[i] = weights[i] * float64(len(counts)) / total
		table[i].alias = i
		file(i)
	}
	for len(small) > 0 && len(large) > 0 {
		s, l := small[len(small)-1], large[len(large)-1]
		small, large = small[:len(small)-1], large[:len(large)-1]
		table[s].threshold, table[s].alias = threshold(weights[s]), l
		weights[l] -= 1 - weights[s]
		file(l)
	}
	return table
}

// draw fills words, and returns the generator's new state. It chooses by a
// mask, since the processor would mispredict a branch every few draws.
func (n noise) draw(words []uint32, r random) random {
	for i := range words {
		column, rest := bits.Mul64(r.next(), uint64(len(n)))
		entry := n[column]
		useAlias := uint32((uint64(entry.threshold) - rest>>32) >> 32)
		words[i] = entry.alias&useAlias | uint32(column)&^useAlias
	}
	return r
}
