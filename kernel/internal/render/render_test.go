package render_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"math/big"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
	_ "github.com/termhood/termhood/kernel/internal/render/sharp"
)

func bundle(t *testing.T, v any) map[string][]byte {
	t.Helper()
	b, err := render.Bundle(v)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

type node struct {
	name string
	Next *node
}

type card struct{ err error }

func (c *card) MIMEBundle() (map[string][]byte, error) {
	return map[string][]byte{render.HTML: []byte("<b>")}, c.err
}

func TestPlainText(t *testing.T) {
	ring := &node{name: "a"}
	ring.Next = ring
	for want, v := range map[string]any{
		"nil":                                  (*card)(nil),
		"0.25":                                 0.25,
		"two\nlines":                           "two\nlines",
		`""`:                                   "",
		`["red cell" nil 1s]`:                  []any{"red cell", nil, time.Second},
		`map[2:"b" 10:"a"]`:                    map[int]string{10: "a", 2: "b"},
		`{name:"a" Next:nil}`:                  node{name: "a"},
		`&{name:"a" Next:&(cycle)}`:            ring,
		"[&7 &7]":                              [2]*int{new(7), new(7)},
		"12":                                   *big.NewInt(12),
		"func(string) string":                  strings.ToLower,
		"<render_test.card>":                   card{},
		"<image of 0×0 pixels>":                &image.RGBA{},
		"1×2 matrix\n     0    1\n  0  1  2.5": mat.NewDense(1, 2, []float64{1, 2.5}),
	} {
		if got := string(bundle(t, v)[render.Plain]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, err := render.Bundle(&card{errors.New("torn")}); err == nil {
		t.Error("a value's own error was lost")
	}
}

func TestHugeValuesAreShortened(t *testing.T) {
	squares := map[int]int{}
	for i := range 50_000 {
		squares[i] = i * i
	}
	knot := make([]any, 50)
	for i := range knot {
		knot[i] = knot
	}
	for want, v := range map[string]any{
		"0 0 … (999900 more)]":     make([]int, 1e6),
		"99:9801 … (49900 more)]":  squares,
		"€… (2990001 more bytes)":  strings.Repeat("€", 1e6),
		"… (49 more)]":             knot,
		"  1999  0  0  0  0  0  0": mat.NewDense(2000, 500, nil),
		"(99900 more)]":            make([]node, 1e5),
	} {
		b := bundle(t, v)
		if text := string(b[render.Plain]); !strings.Contains(text, want) || len(text) > 11_000 || len(b[render.HTML]) > 11_000 {
			t.Errorf("want %q in a short text, got %d bytes that end in %q", want, len(text), text[max(len(text)-200, 0):])
		}
	}
}

func TestRecordsAreATableOfText(t *testing.T) {
	page := string(bundle(t, []node{{name: "<script>"}})[render.HTML])
	if want := "<th>name</th><th>Next</th></tr>\n<tr><th>0</th><td>&lt;script&gt;</td><td>nil</td>"; !strings.Contains(page, want) {
		t.Errorf("got %s", page)
	}
	if page := bundle(t, []time.Time{{}})[render.HTML]; page != nil {
		t.Errorf("values that describe themselves were taken apart: %s", page)
	}
}

func TestPictures(t *testing.T) {
	for _, test := range []struct {
		value any
		key   string
		want  image.Point
	}{
		{image.NewGray(image.Rect(5, 5, 8, 7)), render.PNG, image.Pt(3, 2)},
		{image.NewGray(image.Rect(0, 0, 5000, 30)), render.PNG, image.Pt(1667, 10)},
		{plot.New(), render.SharpPNG, image.Pt(1152, 768)},
	} {
		c, err := png.DecodeConfig(bytes.NewReader(bundle(t, test.value)[test.key]))
		if err != nil || image.Pt(c.Width, c.Height) != test.want {
			t.Errorf("%T: got %d×%d, %v; want %v", test.value, c.Width, c.Height, err, test.want)
		}
	}
}

func TestBarsShareOneDisplayThatEndsEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown []wire.Display
		r := render.ProgressTo(func(d wire.Display) { shown = append(shown, d) })
		r.Start("quick", 1).Done()
		time.Sleep(time.Second)

		train, read := r.Start("train <b>", 200), r.Start("read", 0)
		train.Add(50)
		time.Sleep(600 * time.Millisecond)
		read.Done()
		train.Add(500)
		time.Sleep(600 * time.Millisecond)
		train.Done()

		var got []string
		for i, d := range shown {
			got = append(got, string(d.Bundle[render.Plain]))
			if (d.Kind == wire.DisplayNew) != (i == 0) || d.ID != shown[0].ID || !render.IsFleeting(d.ID) || bytes.Contains(d.Bundle[render.HTML], []byte("<b>")) {
				t.Errorf("display %d is %+v", i, d)
			}
		}
		want := []string{"train <b>: 25% (0s)\nread (0s)", "train <b>: 100% (0s)", "train <b>: 100% (1s)", ""}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}
