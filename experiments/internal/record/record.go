// Package record keeps a run's folder: it writes the outputs, and run.json,
// from which the run can be recomputed and compared.
package record

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
)

// Version is the version of run.json's format.
const Version = 1

const fileName = "run.json"

// A Run is the content of run.json.
type Run struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Name    string `json:"name"` // of the spec

	Termhood string    `json:"termhood"`
	Code     string    `json:"code"`
	Go       string    `json:"go"`
	Platform string    `json:"platform"`
	Started  time.Time `json:"started"`
	Seconds  float64   `json:"seconds"`
	Jobs     int       `json:"jobs"`
	Folder   string    `json:"folder"` // where it was written

	Spec    spec.Origin       `json:"spec"`
	Params  map[string]string `json:"params"`
	Only    []string          `json:"only,omitempty"` // the ids made, if not all
	Inputs  []graph.Source    `json:"inputs"`
	Outputs map[string]Digest `json:"outputs"`        // by path in the folder
	Left    []string          `json:"left,omitempty"` // an earlier run's outputs that are still there
	Tasks   []Task            `json:"tasks"`

	// LeftDigests holds the digests of the files in Left. The first release did not write it.
	LeftDigests map[string]Digest `json:"left_digests,omitempty"`
}

// A Task is one step at one point of its sweep, with every parameter resolved.
type Task struct {
	Name     string              `json:"name"`
	Step     string              `json:"step"`
	Kind     string              `json:"kind"`
	Key      string              `json:"key"`
	Code     string              `json:"code"`
	Params   map[string][]string `json:"params"`
	Data     map[string][]string `json:"data,omitempty"`   // the digests of the parameters that name data
	Inputs   map[string][]string `json:"inputs,omitempty"` // the keys of the tasks that it takes
	Computed bool                `json:"computed"`         // rather than found in the store
	Seconds  float64             `json:"seconds"`
}

// NewTask describes one run of a step.
func NewTask(step *graph.Step, run graph.Run) Task {
	t := Task{
		Name: step.Name(run.Point), Step: step.ID, Kind: step.Kind.Name, Key: run.Task.Key.String(), Code: step.Kind.Code(),
		Params: map[string][]string{}, Data: map[string][]string{}, Inputs: map[string][]string{},
	}
	for _, p := range run.Task.Params {
		if len(p.Values) > 0 {
			t.Params[p.Key] = p.Values
		}
		if p.Digests != nil {
			t.Data[p.Key] = p.Digests
		}
	}
	for _, input := range run.Task.Inputs {
		for _, task := range input.Tasks {
			t.Inputs[input.Field.Key] = append(t.Inputs[input.Field.Key], task.Key.String())
		}
	}
	return t
}

// A Digest is the SHA-256 of a file, in hexadecimal.
type Digest = outfile.Digest

// Read reads the record in a run's folder.
func Read(dir string) (*Run, error) {
	path := filepath.Join(dir, fileName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Inputf("%s is not the folder of a finished run, such as out/demo: %w", dir, err)
	}
	run := new(Run)
	err = json.Unmarshal(data, run)
	switch {
	case run.Version > Version:
		return nil, fault.Inputf("%s: a newer termhood wrote this record: it has version %d, and this one reads up to %d", path, run.Version, Version)
	case err != nil:
		return nil, fault.Inputf("%s: %w", path, err)
	case run.Version < 1 || len(run.Spec.Documents) == 0:
		return nil, fault.Inputf("%s is not the record of a termhood run", path)
	}
	for _, name := range run.files() {
		if !filepath.IsLocal(name) {
			return nil, fault.Inputf("%s: the output %q is outside the run's folder", path, name)
		}
	}
	return run, nil
}

// files lists what the record knows to be in its folder.
func (r *Run) files() []string { return append(slices.Sorted(maps.Keys(r.Outputs)), r.Left...) }

// Origin returns the run's spec. If the run now lies in dir and the spec's folder
// is gone, the two are taken to have moved together.
func (r *Run) Origin(dir string) spec.Origin {
	moved := func(path string) string {
		relative, err := filepath.Rel(r.Folder, path)
		if _, missing := os.Stat(path); err != nil || missing == nil {
			return path
		}
		return filepath.Join(dir, relative)
	}
	origin := spec.Origin{Documents: slices.Clone(r.Spec.Documents), Settings: r.Spec.Settings, Dir: moved(r.Spec.Dir)}
	for i, doc := range origin.Documents {
		origin.Documents[i].Dir = moved(doc.Dir)
	}
	return origin
}
