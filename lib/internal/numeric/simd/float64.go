package simd

import "math"

// Dot returns the inner product of x and the first len(x) elements of y.
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	whole := len(x) &^ (Lanes - 1)
	var pair [2]float64
	switch {
	case whole == 0:
	case active != portable:
		dotAsm(&x[0], &y[0], 8*whole, &pair)
	default:
		var sums [Lanes]float64
		for i, xi := range x[:whole] {
			sums[i%Lanes] = math.FMA(xi, y[i], sums[i%Lanes])
		}
		fold(&sums, 2)
		pair = [2]float64(sums[:])
	}
	return finishDot(pair, x[whole:], y[whole:])
}

// finishDot adds the elements that do not fill the lanes, in order.
func finishDot(pair [2]float64, x, y []float64) float64 {
	sum := pair[0] + pair[1]
	for i, xi := range x {
		sum = math.FMA(xi, y[i], sum)
	}
	return sum
}

// Axpy adds a·x to the first len(x) elements of z.
func Axpy(a float64, x, z []float64) {
	z = z[:len(x)]
	done := 0
	if active != portable && len(x) >= 8 {
		done = len(x) &^ 7
		axpyAsm(&x[0], 8*done, &a, &z[0])
	}
	for i := done; i < len(x); i++ {
		z[i] = math.FMA(a, x[i], z[i])
	}
}

// DotAxpy is Axpy(a, x, z) and Dot(x, y) in one pass over x. z must not overlap x or y.
func DotAxpy(x, y []float64, a float64, z []float64) float64 {
	y, z = y[:len(x)], z[:len(x)]
	whole := len(x) &^ (Lanes - 1)
	if active == portable || whole == 0 {
		Axpy(a, x, z)
		return Dot(x, y)
	}
	var pair [2]float64
	dotAxpyAsm(&x[0], &y[0], 8*whole, &pair, &a, &z[0])
	Axpy(a, x[whole:], z[whole:])
	return finishDot(pair, x[whole:], y[whole:])
}

// TileShape returns the size of the matrix that Tile updates. It depends on
// the instruction set, but no element's value depends on it.
func TileShape() (rows, cols int) {
	shape := [...][2]int{portable: {4, 4}, avx2: {4, 12}, avx512: {8, 24}, neon: {8, 6}}[active]
	return shape[0], shape[1]
}

// Tile adds a·b to c, taking the terms of each element in order. Element
// (i, k) of a is a[i·aRow + k·aCol], b is packed row after row and not empty,
// and row i of c starts at c[i·cRow].
func Tile(a []float64, aRow, aCol int, b, c []float64, cRow int) {
	rows, cols := TileShape()
	depth := len(b) / cols
	_, _ = a[(rows-1)*aRow+(depth-1)*aCol], c[(rows-1)*cRow+cols-1]
	if active != portable {
		tileAsm(&a[0], 8*aRow, 8*aCol, 8*aCol*depth, &b[0], &c[0], 8*cRow)
		return
	}
	for i := range rows {
		sums := (*[4]float64)(c[i*cRow:])
		s0, s1, s2, s3 := sums[0], sums[1], sums[2], sums[3]
		for k := range depth {
			x, y := a[i*aRow+k*aCol], (*[4]float64)(b[4*k:])
			s0, s1, s2, s3 = math.FMA(x, y[0], s0), math.FMA(x, y[1], s1), math.FMA(x, y[2], s2), math.FMA(x, y[3], s3)
		}
		*sums = [4]float64{s0, s1, s2, s3}
	}
}

// StripWidth is the length of the rows that Rotate turns.
const StripWidth = 32

// Rotate applies plane rotations in order. turns[i] holds the cosine and sine
// that turn rows i and i+1 of strip.
func Rotate(strip [][StripWidth]float64, turns [][2]float64) {
	strip = strip[:len(turns)+1]
	if active != portable && len(turns) > 0 {
		rotateAsm(&strip[0][0], &turns[0], 16*len(turns))
		return
	}
	for i, turn := range turns {
		c, s, upper, lower := turn[0], turn[1], &strip[i], &strip[i+1]
		for j := range StripWidth {
			upper[j], lower[j] = math.FMA(c, upper[j], s*lower[j]), math.FMA(-s, upper[j], c*lower[j])
		}
	}
}
