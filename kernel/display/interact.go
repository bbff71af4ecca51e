package display

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
	"github.com/termhood/termhood/kernel/internal/widget"
)

// Interact shows a control for each parameter of the function f, and under
// them what f prints, shows and returns. Each change of a control calls f
// again, with no compilation. A headless run keeps the first call's output.
//
// f may take a context.Context before the other parameters, which an
// interrupt ends, and may return an error after its other results. Interact
// returns the first call's error; later ones are shown under the controls.
func Interact(ctx context.Context, f any, controls ...Control) error {
	p, err := newPanel(f, controls)
	if err != nil {
		return fmt.Errorf("display.Interact: %w", err)
	}
	if !host.Connected() {
		_, err := p.call(ctx)
		return err
	}
	p.output = widget.Open("Output", widget.State{"outputs": []string{}}, nil)
	p.showControls()

	// A front end with no widgets shows the first picture in the view's place.
	view := map[string][]byte{render.Plain: nil}
	p.output.Capture()
	defer func() {
		p.output.Release()
		view[widget.ViewType] = p.output.View()
		host.Display(wire.Display{ID: render.FleetingID(), Bundle: view})
	}()
	picture, err := p.call(ctx)
	maps.Copy(view, picture)
	return err
}

// A panel is a function, the controls of its parameters, and its output.
type panel struct {
	f            reflect.Value
	takesContext bool
	parameters   []*parameter
	output       *widget.Model
}

type parameter struct {
	input
	label string
	value reflect.Value
}

// set gives the parameter its value in state, and reports whether state has one.
func (p *parameter) set(state widget.State) bool {
	v, ok := p.read(state[p.attribute])
	switch {
	case ok && v == nil:
		p.value.SetZero()
	case ok:
		p.value.Set(reflect.ValueOf(v).Convert(p.value.Type()))
	}
	return ok
}

func newPanel(f any, controls []Control) (*panel, error) {
	p := &panel{f: reflect.ValueOf(f)}
	if p.f.Kind() != reflect.Func || p.f.IsNil() || p.f.Type().IsVariadic() {
		return nil, fmt.Errorf("need a function with a fixed number of parameters, not %s", render.Text(f))
	}
	types := slices.Collect(p.f.Type().Ins())
	if p.takesContext = len(types) > 0 && types[0] == reflect.TypeFor[context.Context](); p.takesContext {
		types = types[1:]
	}
	if len(types) != len(controls) {
		return nil, fmt.Errorf("%s needs %d controls, not %d", p.f.Type(), len(types), len(controls))
	}
	for i, c := range controls {
		if c.fit == nil {
			return nil, fmt.Errorf("control %d was not made by Slider, Dropdown or TextBox", i+1)
		}
		in, err := c.fit(types[i])
		if err != nil {
			return nil, fmt.Errorf("control %q: %w", c.label, err)
		}
		p.parameters = append(p.parameters, &parameter{input: in, label: c.label, value: reflect.New(types[i]).Elem()})
		p.parameters[i].set(in.state)
	}
	return p, nil
}

func (p *panel) showControls() {
	width := 0
	for _, q := range p.parameters {
		width = max(width, utf8.RuneCountInString(q.label))
	}
	style := widget.Open("DescriptionStyle", widget.State{"description_width": fmt.Sprintf("%dch", width+2)}, nil)
	children := []string{}
	var settings []string
	for _, q := range p.parameters {
		q.state["description"], q.state["style"] = q.label, style.Reference()
		children = append(children, widget.Open(q.kind, q.state, func(ctx context.Context, change widget.State) error {
			if !q.set(change) {
				return nil
			}
			return p.redraw(ctx)
		}).Reference())
		settings = append(settings, q.label+" = "+render.Text(q.value.Interface()))
	}
	box := widget.Open("VBox", widget.State{"children": children}, nil)
	host.Display(wire.Display{Bundle: map[string][]byte{
		widget.ViewType: box.View(),
		render.Plain:    []byte(strings.Join(settings, ", ")),
	}})
	// A saved notebook keeps this line, where it cannot keep the controls.
	host.Display(wire.Display{ID: render.FleetingID(), Bundle: map[string][]byte{
		"text/html":  []byte(`<small style="opacity:.6">` + rerunHint + "</small>"),
		render.Plain: []byte(rerunHint),
	}})
}

const rerunHint = "Controls last as long as the kernel. If they are missing or show an error, run this cell again."

// redraw leaves it to the kernel to release the output, which it does once any failure has landed there too.
func (p *panel) redraw(ctx context.Context) error {
	p.output.Capture()
	Clear()
	_, err := p.call(ctx)
	return err
}

// call calls the function, shows its results, and returns the last one's bundle.
func (p *panel) call(ctx context.Context) (picture map[string][]byte, err error) {
	var arguments []reflect.Value
	if p.takesContext {
		arguments = append(arguments, reflect.ValueOf(withoutBars(ctx)))
	}
	for _, q := range p.parameters {
		arguments = append(arguments, q.value)
	}
	results := p.f.Call(arguments)
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[error]() {
		if !results[last].IsNil() {
			return nil, results[last].Interface().(error)
		}
		results = results[:last]
	}
	for _, result := range results {
		if picture, err = render.Bundle(result.Interface()); err != nil {
			return nil, err
		}
		send(wire.Display{Bundle: picture})
	}
	return picture, nil
}

// withoutBars keeps only warnings: an Output widget cannot update a display,
// so a bar in one would stay for good.
func withoutBars(ctx context.Context) context.Context {
	return progress.With(ctx, render.ProgressTo(func(wire.Display) {}))
}
