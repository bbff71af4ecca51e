package results

import (
	"testing"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/lib/tabular"
)

func TestVerdictsFollowThePublishedDigits(t *testing.T) {
	for _, c := range []struct {
		ours      float64
		published string
		want      Verdict
	}{{0.5968, "0.60", Matches}, {0.5968, "0.600", Close}, {0.54, "0.60", Differs}, {109, "100", Close}, {111, "100", Differs}} {
		if got := compare(c.ours, c.published, false); got != c.want {
			t.Errorf("%v against %s: got %s, want %s", c.ours, c.published, got, c.want)
		}
	}
}

func TestLaterFormatsChangeEarlierOnes(t *testing.T) {
	g := new(Grid)
	g.Layout.Digits = new(4)
	g.Layout.Show = spec.Named[spec.Format]{
		{Key: spec.Text{Value: "test.*"}, Value: spec.Format{Percent: true}},
		{Key: spec.Text{Value: "*.ap"}, Value: spec.Format{Digits: new(2)}},
	}
	for column, want := range map[string]string{"train.f1": "0.1234", "train.ap": "0.12", "test.f1": "12.3%", "test.ap": "12.34%"} {
		if got := g.Format(column).Value(tabular.Number(0.1234)); got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
}
