package option

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
)

type Inner struct {
	Dim  int    `key:"dim" default:"200" min:"1" max:"500"`
	Arch string `key:"arch" default:"cbow" choices:"cbow,skipgram"`
}

type outer struct {
	Inner
	Rate  float64  `key:"rate" default:"0.05"`
	Alpha *float64 `key:"alpha" default:"1"`
	Sizes []int    `key:"sizes" default:"10,20" min:"5"`
}

func TestResolveFillsOnlyWhatIsLeftOut(t *testing.T) {
	got, err := Resolve(outer{Inner: Inner{Dim: 7}, Alpha: new(0.0)})
	want := outer{Inner{7, "cbow"}, 0.05, new(0.0), []int{10, 20}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, diff %s", err, diff)
	}
}

func TestResolveRefusesValuesOutOfBounds(t *testing.T) {
	for want, opts := range map[string]outer{
		"dim must be at most 500":  {Inner: Inner{Dim: 501}},
		`did you mean "skipgram"?`: {Inner: Inner{Arch: "skip-gram"}},
		"sizes must be at least 5": {Sizes: []int{10, 1}},
		"rate must be a finite":    {Rate: math.NaN()},
	} {
		if _, err := Resolve(opts); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSetThenGet(t *testing.T) {
	for _, c := range []struct{ key, text, want string }{
		{"rate", "1.0E-5", "0.00001"},
		{"arch", "SkipGram", "skipgram"},
		{"alpha", "0", "0"},
		{"sizes", "6 7", "6 7"},
		{"rate", "0", `rate cannot be "0"; leave it out for its default, 0.05`},
		{"dim", "1.5", `dim must be a whole number, not "1.5"`},
		{"dim", "1 2", "dim takes one value, not a list"},
	} {
		opts, got := reflect.ValueOf(new(outer)).Elem(), ""
		for _, f := range Fields(opts.Type()) {
			if f.Key != c.key {
				continue
			}
			if err := f.Set(opts, strings.Fields(c.text)); err != nil {
				got = err.Error()
			} else {
				got = strings.Join(f.Get(opts), " ")
			}
		}
		if got != c.want {
			t.Errorf("%s=%s gives %q, want %q", c.key, c.text, got, c.want)
		}
	}
}

func TestMessagesNameOptionsAsTheirReaderWritesThem(t *testing.T) {
	const message = "see Options.txt, and give ReadOptions.MentionIDColumn or ReadOptions.Encoding."
	if got, want := AsFlags(message), "see Options.txt, and give --mention-id-column or --encoding."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := AsKeys(message), "see Options.txt, and give the key mention_id_column or the key encoding."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
