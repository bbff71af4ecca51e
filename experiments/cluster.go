package experiments

import (
	"context"
	"fmt"
	"math"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/dataset"
)

// A Task is one step at one point of its sweep, as a scheduler sees it.
type Task struct {
	// Key hashes all that determines the task's result and what is kept of it.
	Key  string `json:"key"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Needs holds the keys of the tasks that must be done first.
	Needs   []string `json:"needs"`
	Threads int      `json:"threads"`
	// Megabytes and Seconds are rough estimates, for the papers' corpora.
	Megabytes int `json:"memory_mb"`
	Seconds   int `json:"seconds"`
}

// Tasks lists the plan's tasks, each after those that it needs.
func (p *Plan) Tasks() []Task {
	tasks, keys, megabytes := make([]Task, len(p.goals)), map[*graph.Task]string{}, map[*graph.Task]int{}
	for i, goal := range p.goals {
		t := goal.Task
		// A task that runs by itself first loads its inputs, in its own process.
		keys[t], megabytes[t] = goal.Key().String(), t.Cost.Megabytes
		needs := []string{}
		for _, need := range t.Needs() {
			needs, megabytes[t] = append(needs, keys[need]), max(megabytes[t], t.Cost.Megabytes+need.Cost.Megabytes)
		}
		tasks[i] = Task{keys[t], t.Name, t.Kind.Name, needs, 1, megabytes[t], int(math.Ceil(t.Cost.Seconds))}
	}
	return tasks
}

// Fetch downloads the datasets that the spec names, for machines that cannot.
func (p *Plan) Fetch(ctx context.Context) error {
	for _, source := range p.graph.Sources {
		if err := dataset.Fetch(ctx, source.Name); err != nil {
			return err
		}
	}
	return nil
}

// CheckOutput refuses a file to write that the spec reads, or would read next time.
func (p *Plan) CheckOutput(ctx context.Context, path string) error {
	return outfile.Call{Inputs: p.inputPaths()}.Check(ctx, path)
}

// RunTask runs the task with a key from [Plan.Tasks], unless the store has it
// already. It fails if the store lacks one of the tasks that this one needs.
func (p *Plan) RunTask(ctx context.Context, key string) error {
	s, err := store.From(ctx)
	if err != nil {
		return err
	}
	for _, goal := range p.goals {
		if goal.Key().String() != key {
			continue
		}
		if _, stored := goal.Stored(s); stored {
			return nil
		}
		for _, need := range goal.Task.Needs() {
			if _, stored := (runner.Goal{Task: need}).Stored(s); !stored {
				return fmt.Errorf("%s needs %s, which is missing from the store in %s: run that task first, and after cleaning the store remove the receipts too",
					goal.Task.Name, need.Name, s.Dir())
			}
		}
		done, err := runner.Run(ctx, goal.Task.Name, []runner.Goal{goal}, runner.Limits{Jobs: 1})
		if err != nil {
			return err
		}
		return done.Err([]*graph.Task{goal.Task})
	}
	return fault.Inputf("%s has no task %s: the plan was made by other code, or from another spec or other data, so make it again", p.spec.Name, key)
}
