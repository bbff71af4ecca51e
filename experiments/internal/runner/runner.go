// Package runner runs the tasks of a graph that the store lacks, several at once.
package runner

import (
	"container/heap"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/store"
)

// grace is how long an interrupted run waits for its tasks to stop.
const grace = 500 * time.Millisecond

// Limits bounds the tasks that run at once.
type Limits struct {
	Jobs int
	// Megabytes is a budget for the sum of their estimates, or 0 for none.
	// A task that exceeds it by itself runs alone.
	Megabytes int
}

// A Result says how a task ended.
type Result struct {
	Outcome
	Computed bool // rather than found in the store
	Seconds  float64
	Err      error
}

// Results holds the result of each task, by key. A task whose input failed has none.
type Results map[store.Recipe]Result

// Run meets the goals, as many as it can: a task that fails stops only those
// that need it, and its error is in its result. Each is kept as it finishes.
func Run(ctx context.Context, label string, goals []Goal, limits Limits) (Results, error) {
	s, err := newScheduler(ctx, limits)
	if err != nil {
		return nil, err
	}
	for _, goal := range goals {
		outcome, stored := goal.Stored(s.store)
		if !stored {
			j := s.get(goal.Task)
			j.stale, j.Read = true, j.Read || goal.Read
		} else if _, seen := s.results[goal.Task.Key]; goal.Read || !seen {
			s.results[goal.Task.Key] = Result{Outcome: outcome}
		}
	}
	for _, j := range s.all {
		if j.stale {
			delete(s.results, j.Task.Key)
		}
	}
	return s.results, s.run(ctx, label)
}

// Value returns the value of a task, from the store as far as that holds it.
func Value(ctx context.Context, task *graph.Task) (steps.Value, error) {
	s, err := newScheduler(ctx, Limits{Jobs: 1})
	if err != nil {
		return nil, err
	}
	j := s.get(task)
	j.unread++
	if err := s.run(ctx, task.Name); err != nil {
		return nil, err
	}
	return j.value, s.results.Err([]*graph.Task{task})
}

// Err describes the failures among tasks and what they need, or is nil.
func (r Results) Err(tasks []*graph.Task) error {
	var first error
	failed, skipped := 0, 0
	for _, task := range graph.Closure(tasks) {
		switch result, ok := r[task.Key]; {
		case !ok:
			skipped++
		case result.Err != nil:
			if failed++; first == nil {
				first = fmt.Errorf("%s: %w", task.Name, option.ErrorAsKeys(result.Err))
			}
		}
	}
	if first == nil || failed+skipped == 1 {
		return first
	}
	return fmt.Errorf("%w\ntasks failed: %d; left waiting for them: %d; the others are done and kept", first, failed, skipped)
}

type scheduler struct {
	jobs
	limits  Limits
	store   *store.Store
	results Results

	ready              queue
	running, megabytes int
}

type finished struct {
	job    *job
	value  steps.Value
	result Result
}

func newScheduler(ctx context.Context, limits Limits) (*scheduler, error) {
	s, err := store.From(ctx)
	return &scheduler{jobs: jobs{byKey: map[store.Recipe]*job{}}, limits: limits, store: s, results: Results{}}, err
}

func (s *scheduler) run(ctx context.Context, label string) error {
	if len(s.all) == 0 {
		return nil
	}
	s.rank()
	var work int64
	for _, j := range s.all {
		if work += j.weight(); j.waiting == 0 {
			heap.Push(&s.ready, j)
		}
	}
	bar := progress.Start(ctx, label, work)
	defer bar.Done()
	ctx = progress.With(ctx, &onceWarner{outer: ctx})
	done := make(chan finished, len(s.all))
	for ctx.Err() == nil {
		for s.canStart() {
			s.start(ctx, heap.Pop(&s.ready).(*job), done)
		}
		if s.running == 0 {
			return nil
		}
		select {
		case f := <-done:
			s.finish(f)
			bar.Add(f.job.weight())
		case <-ctx.Done():
		}
	}
	for deadline := time.After(grace); s.running > 0; s.running-- {
		select {
		case <-done:
		case <-deadline:
			return ctx.Err()
		}
	}
	return ctx.Err()
}

func (s *scheduler) canStart() bool {
	if len(s.ready) == 0 || s.running >= s.limits.Jobs {
		return false
	}
	return s.running == 0 || s.limits.Megabytes == 0 || s.megabytes+s.ready[0].Task.Cost.Megabytes <= s.limits.Megabytes
}

func (s *scheduler) start(ctx context.Context, j *job, done chan<- finished) {
	s.running++
	s.megabytes += j.Task.Cost.Megabytes
	args := j.Task.Args(func(t *graph.Task) steps.Value { return s.byKey[t.Key].value })
	go func() {
		f, began := finished{job: j, result: Result{Computed: j.stale}}, time.Now()
		f.result.Err = fault.Guard(func() (err error) {
			if f.value, err = j.Task.Kind.Call(steps.WithTask(ctx, j.Task.Key), args); err == nil && j.stale {
				f.result.Outcome, err = j.keep(s.store, f.value)
			}
			return err
		})()
		f.result.Seconds = time.Since(began).Seconds()
		done <- f
	}()
}

func (s *scheduler) finish(f finished) {
	j := f.job
	s.running--
	s.megabytes -= j.Task.Cost.Megabytes
	if _, known := s.results[j.Task.Key]; !known || f.result.Err != nil {
		s.results[j.Task.Key] = f.result
	}
	for _, need := range j.needs {
		if need.unread--; need.unread == 0 {
			need.value = nil
		}
	}
	if f.result.Err != nil {
		return
	}
	if j.unread > 0 {
		j.value = f.value
	}
	for _, user := range j.users {
		if user.waiting--; user.waiting == 0 {
			heap.Push(&s.ready, user)
		}
	}
}

// A onceWarner passes progress on, and each warning once, though a whole sweep repeats it.
type onceWarner struct {
	outer context.Context
	said  sync.Map
}

func (w *onceWarner) Start(label string, total int64) progress.Bar {
	return progress.Start(w.outer, label, total)
}

func (w *onceWarner) Warn(message string) {
	if _, said := w.said.LoadOrStore(message, true); !said {
		progress.Warn(w.outer, option.AsKeys(message))
	}
}
