//go:build full

package significance

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

const scipyTest = `
import json, sys
from scipy.stats import permutation_test
def difference(a, b, axis):
    return (a - b).mean(axis=axis)
print(json.dumps([permutation_test(pair, difference, permutation_type="samples", n_resamples=20000, random_state=0).pvalue
                  for pair in json.load(sys.stdin)]))
`

func TestFullPValuesAgreeWithSciPy(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 0))
	var cases [][2][]float64
	for _, units := range []int{5, 9, 12, 30, 100, 300} {
		for _, gain := range []float64{0, 0.3} {
			var system, base []float64
			for range units {
				system, base = append(system, gain+random.NormFloat64()), append(base, random.NormFloat64())
			}
			cases = append(cases, [2][]float64{system, base})
		}
	}

	input, _ := json.Marshal(cases)
	python := exec.Command(testenv.Need(t, "TERMHOOD_PYTHON"), "-c", scipyTest)
	python.Stdin = bytes.NewReader(input)
	output, err := python.Output()
	var theirs []float64
	if err != nil || json.Unmarshal(output, &theirs) != nil || len(theirs) != len(cases) {
		t.Fatalf("SciPy gave %s, %v", output, err)
	}

	for i, c := range cases {
		// Up to 14 units both tests are exact. Past that, 0.03 is four deviations of their two estimates.
		tolerance := 0.03
		if len(c[0]) <= 14 {
			tolerance = 1e-12
		}
		ours, err := Test(t.Context(), ofValues(c[0], c[1]), 20000, 0)
		t.Logf("%d units: %.4f and SciPy's %.4f", len(c[0]), ours.P, theirs[i])
		if err != nil || math.Abs(ours.P-theirs[i]) > tolerance {
			t.Errorf("%d units: p = %v, %v; SciPy's is %v", len(c[0]), ours.P, err, theirs[i])
		}
	}
}
