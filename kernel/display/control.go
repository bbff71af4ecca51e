package display

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/termhood/termhood/kernel/internal/widget"
)

// A Control sets one parameter of the function that [Interact] calls.
type Control struct {
	label string
	// fit shapes the control for a parameter's type, or says why it cannot set one.
	fit func(parameter reflect.Type) (input, error)
}

// An input is a control as a widget.
type input struct {
	kind  string
	state widget.State
	// attribute is the part of the state that the user changes.
	attribute string
	// read turns the attribute into a value that converts to the parameter's
	// type. It reports false for one that the control cannot have.
	read func(attribute any) (any, bool)
}

// Slider sets a number between low and high, in steps, beginning at start.
// It suits a parameter of any integer or floating-point type.
func Slider(label string, low, high, step, start float64) Control {
	return Control{label, func(parameter reflect.Type) (input, error) {
		if !(low <= start && start <= high && step > 0) || math.IsInf(high-low+step, 0) || math.IsNaN(high-low) {
			return input{}, errors.New("a slider needs finite numbers, with low ≤ start ≤ high and a step above 0")
		}
		in := input{
			kind: "FloatSlider", attribute: "value",
			state: widget.State{"min": low, "max": high, "step": step, "value": start, "readout_format": ".8~g"},
			read: func(attribute any) (any, bool) {
				x, ok := attribute.(float64)
				return min(max(x, low), high), ok
			},
		}
		zero := reflect.Zero(parameter)
		if zero.CanFloat() {
			return in, nil
		}
		if !zero.CanInt() && !zero.CanUint() {
			return input{}, fmt.Errorf("a slider sets a number, not %s", parameter)
		}
		for _, x := range []float64{low, high, step, start} {
			if v := reflect.ValueOf(x); !v.Convert(parameter).Convert(v.Type()).Equal(v) {
				return input{}, fmt.Errorf("%v is not a value of the parameter's type, %s", x, parameter)
			}
		}
		in.kind, in.state["readout_format"] = "IntSlider", "d"
		return in, nil
	}}
}

// Dropdown sets one of the choices, beginning with the first.
func Dropdown[T any](label string, choices ...T) Control {
	choices = slices.Clone(choices)
	return Control{label, func(parameter reflect.Type) (input, error) {
		if len(choices) == 0 {
			return input{}, errors.New("a drop-down needs a choice")
		}
		if t := reflect.TypeFor[T](); !t.AssignableTo(parameter) && (t.Kind() != parameter.Kind() || !t.ConvertibleTo(parameter)) {
			return input{}, fmt.Errorf("the choices are of type %s, not %s", t, parameter)
		}
		labels := make([]string, len(choices))
		for i, choice := range choices {
			labels[i] = fmt.Sprint(choice)
		}
		return input{
			kind: "Dropdown", attribute: "index",
			state: widget.State{"_options_labels": labels, "index": 0.0},
			read: func(attribute any) (any, bool) {
				if i, ok := attribute.(float64); ok && i >= 0 && i < float64(len(choices)) {
					return choices[int(i)], true
				}
				return nil, false
			},
		}, nil
	}}
}

// TextBox sets a string as it is typed, beginning with start.
func TextBox(label, start string) Control {
	return Control{label, func(parameter reflect.Type) (input, error) {
		if parameter.Kind() != reflect.String {
			return input{}, fmt.Errorf("a text box sets a string, not %s", parameter)
		}
		return input{
			kind: "Text", attribute: "value", state: widget.State{"value": start},
			read: func(attribute any) (any, bool) {
				text, ok := attribute.(string)
				return text, ok
			},
		}, nil
	}}
}
