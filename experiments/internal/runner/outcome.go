package runner

import (
	"bytes"
	"encoding/gob"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/tabular"
)

// A Goal is a task to be done.
type Goal struct {
	Task *graph.Task
	// Read says that something reads the task's records. Without it they are
	// neither computed nor kept: a ranking has a record for every candidate.
	Read bool
}

// An Outcome is what the store keeps of a task for tables and figures to read.
// The costly part of the result itself is kept by the pipeline function.
type Outcome struct {
	Records *tabular.Table
	Files   []steps.File
}

// Key returns the key of the entry that says that the goal is met.
func (g Goal) Key() store.Recipe {
	if g.Read {
		return store.NewRecipe("outcome 1", g.Task.Key.String(), g.Task.Kind.RecordsCode())
	}
	return store.NewRecipe("done", g.Task.Key.String())
}

// Stored returns the goal's outcome, if the store holds it.
func (g Goal) Stored(s *store.Store) (outcome Outcome, ok bool) {
	entry, ok := s.Get(g.Key())
	if ok && g.Read {
		ok = gob.NewDecoder(bytes.NewReader(entry)).Decode(&outcome) == nil
	}
	return outcome, ok
}

// keep records in the store that the goal is met.
func (g Goal) keep(s *store.Store, value steps.Value) (outcome Outcome, err error) {
	if err := s.Put(Goal{Task: g.Task}.Key(), nil); err != nil || !g.Read {
		return outcome, err
	}
	if outcome.Records, err = g.Task.Kind.Records(value); err != nil {
		return outcome, err
	}
	if files, ok := value.(*steps.Files); ok {
		outcome.Files = files.List
	}
	var entry bytes.Buffer
	if err := gob.NewEncoder(&entry).Encode(outcome); err != nil {
		return outcome, err
	}
	return outcome, s.Put(g.Key(), entry.Bytes())
}
