package graph

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/dataset"
)

type builder struct {
	*Graph
	spec       *spec.Spec
	nodes      map[string]spec.Entry[*spec.Node]
	named      map[string]bool // every $name in the steps that may stand for an axis
	building   []string        // the steps that wait for the one being built
	runs       int
	tasks      map[store.Recipe]*Task
	selections map[string]*selection
	digests    map[string]string
	digestOf   func(source string) (string, error)
}

// Build checks a spec's steps and expands them into tasks. It reads the local
// files that they name, for their digests, and downloads nothing.
func Build(ctx context.Context, s *spec.Spec) (*Graph, error) {
	b := &builder{
		Graph: &Graph{byID: map[string]*Step{}}, spec: s, nodes: map[string]spec.Entry[*spec.Node]{}, named: map[string]bool{},
		tasks: map[store.Recipe]*Task{}, selections: map[string]*selection{}, digests: map[string]string{},
		digestOf: func(source string) (string, error) { return dataset.Digest(ctx, source) },
	}
	for _, e := range s.Steps {
		b.nodes[e.Key.Value] = e
		addAxisNames(e.Value, b.named)
	}
	for _, e := range s.Steps {
		if _, err := b.step(e.Key); err != nil {
			return nil, err
		}
	}
	return b.Graph, nil
}

// step returns the step with an id, which it builds on first use.
func (b *builder) step(id spec.Text) (*Step, error) {
	if step := b.byID[id.Value]; step != nil {
		return step, nil
	}
	e, ok := b.nodes[id.Value]
	if !ok {
		return nil, id.At.Errorf("no step %q; %s", id.Value, fault.Suggest(id.Value, b.spec.Steps.Keys()))
	}
	if i := slices.Index(b.building, id.Value); i >= 0 {
		return nil, id.At.Errorf("a cycle among steps: %s needs %s", strings.Join(b.building[i:], " needs "), id.Value)
	}
	b.building = append(b.building, id.Value)
	step, err := b.build(e.Key, e.Value)
	if err != nil {
		return nil, err
	}
	b.building = b.building[:len(b.building)-1]
	b.Steps, b.byID[id.Value] = append(b.Steps, step), step
	return step, nil
}

// settings holds what a step's fields are set to, by key.
type settings map[string]*spec.Node

func (b *builder) build(id spec.Text, n *spec.Node) (*Step, error) {
	kind, err := b.kind(id, n)
	if err != nil {
		return nil, err
	}
	if kind.Name == steps.CommandName {
		if kind, n, err = b.command(id, n); err != nil {
			return nil, err
		}
	}
	own := settings{}
	if err := own.add(kind, n, "use", "sweep"); err != nil {
		return nil, err
	}
	axes, err := b.sweep(n.Get("sweep"))
	if err != nil {
		return nil, err
	}
	step, inherited, effects := &Step{ID: id.Value, Kind: kind}, map[string]bool{}, effects{}
	for choices := range product(axes) {
		start, set, err := own.at(kind, choices)
		if err != nil {
			return nil, err
		}
		joined, err := b.join(id, kind, set, start, inherited)
		if err != nil {
			return nil, err
		}
		if b.runs += len(joined); b.runs > maxTasks {
			return nil, tooMany(id)
		}
		for _, j := range joined {
			task, err := b.task(id, step.Name(j.point), kind, set, j, effects)
			if err != nil {
				return nil, err
			}
			step.add(Run{j.point, task})
		}
	}
	return step, cmp.Or(b.checkAxes(kind, axes, inherited), effects.check())
}

func tooMany(id spec.Text) error {
	return id.At.Errorf("with the sweep of step %s, the spec has more than %d tasks", id.Value, maxTasks)
}

func (s *Step) add(run Run) {
	s.Runs = append(s.Runs, run)
	for _, c := range run.Point {
		if !slices.Contains(s.Axes, c.Axis) {
			s.Axes = append(s.Axes, c.Axis)
		}
	}
}

