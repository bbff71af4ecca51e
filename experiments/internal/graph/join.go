package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/option"
)

// A joined is a point of a step's sweep, with the inputs found for it so far.
type joined struct {
	point  Point
	inputs []Input
}

// join crosses one point of a step's own sweep with its inputs' tasks, matching
// axes of the same name. It notes the inputs' axes in inherited.
func (b *builder) join(id spec.Text, kind *steps.Kind, set settings, start Point, inherited map[string]bool) ([]joined, error) {
	all := []joined{{point: start}}
	for _, field := range kind.Fields {
		if !field.IsInput() {
			continue
		}
		items, err := b.inputItems(id, field, set[field.Key], start)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if all, err = b.joinItem(id, all, field, item, inherited); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// inputItems returns the inputs that a field is set to.
func (b *builder) inputItems(id spec.Text, field option.Field, n *spec.Node, p Point) (items []*spec.Node, err error) {
	if n != nil {
		if n, err = b.expand(n, p); err != nil {
			return nil, err
		}
		items = slices.DeleteFunc(slices.Clone(n.Elements()), func(item *spec.Node) bool { return item.Shape == spec.Null })
	}
	switch {
	case len(items) == 0 && !field.Optional:
		return nil, id.At.Errorf("step %s needs the input %q: %s", id.Value, field.Key, makers(field))
	case len(items) > 1 && !field.IsList():
		return nil, n.At.Errorf("%s takes one step, not a list", field.Key)
	}
	return items, nil
}

func makers(field option.Field) string {
	return "the id of a step of kind " + strings.Join(steps.Makers(field), " or ")
}

func (b *builder) joinItem(id spec.Text, all []joined, field option.Field, item *spec.Node, inherited map[string]bool) ([]joined, error) {
	var next []joined
	for _, j := range all {
		input, err := spec.DecodeInput(item, func(name string) *spec.Node { return b.find(j.point, name) })
		if err != nil {
			return nil, err
		}
		selected, err := b.selection(field, input)
		if err != nil {
			return nil, err
		}
		for _, o := range selected.matching(j.point) {
			for _, c := range o.point {
				inherited[c.Axis] = true
			}
			if next = append(next, j.with(field, o)); len(next) > maxTasks {
				return nil, tooMany(id)
			}
		}
	}
	if len(next) == 0 {
		return nil, item.At.Errorf("no task of this input goes with %s: axes of one name must share labels", all[0].point)
	}
	return next, nil
}

// with returns j with an offer's tasks and axes added.
func (j joined) with(field option.Field, o offer) joined {
	point := slices.Concat(j.point, o.point.Without(j.point.Axes()))
	inputs := slices.Clone(j.inputs)
	if last := len(inputs) - 1; last >= 0 && inputs[last].Field.Key == field.Key {
		inputs[last].Tasks = slices.Concat(inputs[last].Tasks, o.tasks)
		inputs[last].names = slices.Concat(inputs[last].names, o.names)
		return joined{point, inputs}
	}
	return joined{point, append(inputs, Input{field, o.tasks, o.names})}
}

// An offer is what an input gives at one point: one task, or all along an axis.
type offer struct {
	point Point
	tasks []*Task
	names []string
}

// A selection is an input's offers, grouped by which axes they have.
type selection []*group

type group struct {
	axes    []string
	offers  []offer
	indexes map[string]map[string][]offer // by the axes matched on, then by their labels
}

func (b *builder) selection(field option.Field, input spec.Input) (*selection, error) {
	if _, isStep := b.nodes[input.From.Value]; !isStep {
		if _, err := b.step(input.From); err != nil {
			return nil, fmt.Errorf("%w (%s takes %s)", err, field.Key, makers(field))
		}
	}
	from, err := b.step(input.From)
	switch {
	case err != nil:
		return nil, err
	case !from.Kind.Fits(field):
		return nil, input.From.At.Errorf("%s is of kind %s, but %s takes %s", from.ID, from.Kind.Name, field.Key, makers(field))
	case len(input.Over) > 0 && !field.IsList():
		return nil, input.Over[0].At.Errorf("over makes a list, but %s takes one result", field.Key)
	}
	key := fmt.Sprint(input)
	if b.selections[key] == nil {
		offers, err := from.offers(input)
		if err != nil {
			return nil, err
		}
		b.selections[key] = grouped(offers)
	}
	return b.selections[key], nil
}

func (s *Step) offers(input spec.Input) ([]offer, error) {
	runs, err := s.Select(input.Where)
	if err != nil {
		return nil, err
	}
	dropped := Fixed(input.Where)
	for _, name := range input.Over {
		if dropped = append(dropped, name.Value); s.CheckAxis(name) != nil {
			return nil, s.CheckAxis(name)
		}
	}
	for _, rename := range input.As {
		if err := s.CheckAxis(rename.Key); err != nil {
			return nil, err
		}
	}
	var offers []offer
	index := map[string]int{}
	for _, run := range runs {
		point := run.Point.Without(dropped)
		for i, c := range point {
			if name, ok := input.As.Get(c.Axis); ok {
				point[i].Axis = name.Value
			}
		}
		key := point.key(point.Axes())
		if _, ok := index[key]; !ok {
			index[key], offers = len(offers), append(offers, offer{point: point})
		}
		o := &offers[index[key]]
		o.tasks, o.names = append(o.tasks, run.Task), append(o.names, s.systemName(run, input))
	}
	return offers, nil
}

// systemName tells a run from the others that an input takes: by its labels along
// the axes of over, or else by the step's id and the labels that where fixes.
func (s *Step) systemName(run Run, input spec.Input) string {
	var parts, axes []string
	for _, axis := range input.Over {
		axes = append(axes, axis.Value)
	}
	if len(axes) == 0 {
		parts, axes = []string{s.ID}, Fixed(input.Where)
	}
	for _, axis := range axes {
		if c, ok := run.Point.Get(axis); ok {
			parts = append(parts, c.Label)
		}
	}
	return strings.Join(parts, ".")
}

func grouped(offers []offer) *selection {
	var s selection
	for _, o := range offers {
		axes := o.point.Axes()
		i := slices.IndexFunc(s, func(g *group) bool { return slices.Equal(g.axes, axes) })
		if i < 0 {
			i, s = len(s), append(s, &group{axes: axes, indexes: map[string]map[string][]offer{}})
		}
		s[i].offers = append(s[i].offers, o)
	}
	return &s
}

// matching returns the offers that agree with p on the axes that they share with it.
func (s selection) matching(p Point) []offer {
	var offers []offer
	for _, g := range s {
		shared := slices.DeleteFunc(p.Axes(), func(axis string) bool { return !slices.Contains(g.axes, axis) })
		on := strings.Join(shared, "\x00")
		if g.indexes[on] == nil {
			g.indexes[on] = map[string][]offer{}
			for _, o := range g.offers {
				key := o.point.key(shared)
				g.indexes[on][key] = append(g.indexes[on][key], o)
			}
		}
		offers = append(offers, g.indexes[on][p.key(shared)]...)
	}
	return offers
}
