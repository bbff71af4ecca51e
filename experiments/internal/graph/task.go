package graph

import (
	"maps"
	"reflect"
	"slices"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/dataset"
)

// task resolves a step's parameters at a point, and returns the task with that key.
func (b *builder) task(id spec.Text, name string, kind *steps.Kind, set settings, j joined, effects effects) (*Task, error) {
	t := &Task{Name: name, Kind: kind, Inputs: j.inputs, args: reflect.New(kind.Args).Elem()}
	for _, field := range kind.Fields {
		if field.IsInput() {
			continue
		}
		param, err := b.param(id, t.args, field, set[field.Key], j.point)
		if err != nil {
			return nil, err
		}
		t.Params = append(t.Params, param)
	}
	effects.apply(t, set)
	if kind.Name == steps.CommandName {
		files, err := b.namedFiles(set["run"], t.Params[0].Values)
		if err != nil {
			return nil, err
		}
		t.Params = append(t.Params, files)
	}
	t.Key, t.Cost = t.recipe(), kind.Cost(t.args)
	if b.tasks[t.Key] == nil {
		b.Tasks, b.tasks[t.Key] = append(b.Tasks, t), t
	}
	return b.tasks[t.Key], nil
}

func (t *Task) recipe() store.Recipe {
	parts := []string{t.Kind.Name, t.Kind.Code()}
	for _, p := range t.Params {
		values := p.Values
		if p.Digests != nil {
			values = p.Digests
		}
		parts = append(parts, p.Key, store.NewRecipe(values...).String())
	}
	parts = append(parts, usercode.KeyParts(t.args)...)
	for _, input := range t.Inputs {
		parts = append(parts, input.Field.Key)
		if input.Field.Names != "" {
			parts = append(parts, input.names...)
		}
		for _, task := range input.Tasks {
			parts = append(parts, task.Key.String())
		}
	}
	return store.NewRecipe(parts...)
}

// param sets one field of args to what the spec gives, or else to its default.
func (b *builder) param(id spec.Text, args reflect.Value, field option.Field, n *spec.Node, p Point) (Param, error) {
	param := Param{Key: field.Key}
	texts, err := b.texts(id, field, n, p)
	if err != nil || texts == nil {
		param.Values = slices.DeleteFunc(field.Get(args), func(value string) bool { return value == "" })
		return param, err
	}
	values, at := make([]string, len(texts)), id.At
	for i, text := range texts {
		if values[i], at = text.Value, text.At; !field.Source {
			if field.Kind() != reflect.String {
				values[i] = text.Label() // in which 1e2 is the whole number 100
			}
			continue
		}
		if !dataset.Builtin(text.Value) {
			values[i] = text.At.Path(text.Value)
		}
		digest, err := b.digest(text, values[i])
		if err != nil {
			return param, err
		}
		param.Values, param.Digests = append(param.Values, text.Value), append(param.Digests, digest)
	}
	if err := field.Set(args, values); err != nil {
		if len(values) > 1 && !field.IsList() {
			return param, at.Errorf("%w; a list to try goes under sweep", err)
		}
		return param, at.Errorf("%w", err)
	}
	if !field.Source {
		param.Values = field.Get(args)
	}
	return param, nil
}

// texts returns a parameter's values, or nil if it has neither any nor a default.
func (b *builder) texts(id spec.Text, field option.Field, n *spec.Node, p Point) (texts []spec.Text, err error) {
	if n != nil {
		if n, err = b.expand(n, p); err != nil {
			return nil, err
		}
		if n.Shape == spec.List && len(n.Items) == 0 {
			return nil, n.At.Errorf("%s is an empty list", field.Key)
		}
		if n.Shape != spec.Null {
			return n.Scalars(field.Key)
		}
	}
	if field.Required {
		return nil, id.At.Errorf("step %s needs the parameter %q", id.Value, field.Key)
	}
	for _, value := range field.Defaults() {
		texts = append(texts, spec.Text{Value: value, At: id.At})
	}
	return texts, nil
}

func (b *builder) digest(name spec.Text, source string) (string, error) {
	if b.digests[source] == "" {
		digest, err := b.digestOf(source)
		if err != nil {
			return "", name.At.Errorf("%w", err)
		}
		b.digests[source], b.Sources = digest, append(b.Sources, Source{name.Value, digest})
		b.Paths = append(b.Paths, source)
	}
	return b.digests[source], nil
}

// effects records, for each parameter that a step sets, why it has no
// effect. The reason is nil once it has had one at some point of the sweep.
type effects map[string]error

// apply takes from a task the parameters that its method does not use, so
// that in a sweep over methods a shared one applies where it can.
func (e effects) apply(t *Task, set settings) {
	dropped := option.DropUnused(t.args)
	for i, p := range t.Params {
		field, _ := t.Kind.Field(p.Key)
		switch _, seen := e[p.Key]; {
		case dropped[p.Key] != nil:
			if t.Params[i].Values = field.Get(t.args); !seen {
				e[p.Key] = set[p.Key].At.Errorf("%w", dropped[p.Key])
			}
		case field.IsSet(t.args):
			e[p.Key] = nil
		}
	}
}

// check refuses a parameter that has no effect anywhere in the step.
func (e effects) check() error {
	for _, key := range slices.Sorted(maps.Keys(e)) {
		if e[key] != nil {
			return e[key]
		}
	}
	return nil
}
