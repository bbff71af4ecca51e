package report

import (
	"math"
	"testing"

	"github.com/termhood/termhood/experiments/internal/results"
)

func TestAMacroNamesItsCellAndAnySpread(t *testing.T) {
	g := new(results.Grid)
	g.ID.Value, g.Layout.Digits = "t", new(4)
	c := &results.Cell{Key: results.Key{Row: "50% {α}", Column: "a_b"}, Low: math.NaN()}
	const keys = "{t}{50(25) (7B)α(7D)}{a_b}"
	if got := macro(g, c); got != `\termhood`+keys {
		t.Errorf("got %s", got)
	}
	c.SD, c.Low, c.High = 0.01, 0.25, 0.5
	if got := macro(g, c) + " " + spread(g.Format(c.Column), c); got != `\termhood`+keys+` \termhoodspread`+keys+" ± 0.0100 [0.250, 0.500]" {
		t.Errorf("got %s", got)
	}
}