func (b *builder) kind(id spec.Text, n *spec.Node) (*steps.Kind, error) {
	if n.Shape != spec.Null {
		if err := n.Want(spec.Mapping, "step "+id.Value); err != nil {
			return nil, err
		}
	}
	name, hint := spec.KindOf(spec.Entry[*spec.Node]{Key: id, Value: n}), ""
	if name == id {
		hint = ` (a step whose id is not a kind needs the key "use")`
	}
	kind, err := steps.Kinds.Find(name.Value)
	if err != nil {
		return nil, name.At.Errorf("%w%s", err, hint)
	}
	return kind, nil
}

// add takes in a mapping's keys, which must be the kind's fields or among the others.
func (s settings) add(kind *steps.Kind, n *spec.Node, others ...string) error {
	known := slices.Clone(kind.Fields)
	for _, key := range others {
		known = append(known, option.Field{Key: key})
	}
	for _, pair := range n.Pairs {
		if _, err := spec.Field(known, pair.Key, "parameter of "+kind.Name); err != nil {
			return err
		}
		if !slices.Contains(others, pair.Key.Value) {
			s[pair.Key.Value] = pair.Value
		}
	}
	return nil
}

// at returns the point that choices make, and the settings there.
func (s settings) at(kind *steps.Kind, choices []choice) (Point, settings, error) {
	point, set := make(Point, len(choices)), maps.Clone(s)
	for i, c := range choices {
		point[i] = c.Coordinate
		if c.variant != nil {
			if err := set.add(kind, c.variant); err != nil {
				return nil, nil, err
			}
			continue
		}
		field, isField := kind.Field(c.Axis)
		switch given := s[c.Axis]; {
		case !isField:
		case given == nil || given.Shape == spec.Null:
			set[c.Axis] = &spec.Node{Shape: spec.Scalar, Text: spec.Text{Value: "${" + c.Axis + "}", At: c.value.At}}
		case !field.IsInput() && !strings.Contains(given.String(), "$"):
			return nil, nil, given.At.Errorf("%s is both set and swept", c.Axis)
		}
	}
	return point, set, nil
}

// checkAxes refuses an axis that changes nothing, which is a misspelt parameter.
func (b *builder) checkAxes(kind *steps.Kind, axes []axis, inherited map[string]bool) error {
	for _, a := range axes {
		hasVariant := slices.ContainsFunc(a.choices, func(c choice) bool { return c.variant != nil })
		if !hasVariant && !inherited[a.name.Value] && !b.named[a.name.Value] {
			if _, err := spec.Field(kind.Fields, a.name, "parameter of "+kind.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// find returns what a $name stands for at a point: an axis's value, or else a param.
func (b *builder) find(p Point, name string) *spec.Node {
	if c, ok := p.Get(name); ok {
		return c.value
	}
	value, _ := b.spec.Params.Get(name)
	return value
}

func (b *builder) lookup(p Point, at spec.Position) func(string) (*spec.Node, error) {
	return func(name string) (*spec.Node, error) {
		if value := b.find(p, name); value != nil {
			return value, nil
		}
		return nil, at.Errorf("$%s is neither a param nor an axis here; %s", name, fault.Suggest(name, append(p.Axes(), b.spec.Params.Keys()...)))
	}
}

// expand fills in the $names of a scalar, or of a list, in which a named list is spliced.
func (b *builder) expand(n *spec.Node, p Point) (*spec.Node, error) {
	if n.Shape != spec.List {
		return n.Expand(b.lookup(p, n.At))
	}
	list := &spec.Node{Shape: spec.List, Text: n.Text}
	for _, item := range n.Items {
		value, err := item.Expand(b.lookup(p, item.At))
		if err != nil {
			return nil, err
		}
		if list.Items = append(list.Items, value.Elements()...); len(list.Items) > maxTasks {
			return nil, n.At.Errorf("this list grows past %d values", maxTasks)
		}
	}
	return list, nil
}
