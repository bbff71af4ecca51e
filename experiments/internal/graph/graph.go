// Package graph turns a spec's steps and sweeps into tasks, each under a key
// that hashes all that determines its result. It runs none of them.
package graph

import (
	"reflect"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/store"
)

const maxTasks = 200_000

// A Graph is all that a spec computes.
type Graph struct {
	Steps   []*Step  // each after its inputs
	Tasks   []*Task  // each once, after its inputs
	Sources []Source // in the order of first use
	Paths   []string // of the sources, as they are opened

	byID map[string]*Step
}

// A Step is a step of the spec, with its sweep expanded.
type Step struct {
	ID   string
	Kind *steps.Kind
	Runs []Run
	Axes []string // of any of its runs
}

// A Run is a step at one point of its sweep. Equal runs share their task.
type Run struct {
	Point Point
	Task  *Task
}

// A Task is one call of a step's function.
type Task struct {
	Key    store.Recipe
	Name   string // of the first run that needs it
	Kind   *steps.Kind
	Params []Param
	Inputs []Input
	Cost   steps.Cost

	args reflect.Value // without the inputs
}

// A Param is a parameter with its resolved values.
type Param struct {
	Key     string
	Values  []string
	Digests []string // of the values' content, if they name data
}

// An Input is a field that takes the results of tasks.
type Input struct {
	Field option.Field
	Tasks []*Task
	// names say which system each task is, for a step that sets several side by side.
	names []string
}

// A Source is a dataset or file that tasks read.
type Source struct {
	Name   string `json:"name"` // as the spec writes it
	Digest string `json:"digest"`
}

// Needs lists the tasks whose results the task takes, each once.
func (t *Task) Needs() []*Task {
	var needs []*Task
	seen := map[*Task]bool{}
	for _, input := range t.Inputs {
		for _, task := range input.Tasks {
			if !seen[task] {
				needs, seen[task] = append(needs, task), true
			}
		}
	}
	return needs
}

// Args returns the task's arguments, given the results of the tasks that it needs.
func (t *Task) Args(result func(*Task) steps.Value) reflect.Value {
	args := reflect.New(t.args.Type()).Elem()
	args.Set(t.args)
	for _, input := range t.Inputs {
		if input.Field.Names != "" {
			args.FieldByName(input.Field.Names).Set(reflect.ValueOf(input.names))
		}
		field := args.FieldByIndex(input.Field.Index)
		for _, task := range input.Tasks {
			if value := reflect.ValueOf(task.Kind.AsInput(result(task))); input.Field.IsList() {
				field.Set(reflect.Append(field, value))
			} else {
				field.Set(value)
			}
		}
	}
	return args
}

// Step returns the step that a spec names.
func (g *Graph) Step(id spec.Text) (*Step, error) {
	if step := g.byID[id.Value]; step != nil {
		return step, nil
	}
	ids := make([]string, len(g.Steps))
	for i, step := range g.Steps {
		ids[i] = step.ID
	}
	return nil, id.At.Errorf("no step %q; %s", id.Value, fault.Suggest(id.Value, ids))
}

// Name names one of the step's runs, as in "vectors[arch=cbow,dim=50]".
func (s *Step) Name(p Point) string {
	if len(p) == 0 {
		return s.ID
	}
	return s.ID + "[" + p.String() + "]"
}

// Select returns the runs that have the given labels. A run that lacks an axis passes it.
func (s *Step) Select(where spec.Named[[]spec.Text]) ([]Run, error) {
	runs := s.Runs
	for _, w := range where {
		axis := w.Key.Value
		if err := s.CheckAxis(w.Key); err != nil {
			return nil, err
		}
		found := map[string]bool{}
		for _, label := range w.Value {
			found[label.Label()] = false
		}
		var kept []Run
		for _, run := range runs {
			c, has := run.Point.Get(axis)
			if _, wanted := found[c.Label]; has && wanted {
				found[c.Label] = true
			} else if has {
				continue
			}
			kept = append(kept, run)
		}
		for _, label := range w.Value {
			if !found[label.Label()] {
				return nil, label.At.Errorf("step %s has no task with %s=%s; it has %s", s.ID, axis, label.Value, labels(runs, axis))
			}
		}
		runs = kept
	}
	return runs, nil
}

// CheckAxis reports a name that is not one of the step's axes.
func (s *Step) CheckAxis(name spec.Text) error {
	if !slices.Contains(s.Axes, name.Value) {
		return name.At.Errorf("step %s has no axis %q; %s", s.ID, name.Value, fault.Suggest(name.Value, s.Axes))
	}
	return nil
}

// labels lists the first labels of an axis, for a message.
func labels(runs []Run, axis string) string {
	const most = 12
	var all []string
	for _, run := range runs {
		if c, ok := run.Point.Get(axis); ok && !slices.Contains(all, c.Label) {
			if len(all) == most {
				return strings.Join(all, ", ") + " and more"
			}
			all = append(all, c.Label)
		}
	}
	return strings.Join(all, ", ")
}

// Closure returns the tasks with all that they need, each after its inputs.
func Closure(tasks []*Task) []*Task {
	var all []*Task
	seen := map[*Task]bool{}
	var visit func(*Task)
	visit = func(t *Task) {
		if !seen[t] {
			seen[t] = true
			for _, need := range t.Needs() {
				visit(need)
			}
			all = append(all, t)
		}
	}
	for _, t := range tasks {
		visit(t)
	}
	return all
}
