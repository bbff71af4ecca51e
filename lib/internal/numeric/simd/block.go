package simd

import (
	"math"
	"unsafe"
)

// Block is the most inputs that [Example.LearnBlock] takes. A larger block is hardly faster, and
// learns worse from wide windows: 10 raises skip-gram's held-out loss by 0.6%, and 4 by 0.15%.
const Block = 4

// A turn is one input of a block, with its step for each output. The assembly knows this layout.
type turn struct {
	steps [8]float32
	input *float32
}

// LearnBlock takes a step of gradient descent for each of 1 to [Block] inputs, and updates both them
// and e's outputs. It works out the size of every step before it takes the first, which lets the
// assembly store each output only once. So no output may appear twice, unless its rates are 0.
func (e *Example) LearnBlock(inputs [][]float32, soon *Example) {
	var block [Block]turn
	turns := block[:len(inputs)]
	if active != portable {
		for j, input := range inputs {
			turns[j].input = &input[0]
		}
		learnBlockAsm(&e.Outputs, &aims, &soon.Outputs, &turns[0].steps[0], len(turns)*int(unsafe.Sizeof(turn{})), 4*len(inputs[0]))
		return
	}
	for j, input := range inputs {
		for k := range Outputs {
			turns[j].steps[k] = e.step(k, fusedDot(input, e.output(k, len(input))))
		}
	}
	for j, input := range inputs {
		for i, x := range input {
			for k := range Outputs {
				output, step := e.output(k, len(input)), turns[j].steps[k]
				input[i], output[i] = fma32(output[i], step, input[i]), fma32(x, step, output[i])
			}
		}
	}
}

// fusedDot is dot32 without the rounding of each product.
func fusedDot(x, y []float32) float32 {
	var sums [Lanes]float32
	for i := range x {
		sums[i%Lanes] = fma32(x[i], y[i], sums[i%Lanes])
	}
	return total(&sums)
}

// fma32 returns x·y + z, rounded once, which package math offers only for float64.
func fma32(x, y, z float32) float32 {
	product := float64(x) * float64(y) // This is exact.
	sum := product + float64(z)
	if math.Float64bits(sum)<<36 != 0 {
		return float32(sum)
	}
	return breakTie(product, float64(z), sum)
}

// breakTie rounds sum, which is a + b and may have been rounded onto the midpoint of two float32s.
// What that rounding lost (by Knuth's two-sum) says on which side the true sum lies.
func breakTie(a, b, sum float64) float32 {
	part := sum - a
	switch lost := (a - (sum - part)) + (b - part); {
	case lost > 0:
		sum = math.Nextafter(sum, math.Inf(1))
	case lost < 0:
		sum = math.Nextafter(sum, math.Inf(-1))
	}
	return float32(sum)
}
