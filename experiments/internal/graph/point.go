package graph

import (
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
)

// A Coordinate is one label of one axis.
type Coordinate struct {
	Axis, Label string
	value       *spec.Node // what $axis stands for
}

// A Point is a place in a sweep.
type Point []Coordinate

// Get returns the point's coordinate on an axis.
func (p Point) Get(axis string) (Coordinate, bool) {
	for _, c := range p {
		if c.Axis == axis {
			return c, true
		}
	}
	return Coordinate{}, false
}

// Without returns the point less some axes.
func (p Point) Without(axes []string) Point {
	return slices.DeleteFunc(slices.Clone(p), func(c Coordinate) bool { return slices.Contains(axes, c.Axis) })
}

// Labels lists the point's labels.
func (p Point) Labels() []string {
	labels := make([]string, len(p))
	for i, c := range p {
		labels[i] = c.Label
	}
	return labels
}

func (p Point) String() string {
	parts := make([]string, len(p))
	for i, c := range p {
		parts[i] = c.Axis + "=" + c.Label
	}
	return strings.Join(parts, ",")
}

// Axes lists the names of the point's axes.
func (p Point) Axes() []string {
	axes := make([]string, len(p))
	for i, c := range p {
		axes[i] = c.Axis
	}
	return axes
}

// key identifies the point's place on some axes.
func (p Point) key(axes []string) string {
	var key []byte
	for _, axis := range axes {
		c, _ := p.Get(axis)
		key = strconv.AppendQuote(append(key, axis...), c.Label)
	}
	return string(key)
}

// Fixed lists the axes that a selection holds to one label.
func Fixed(where spec.Named[[]spec.Text]) []string {
	var axes []string
	for _, w := range where {
		if len(w.Value) == 1 {
			axes = append(axes, w.Key.Value)
		}
	}
	return axes
}
