package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	check := func(name string, x, got, want, ulps float64) {
		t.Helper()
		if math.Abs(got-want) > ulps*0x1p-52*math.Abs(want) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 100_000 {
		x := (rng.Float64() - 0.5) * math.Ldexp(1400, -rng.IntN(20))
		check("Exp", x, Exp(x), math.Exp(x), 3)
		p := math.Exp(x)
		check("Log", p, Log(p), math.Log(p), 2)
		check("Log2", p, Log2(p), math.Log(p)/math.Ln2, 3)
		base, y := 100*rng.Float64(), 10*rng.Float64()-5
		check("Pow", base, Pow(base, y), math.Pow(base, y), 100)
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(inf), inf}, {Exp(-inf), 0}, {Exp(nan), nan}, {Exp(709.9), inf}, {Exp(-745), 5e-324},
		{Log(1), 0}, {Log(0), -inf}, {Log(-1), nan}, {Log(inf), inf}, {Log2(1024), 10}, {Log2(5e-324), -1074},
		{Pow(0, 0), 1}, {Pow(0, 1.5), 0}, {Pow(0, -1.5), inf}, {Pow(-2, 3), -8}, {Pow(2, -2), 0.25},
		{Pow(-1, 101), -1}, {Pow(-1, 100), 1}, {Pow(-2, 1.5), nan}, {Pow(9, 0.5), 3},
	} {
		if c[0] != c[1] && (!math.IsNaN(c[0]) || !math.IsNaN(c[1])) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}
