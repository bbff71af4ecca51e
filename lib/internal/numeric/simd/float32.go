package simd

import "unsafe"

// Lanes is the number of partial sums in a dot product. The float32 kernels take
// vectors of one length, and may read and write their padding. The assembly does
// not check that: take all of them from NewRows.
const Lanes = 16

// Outputs is the number of output vectors that one Example trains.
const Outputs = 6

const sliceSize = int(unsafe.Sizeof([]float32{}))

// An Example is a set of logistic regressions that share their input, of which only
// the first is true: in word2vec, a word and its noise words. The assembly knows this layout.
type Example struct {
	// Outputs points to each regression's weights.
	Outputs [Outputs]*float32
	// Fresh points to one more vector to bring into the cache with them. It is only a hint.
	Fresh *float32
	// Rates holds each learning rate. A rate of 0 leaves an output out.
	Rates [8]float32
}

// aims holds each regression's label less a half.
var aims = [8]float32{0.5, -0.5, -0.5, -0.5, -0.5, -0.5}

// Learn takes one step of gradient descent. It updates e's outputs, and sets sink to
// base plus the step for input. Meanwhile it brings the vectors of the example soon into the cache.
func (e *Example) Learn(input, base, sink []float32, soon *Example) {
	if active != portable {
		learnAsm(&e.Outputs, &aims, &soon.Outputs, &input[0], &base[0], &sink[0], 4*len(input))
		return
	}
	var steps [Outputs]float32
	for k := range steps {
		steps[k] = e.step(k, dot32(input, e.output(k, len(input))))
	}
	e.update(&steps, input, base, sink)
}

// output returns the n weights of regression k.
func (e *Example) output(k, n int) []float32 { return unsafe.Slice(e.Outputs[k], n) }

// step returns the error of regression k, times its rate, given its product with an input.
func (e *Example) step(k int, product float32) float32 {
	return (aims[k] - centredSigmoid(product)) * e.Rates[k]
}

func (e *Example) update(g *[Outputs]float32, input, base, sink []float32) {
	n := len(input)
	o0, o1, o2 := e.output(0, n), e.output(1, n), e.output(2, n)
	o3, o4, o5 := e.output(3, n), e.output(4, n), e.output(5, n)
	base, sink = base[:n], sink[:n]
	for i, x := range input {
		change := exchange(&o0[i], x, g[0])
		change += exchange(&o1[i], x, g[1])
		change += exchange(&o2[i], x, g[2])
		change += exchange(&o3[i], x, g[3])
		change += exchange(&o4[i], x, g[4])
		change += exchange(&o5[i], x, g[5])
		sink[i] = base[i] + change
	}
}

// exchange moves a weight by step·x, and returns step times its old value.
func exchange(weight *float32, x, step float32) float32 {
	old := *weight
	*weight = old + float32(x*step)
	return float32(old * step)
}

// centredSigmoid returns 1/(1+e^-x) - 1/2 within 0.0007, by the [5/4] Padé
// approximant of tanh, clamped just before it passes 1.
func centredSigmoid(x float32) float32 {
	x = max(min(x, 7.28), -7.28)
	square := float32(x * x)
	top := float32((square+420)*square) + 15120
	bottom := float32((square+112)*square) + 1008
	return float32(top*float32(x*(1.0/60))) / bottom
}

// dot32 fills the partial sums eight at a time, so that they stay in registers.
func dot32(x, y []float32) float32 {
	var s [Lanes]float32
	for first := 0; first < Lanes; first += 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for i := first; i < len(x); i += Lanes {
			a, b := (*[8]float32)(x[i:]), (*[8]float32)(y[i:])
			s0 += float32(a[0] * b[0])
			s1 += float32(a[1] * b[1])
			s2 += float32(a[2] * b[2])
			s3 += float32(a[3] * b[3])
			s4 += float32(a[4] * b[4])
			s5 += float32(a[5] * b[5])
			s6 += float32(a[6] * b[6])
			s7 += float32(a[7] * b[7])
		}
		*(*[8]float32)(s[first:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
	return total(&s)
}

// total adds up the partial sums of a dot product.
func total(s *[Lanes]float32) float32 {
	fold(s, 4)
	return (s[0] + s[1]) + (s[2] + s[3])
}

// fold adds the upper half of the partial sums to the lower until left remain.
func fold[T float32 | float64](sums *[Lanes]T, left int) {
	for n := Lanes / 2; n >= left; n /= 2 {
		for i := range n {
			sums[i] += sums[i+n]
		}
	}
}

// Mean sets x to the mean of rows, of which there must be at least one.
func Mean(x []float32, rows [][]float32) {
	scale := 1 / float32(len(rows))
	if active != portable {
		meanAsm(&x[0], &rows[0], len(rows)*sliceSize, 4*len(x), &scale)
		return
	}
	clear(x)
	for _, row := range rows {
		add(x, row)
	}
	for i := range x {
		x[i] *= scale
	}
}

// Spread adds x to each of rows, of which there must be at least one.
func Spread(x []float32, rows [][]float32) {
	if active != portable {
		spreadAsm(&x[0], &rows[0], len(rows)*sliceSize, 4*len(x))
		return
	}
	for _, row := range rows {
		add(row, x)
	}
}

func add(sum, x []float32) {
	for i := 0; i < len(x); i += 4 {
		s, a := (*[4]float32)(sum[i:]), (*[4]float32)(x[i:])
		s[0], s[1], s[2], s[3] = s[0]+a[0], s[1]+a[1], s[2]+a[2], s[3]+a[3]
	}
}
