package graph

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
)

var (
	inputName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	placeholder = regexp.MustCompile(`(?:^|=)\{(\w+)\}$`)
)

// command returns the kind of a step that runs a program, and the step with each of its inputs as a key of its own.
func (b *builder) command(id spec.Text, n *spec.Node) (*steps.Kind, *spec.Node, error) {
	run, gives := n.Get("run"), n.Get("gives")
	if run == nil || gives == nil {
		return nil, nil, id.At.Errorf("step %s needs the keys run and gives", id.Value)
	}
	if run.Shape == spec.Scalar && strings.Contains(run.Value, " ") {
		return nil, nil, run.At.Errorf(`no shell reads the command, so write it as a list: [python3, rank.py, "{candidates}", "{out}"]`)
	}
	gives, err := b.expand(gives, nil)
	if err != nil {
		return nil, nil, err
	}

	flat := &spec.Node{Shape: spec.Mapping, Text: n.Text}
	var inputs []string
	for _, pair := range n.Pairs {
		if pair.Key.Value != "with" {
			flat.Pairs = append(flat.Pairs, pair)
			continue
		}
		if err := pair.Value.Want(spec.Mapping, "with"); err != nil {
			return nil, nil, err
		}
		for _, input := range pair.Value.Pairs {
			if !inputName.MatchString(input.Key.Value) || input.Key.Value == "out" {
				return nil, nil, input.Key.At.Errorf("an input's name is made of letters, digits and _, and is not out")
			}
			inputs, input.Key.Value = append(inputs, input.Key.Value), steps.InputKey(input.Key.Value)
			flat.Pairs = append(flat.Pairs, input)
		}
	}

	for _, word := range run.Elements() {
		if word.Shape == spec.Mapping {
			return nil, nil, word.At.Errorf(`put a word with braces in quotes, as in "{out}"`)
		}
		if m := placeholder.FindStringSubmatch(word.Value); m != nil && m[1] != "out" && !slices.Contains(inputs, m[1]) {
			return nil, nil, word.At.Errorf("{%s} is not an input under with; %s", m[1], fault.Suggest(m[1], append(inputs, "out")))
		}
	}
	kind, err := steps.Command(id.Value, run.At.Path("."), gives.Value, inputs)
	if err != nil {
		return nil, nil, gives.At.Errorf("%w", err)
	}
	return kind, flat, nil
}

// namedFiles returns, as a parameter, the files in the spec's folder that a command's words
// name. They enter its key, so that a script that the key code omits is never stale.
func (b *builder) namedFiles(run *spec.Node, words []string) (Param, error) {
	param := Param{Key: "files"}
	for _, word := range words {
		word = word[strings.IndexByte(word, '=')+1:]
		path := run.At.Path(word)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		digest, err := b.digest(spec.Text{Value: word, At: run.At}, path)
		if err != nil {
			return param, err
		}
		param.Values, param.Digests = append(param.Values, word), append(param.Digests, digest)
	}
	return param, nil
}
