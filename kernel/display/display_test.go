package display

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
	"github.com/termhood/termhood/kernel/internal/widget"
)

// A frontEnd notes what it is sent, and knows each widget by its kind.
type frontEnd struct {
	*testing.T
	ids      map[string]string
	events   []string
	displays []wire.Display
}

func connect(t *testing.T) *frontEnd {
	f := &frontEnd{T: t, ids: map[string]string{}}
	host.Connect(f)
	t.Cleanup(func() { host.Connect(nil) })
	return f
}

func (f *frontEnd) Display(d wire.Display) {
	if f.displays = append(f.displays, d); string(d.Bundle[render.Plain]) == rerunHint {
		return
	}
	verb := map[wire.DisplayKind]string{wire.DisplayNew: "show ", wire.DisplayUpdate: "update ", wire.DisplayClear: "clear"}[d.Kind]
	if d.Bundle[widget.ViewType] != nil {
		verb = "widget "
	}
	f.events = append(f.events, verb+string(d.Bundle[render.Plain]))
}

func (f *frontEnd) Comm(c wire.Comm) {
	var d struct {
		Method string
		State  widget.State
	}
	_ = json.Unmarshal(c.Data, &d) // a capture has no data
	switch {
	case c.Type == "comm_open":
		f.ids[strings.TrimSuffix(d.State["_model_name"].(string), "Model")] = c.ID
	case c.Type == widget.Capture, c.Type == widget.Release:
		f.events = append(f.events, c.Type)
	case d.Method == "update":
		f.events = append(f.events, fmt.Sprint("state ", d.State["description"], " ", d.State["value"]))
	}
}

func (*frontEnd) Input(_ context.Context, prompt string, password bool) (string, error) {
	return fmt.Sprint(prompt, password), nil
}

func (f *frontEnd) send(kind, data string) error {
	return host.Deliver(f.Context(), wire.Comm{Type: "comm_msg", ID: f.ids[kind], Data: json.RawMessage(data)})
}

func (f *frontEnd) set(kind, state string) error {
	return f.send(kind, `{"method":"update","state":`+state+`}`)
}

func (f *frontEnd) expect(err error, want ...string) {
	f.Helper()
	if err != nil {
		f.events = append(f.events, "error "+err.Error())
	}
	if diff := cmp.Diff(want, f.events); diff != "" {
		f.Errorf("(-want +got):\n%s", diff)
	}
	f.events = nil
}

func TestControlsCallTheFunction(t *testing.T) {
	type model string
	f := connect(t)
	draw := func(ctx context.Context, a float64, n uint8, m model, s string) (string, error) {
		if s == "" {
			return "", errors.New("empty")
		}
		return fmt.Sprintf("%v %v %v %v", a, n, m, s), ctx.Err()
	}
	cell, end := context.WithCancel(t.Context())
	f.expect(Interact(cell, draw, Slider("α", 0, 1, 0.1, 0.5), Slider("n", 1, 9, 1, 2), Dropdown("m", "M1", "M2"), TextBox("s", "soil")),
		"widget α = 0.5, n = 2, m = M1, s = soil", "capture", "show 0.5 2 M1 soil", "release", "widget 0.5 2 M1 soil")
	end()
	f.expect(f.set("FloatSlider", `{"value":0.7}`), "capture", "clear", "show 0.7 2 M1 soil")
	f.expect(f.set("IntSlider", `{"value":300}`), "capture", "clear", "show 0.7 9 M1 soil")
	f.expect(f.set("Text", `{"value":""}`), "capture", "clear", "error empty")
	f.expect(f.set("Text", `{"value":"bog"}`), "capture", "clear", "show 0.7 9 M1 bog")
	f.expect(f.set("Dropdown", `{"index":1}`), "capture", "clear", "show 0.7 9 M2 bog")
	f.expect(f.set("Dropdown", `{"index":2}`))
	f.expect(f.set("Dropdown", `{"index":null}`))
	f.expect(f.set("Output", `{"outputs":[]}`))
	f.expect(f.send("FloatSlider", `{"method":"request_state"}`), "state α 0.7")
}

func TestAPanicReleasesTheOutput(t *testing.T) {
	f := connect(t)
	defer func() {
		f.expect(fmt.Errorf("%v", recover()), "widget n = 1", "capture", "release", "widget ", "error no")
	}()
	_ = Interact(t.Context(), func(int) { panic("no") }, Dropdown("n", 1))
}

func TestControlsThatDoNotFitAreRefused(t *testing.T) {
	f := connect(t)
	for want, err := range map[string]error{
		"not 7":                       Interact(t.Context(), 7),
		"needs 1 controls, not 0":     Interact(t.Context(), func(int) {}),
		"control 1 was not made":      Interact(t.Context(), func(int) {}, Control{}),
		"sets a number, not string":   Interact(t.Context(), func(string) {}, Slider("x", 0, 1, 1, 0)),
		"0.5 is not a value":          Interact(t.Context(), func(int) {}, Slider("x", 0, 1, 0.5, 0)),
		"300 is not a value":          Interact(t.Context(), func(uint8) {}, Slider("x", 0, 300, 1, 0)),
		"low ≤ start":                 Interact(t.Context(), func(float64) {}, Slider("x", 0, 1, 1, 2)),
		"finite":                      Interact(t.Context(), func(float64) {}, Slider("x", 0, math.Inf(1), 1, 0)),
		"needs a choice":              Interact(t.Context(), func(int) {}, Dropdown[int]("x")),
		"of type int, not string":     Interact(t.Context(), func(string) {}, Dropdown("x", 65)),
		`"x": a text box sets a stri`: Interact(t.Context(), func(int) {}, TextBox("x", "")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	f.expect(nil)
}

func TestALiveDisplayKeepsItsID(t *testing.T) {
	f := connect(t)
	var a, b Live
	f.expect(errors.Join(a.Show(1), b.Show(2), a.Show(3)), "show 1", "show 2", "update 3")
	if d := f.displays; d[0].ID != d[2].ID || d[0].ID == d[1].ID {
		t.Errorf("the IDs are %q, %q and %q", d[0].ID, d[1].ID, d[2].ID)
	}
}

func TestAFormulaGetsDollarsOnlyIfItLacksThem(t *testing.T) {
	for formula, want := range map[LaTeX]string{`x^2`: `$$x^2$$`, `5\$`: `$$5\$$$`, `so $x$`: `so $x$`, `\begin{align}`: `\begin{align}`} {
		if b, _ := formula.MIMEBundle(); string(b["text/latex"]) != want {
			t.Errorf("%s became %s", formula, b["text/latex"])
		}
	}
}
