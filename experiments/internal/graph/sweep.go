package graph

import (
	"iter"
	"slices"

	"github.com/termhood/termhood/experiments/internal/spec"
)

// An axis is one axis of a step's own sweep.
type axis struct {
	name    spec.Text
	choices []choice
}

// A choice is one label of an axis: a value, or a variant's settings.
type choice struct {
	Coordinate
	variant *spec.Node
}

// sweep reads a step's own axes, and refuses too large a product before making it.
func (b *builder) sweep(n *spec.Node) ([]axis, error) {
	if n == nil || n.Shape == spec.Null {
		return nil, nil
	}
	if err := n.Want(spec.Mapping, "sweep"); err != nil {
		return nil, err
	}
	var axes []axis
	points := 1.0
	for _, pair := range n.Pairs {
		choices, err := b.choices(pair.Key.Value, pair.Value)
		if err != nil {
			return nil, err
		}
		if len(choices) == 0 {
			return nil, pair.Value.At.Errorf("the sweep of %s is an empty list", pair.Key.Value)
		}
		axes, points = append(axes, axis{pair.Key, choices}), points*float64(len(choices))
	}
	if points > maxTasks {
		return nil, n.At.Errorf("this sweep has %.0f points, and a spec may have %d tasks", points, maxTasks)
	}
	return axes, nil
}

func (b *builder) choices(name string, n *spec.Node) (choices []choice, err error) {
	if n, err = n.Expand(b.lookup(nil, n.At)); err != nil || n.Shape == spec.Null {
		return nil, err
	}
	labelled := n.Pairs
	if n.Shape != spec.Mapping {
		for _, item := range n.Elements() {
			labelled = append(labelled, spec.Entry[*spec.Node]{Value: item})
		}
	}
	seen := map[string]bool{}
	for _, pair := range labelled {
		c := choice{Coordinate: Coordinate{Axis: name, Label: pair.Key.Label()}}
		if c.value, err = b.expand(pair.Value, nil); err != nil {
			return nil, err
		}
		switch {
		case c.value.Shape == spec.Mapping && n.Shape != spec.Mapping:
			return nil, c.value.At.Errorf("give each set of parameters a label: %s: {LABEL: {...}}", name)
		case c.value.Shape == spec.Mapping:
			c.variant, c.value = c.value, &spec.Node{Shape: spec.Scalar, Text: pair.Key}
		case n.Shape != spec.Mapping:
			c.Label = c.value.String()
		}
		if seen[c.Label] {
			return nil, pair.Value.At.Errorf("the sweep of %s has %s twice", name, c.Label)
		}
		choices, seen[c.Label] = append(choices, c), true
	}
	return choices, nil
}

// addAxisNames notes a step's $names, but for those that list a sweep's values: they are always params.
func addAxisNames(step *spec.Node, names map[string]bool) {
	for _, field := range step.Pairs {
		if field.Key.Value != "sweep" {
			field.Value.AddNames(names)
			continue
		}
		for _, axis := range field.Value.Pairs {
			for _, labelled := range axis.Value.Pairs {
				if labelled.Value.Shape == spec.Mapping {
					labelled.Value.AddNames(names)
				}
			}
		}
	}
}

// product yields each combination of the axes' choices, the last axis fastest.
func product(axes []axis) iter.Seq[[]choice] {
	return func(yield func([]choice) bool) {
		if len(axes) == 0 {
			yield(nil)
			return
		}
		for rest := range product(axes[:len(axes)-1]) {
			for _, c := range axes[len(axes)-1].choices {
				if !yield(append(slices.Clip(rest), c)) {
					return
				}
			}
		}
	}
}
