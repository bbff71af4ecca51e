package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/experiments/specs"
)

const module = "../../.."

func TestGeneratedFilesAreCurrent(t *testing.T) {
	describeSpecs(module)
	for name, generate := range generated {
		want, err := generate()
		if got, _ := os.ReadFile(filepath.Join(module, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate ./experiments (error: %v)", name, err)
		}
	}
}

func TestEveryStepIsExplainedAndCanBeWritten(t *testing.T) {
	for _, name := range steps.Kinds.Names() {
		kind, taken := steps.Kinds.Get(name), map[string]bool{"use": true, "sweep": true}
		if kind.Doc() == "" || len(kind.Columns) == 0 && name != steps.CommandName {
			t.Errorf("%s lacks a comment or columns", name)
		}
		for _, f := range kind.Fields {
			if meaning(f) == "" || taken[f.Key] || f.IsInput() && len(steps.Makers(f)) == 0 {
				t.Errorf("%s.%s lacks a comment, has a key that is taken, or takes what no step gives", name, f.Key)
			}
			taken[f.Key] = true
		}
	}
}

func TestSchemaAcceptsTheBuiltInSpecsAndRefusesSlips(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(filepath.Join(module, "experiments/specs/spec.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		data, err := yaml.YAMLToJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return compiled.Validate(value)
	}
	for _, name := range specs.Names() {
		if text, _ := specs.Text(name); validate(text) != nil {
			t.Errorf("%s: %v", name, validate(text))
		}
	}
	for _, slip := range []string{
		"steps: {vectors: {dimm: 5}}", "steps: {v: {use: vectors, dim: 0}}", "steps: {v: {use: vectors, arch: glove}}",
		"tables: {t: {cells: [{form: v}]}}", "figures: {f: {kind: pie}}", "tabels: {}",
	} {
		if validate("version: 1\n"+slip) == nil {
			t.Errorf("the schema accepts %s", slip)
		}
	}
}
