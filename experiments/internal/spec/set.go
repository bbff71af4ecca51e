package spec

import (
	"fmt"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// set applies one KEY=VALUE, where KEY is one of the params, or STEP.PARAMETER.
func set(root *Node, setting, dir string) (*Node, error) {
	at := Position{File: "--set " + setting, Dir: dir}
	key, text, ok := strings.Cut(setting, "=")
	if key = strings.TrimSpace(key); !ok || strings.TrimSpace(text) == "" {
		return nil, at.Errorf("write KEY=VALUE")
	}
	value, err := parse(text, at)
	if err != nil {
		return nil, err
	}
	params, steps := section(root, "params"), section(root, "steps")
	if old := params.Get(key); old != nil && old.Shape == List && value.Shape == Scalar && strings.Contains(text, ",") {
		return nil, at.Errorf("write a list in brackets: '%s=[%s]'", key, text)
	}
	id, parameter, dotted := strings.Cut(strings.TrimPrefix(key, "steps."), ".")
	switch step := steps.Get(id); {
	case params.Get(key) != nil:
		return replace(root, value, at, "params", key), nil
	case key == "code" && value.Shape == List && len(value.Items) == 0:
		return replace(root, value, at, "code"), nil
	case id == "params" && params.Get(parameter) != nil:
		return replace(root, value, at, "params", parameter), nil
	case !dotted:
		return nil, at.Errorf("no param %q in %s; %s%s", key, place(root, params), fault.Suggest(key, params.Pairs.Keys()), stepHint(steps, key))
	case step == nil:
		return nil, at.Errorf("no step %q in %s; %s", id, place(root, steps), fault.Suggest(id, steps.Pairs.Keys()))
	case section(step, "sweep").Get(parameter) != nil:
		return replace(root, value, at, "steps", id, "sweep", parameter), nil
	}
	return replace(root, value, at, "steps", id, parameter), nil
}

// place says where a section of the spec starts.
func place(root, n *Node) string {
	if n.At.File == "" {
		n = root
	}
	return fmt.Sprintf("%s:%d", n.At.File, n.At.Line)
}

// stepHint points to the step parameter that a mistaken key may have meant.
func stepHint(steps *Node, key string) string {
	var all []string
	for _, step := range steps.Pairs {
		for _, name := range append(step.Value.Pairs.Keys(), section(step.Value, "sweep").Pairs.Keys()...) {
			if fault.Close(key, name) {
				all = append(all, step.Key.Value+"."+name)
			}
		}
	}
	if len(all) == 0 {
		return " (a step's parameter is set as STEP.NAME)"
	}
	return " (a step's parameter is set as " + all[0] + ")"
}

// replace returns a copy of n with value at the end of a path of keys.
func replace(n, value *Node, at Position, path ...string) *Node {
	if len(path) == 0 {
		return value
	}
	changed, found := &Node{Shape: Mapping, Text: n.Text}, false
	for _, pair := range n.Pairs {
		if pair.Key.Value == path[0] {
			pair.Value, found = replace(pair.Value, value, at, path[1:]...), true
		}
		changed.Pairs = append(changed.Pairs, pair)
	}
	if !found {
		changed.Pairs = append(changed.Pairs, Entry[*Node]{Text{path[0], at}, value})
	}
	return changed
}
