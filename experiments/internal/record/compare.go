package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/option"
)

// keysOf lists the keys of two maps, each once, in order.
func keysOf[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func spelt(values []string) string {
	if len(values) == 0 {
		return "unset"
	}
	return strings.Join(values, ",")
}

// WhyStale says what has changed in a task since it was last, under the same name.
func (t Task) WhyStale(last Task) string {
	if last.Name == "" {
		return "not in the store"
	}
	var reasons []string
	if t.Code != last.Code {
		reasons = append(reasons, "its code changed")
	}
	for _, key := range keysOf(t.Params, last.Params) {
		switch was, is := spelt(last.Params[key]), spelt(t.Params[key]); {
		case was != is:
			reasons = append(reasons, fmt.Sprintf("%s changed from %s to %s", key, was, is))
		case !slices.Equal(t.Data[key], last.Data[key]):
			reasons = append(reasons, "the content of "+is+" changed")
		}
	}
	for _, key := range keysOf(t.Inputs, last.Inputs) {
		if !slices.Equal(t.Inputs[key], last.Inputs[key]) {
			reasons = append(reasons, "its input "+key+" changed")
		}
	}
	if reasons == nil {
		return "unchanged, but the store lacks what is read of it"
	}
	return strings.Join(reasons, "; ")
}

// A Change is one thing that differs between two runs. A run that lacks it has "".
type Change struct{ Kind, Name, First, Second string }

// Changes lists the differences in two runs' params, steps and inputs.
func Changes(first, second *Run) []Change {
	// A parameter that an earlier release lacks is no change while it has its default.
	settings := slices.DeleteFunc(Differing("step", first.settings(), second.settings()), func(c Change) bool {
		return first.Code != second.Code && (c.First == "" && second.isDefault(c.Name, c.Second) || c.Second == "" && first.isDefault(c.Name, c.First))
	})
	return slices.Concat(Differing("param", first.Params, second.Params), settings, Differing("input", first.digests(), second.digests()))
}

// isDefault reports whether a value is the default of a STEP.PARAMETER.
func (r *Run) isDefault(name, value string) bool {
	step, key, _ := strings.Cut(name, ".")
	i := slices.IndexFunc(r.Tasks, func(t Task) bool { return t.Step == step })
	if i < 0 {
		return false
	}
	kind, err := steps.Kinds.Find(r.Tasks[i].Kind)
	return err == nil && slices.ContainsFunc(kind.Fields, func(f option.Field) bool { return f.Key == key && value == cmp.Or(f.Default, "false") })
}

// Differing lists the names whose values differ, in order.
func Differing(kind string, first, second map[string]string) []Change {
	var changes []Change
	for _, name := range keysOf(first, second) {
		if first[name] != second[name] {
			changes = append(changes, Change{kind, name, first[name], second[name]})
		}
	}
	return changes
}

// settings gives the values that each STEP.PARAMETER takes over its sweep.
func (r *Run) settings() map[string]string {
	values, seen := map[string][]string{}, map[[2]string]bool{}
	for _, t := range r.Tasks {
		for key, list := range t.Params {
			if name, value := t.Step+"."+key, spelt(list); !seen[[2]string{name, value}] {
				values[name], seen[[2]string{name, value}] = append(values[name], value), true
			}
		}
	}
	settings := map[string]string{}
	for name, list := range values {
		settings[name] = strings.Join(list, " ")
	}
	return settings
}

func (r *Run) digests() map[string]string {
	digests := map[string]string{}
	for _, input := range r.Inputs {
		digests[input.Name] = input.Digest
	}
	return digests
}
