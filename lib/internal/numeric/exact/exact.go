// Package exact has the elementary functions with the same bits on every
// processor. Those of package math differ in their last bit between
// architectures, and between x86 processors with and without fused
// multiply-add, which is enough to flip a comparison.
//
// Every product here is rounded by a conversion before it is added, which
// forbids the compiler to fuse the two. math.Sqrt, math.FMA and the rounding
// functions are exact by definition and need no replacement.
package exact

import "math"

// ln2Hi has 32 significant bits, so that its product with an exponent is exact.
const (
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
)

// steps is the number of entries of powersOfTwo.
const steps = 128

// powersOfTwo holds 2^(j/steps), summed from its Taylor series.
var powersOfTwo = func() (table [steps]float64) {
	for j := range table {
		x := float64(j) * (math.Ln2 / steps)
		sum := 1.0
		for n := 24.0; n > 0; n-- {
			sum = 1 + float64(sum*x)/n
		}
		table[j] = sum
	}
	return table
}()

// Exp returns e^x, within 3 units in the last place. Special cases are as in math.Exp.
func Exp(x float64) float64 {
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	case math.IsNaN(x):
		return x
	}
	// x = k·ln2/steps + r. Adding 1.5·2^52 rounds to an integer.
	const round = 0x1.8p52
	k := (float64(x*(steps/math.Ln2)) + round) - round
	r := (x - float64(k*(ln2Hi/steps))) - float64(k*(ln2Lo/steps))
	r2 := float64(r * r)
	tail := (0.5 + float64(r*(1.0/6))) + float64(r2*(1.0/24+float64(r*(1.0/120))))
	n := int(k)
	base := powersOfTwo[n&(steps-1)]
	y := base + float64(base*(r+float64(r2*tail)))
	exponent := n >> 7
	if exponent < -1021 || exponent > 1022 {
		return math.Ldexp(y, exponent)
	}
	return float64(y * math.Float64frombits(uint64(exponent+1023)<<52))
}

// Log returns the natural logarithm of x, within 2 units in the last place.
// Special cases are as in math.Log.
func Log(x float64) float64 {
	k, rest := split(x)
	return float64(k*ln2Hi) + (rest + float64(k*ln2Lo))
}

// Log2 returns the binary logarithm of x. It is exact for powers of two.
func Log2(x float64) float64 {
	k, rest := split(x)
	return k + float64(rest*math.Log2E)
}

// split returns the integer k and the small rest with ln x = k·ln2 + rest.
func split(x float64) (k, rest float64) {
	switch {
	case x == 0:
		return 0, math.Inf(-1)
	case x < 0:
		return 0, math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return 0, x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	// ln(1+f) = 2·atanh(s) = f - s·(f - series), where s = f/(2+f).
	f := m - 1
	s := f / (2 + f)
	s2 := float64(s * s)
	series := 0.0
	for _, c := range [...]float64{2.0 / 21, 2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3} {
		series = float64(s2 * (c + series))
	}
	return float64(exponent), f - float64(s*(f-series))
}

// Pow returns x^y. Its relative error is about (1 + |y·ln x|)·2^-52, and for
// an integer y, which is done by multiplying, at most |y|·2^-52. Pow(x, 0) and
// Pow(1, y) are 1, and a negative x needs an integer y.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 0.5:
		return math.Sqrt(x)
	case whole && math.Abs(y) <= 64:
		if y < 0 {
			return 1 / power(x, int(-y))
		}
		return power(x, int(y))
	case whole && x < 0 && math.Mod(y, 2) == 0:
		return Pow(-x, y)
	case whole && x < 0:
		return -Pow(-x, y)
	}
	return Exp(float64(y * Log(x)))
}

func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result = float64(result * x)
		}
		x = float64(x * x)
	}
	return result
}
