package simd

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func fill[T float32 | float64](rng *rand.Rand, x []T) []T {
	for i := range x {
		x[i] = T(2*rng.Float64() - 1)
	}
	return x
}

// sameOnEverySet checks that run gives the portable result under each
// instruction set, at each size.
func sameOnEverySet[T float32 | float64](t *testing.T, sizes []int, run func(rng *rand.Rand, n int) []T) {
	t.Helper()
	defer func(set instructionSet) { active = set }(active)
	for _, n := range sizes {
		var want []T
		for _, active = range supported() {
			got := run(rand.New(rand.NewPCG(1, uint64(n))), n)
			if active == portable {
				want = got
			}
			if !slices.EqualFunc(got, want, func(a, b T) bool { return math.Float64bits(float64(a)) == math.Float64bits(float64(b)) }) {
				t.Errorf("%v differs from portable Go at size %d", active, n)
			}
		}
	}
}

var sizes = []int{1, 7, 8, 15, 16, 17, 31, 32, 33, 48, 100, 127, 128, 200, 255, 500}

func TestWordKernelsAgree(t *testing.T) {
	sameOnEverySet(t, sizes, func(rng *rand.Rand, dim int) []float32 {
		m := NewRows(14, dim)
		for i := range 14 {
			fill(rng, m.Row(i)[:dim])
		}
		h, change := m.Row(12), m.Row(13)
		for range 20 {
			var e Example
			for k, row := range rng.Perm(7)[:Outputs] {
				e.Outputs[k], e.Rates[k] = m.Start(uint32(row)), rng.Float32()/8
			}
			inputs := make([][]float32, 1+rng.IntN(7))
			for j := range inputs {
				inputs[j] = m.Row(7 + rng.IntN(5))
			}
			for block := range slices.Chunk(inputs, Block) {
				e.LearnBlock(block, &e)
			}
			e.Outputs[rng.IntN(Outputs)] = e.Outputs[0] // Learn takes an output twice.
			Mean(h, inputs)
			e.Learn(h, inputs[0], change, &e)
			e.Learn(h, change, change, &e)
			Spread(change, inputs)
		}
		return m.data
	})
}

func TestFMA32RoundsOnce(t *testing.T) {
	// Each product is nearly half of z's last place, so that a sum in float64 often lands on the midpoint.
	rng, roundedTwice := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		near := float32(rng.IntN(300)) * 0x1p-23
		x, y, z := (1+near)*0x1p-24, (1-near)*float32(1-2*rng.IntN(2)), (1+rng.Float32())*float32(1-2*rng.IntN(2))
		if rng.IntN(2) == 0 {
			x, y, z = x*0x1p-60, y*0x1p-66, z*0x1p-130 // The result is subnormal.
		}
		exact := new(big.Float).SetPrec(400).SetFloat64(float64(x) * float64(y))
		want, _ := exact.Add(exact, big.NewFloat(float64(z))).Float32()
		if got := fma32(x, y, z); got != want {
			t.Fatalf("fma32(%x, %x, %x) = %x, want %x", x, y, z, got, want)
		}
		if float32(math.FMA(float64(x), float64(y), float64(z))) != want {
			roundedTwice++
		}
	}
	if roundedTwice == 0 {
		t.Error("no case tells one rounding from two")
	}
}

func TestVectorKernelsAgree(t *testing.T) {
	sameOnEverySet(t, append([]int{0}, sizes...), func(rng *rand.Rand, n int) []float64 {
		x, y, z := fill(rng, make([]float64, n)), fill(rng, make([]float64, n+9)), fill(rng, make([]float64, n+9))
		Axpy(0.3, x, y)
		return append(z, Dot(x, y), DotAxpy(x, y, -1.7, z))
	})
}

func TestRotateAgrees(t *testing.T) {
	sameOnEverySet(t, []int{0, 1, 2, 9}, func(rng *rand.Rand, n int) (all []float64) {
		strip, turns := make([][StripWidth]float64, n+2), make([][2]float64, n)
		for i := range strip {
			fill(rng, strip[i][:])
		}
		for i := range turns {
			fill(rng, turns[i][:])
		}
		Rotate(strip, turns)
		for _, row := range strip {
			all = append(all, row[:]...)
		}
		return all
	})
}

func TestTileTakesTermsInOrder(t *testing.T) {
	defer func(set instructionSet) { active = set }(active)
	rng := rand.New(rand.NewPCG(1, 2))
	for _, active = range supported() {
		const depth, cRow = 13, 31
		rows, cols := TileShape()
		a, b, c := fill(rng, make([]float64, rows*depth)), fill(rng, make([]float64, depth*cols)), fill(rng, make([]float64, rows*cRow))
		want := slices.Clone(c)
		for i := range rows {
			for j := range cols {
				for k := range depth {
					want[i*cRow+j] = math.FMA(a[i*depth+k], b[k*cols+j], want[i*cRow+j])
				}
			}
		}
		if Tile(a, depth, 1, b, c, cRow); !slices.Equal(c, want) {
			t.Errorf("%v: got %v, want %v", active, c, want)
		}
	}
}

func TestSigmoid(t *testing.T) {
	for x := -20.0; x < 20; x += 0.001 {
		got := float64(centredSigmoid(float32(x))) + 0.5
		if want := 1 / (1 + math.Exp(-x)); got < 0 || got > 1 || math.Abs(got-want) > 0.0007 {
			t.Fatalf("sigmoid(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestChoose(t *testing.T) {
	sets := supported()
	for _, set := range sets {
		if got := choose(set.String()); got != set {
			t.Errorf("asked for %v, got %v", set, got)
		}
	}
	if got, best := choose(""), sets[len(sets)-1]; got != best {
		t.Errorf("the default is %v, want %v", got, best)
	}
}
