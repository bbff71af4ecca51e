package runner

import (
	"cmp"
	"slices"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/store"
)

// A job is a task that has to be called: because its goal is not met, or
// because such a task needs its value, which then mostly comes from the store.
type job struct {
	Goal
	stale bool
	needs []*job
	users []*job

	chain   float64 // estimated seconds, with the longest chain of jobs before it
	rank    int     // of those that are ready, the lowest starts first; 0 until ranked
	waiting int     // needs not yet done
	unread  int     // users not yet done
	value   steps.Value
}

// weight is the job's share of the progress bar, in estimated tenths of a second.
func (j *job) weight() int64 {
	if !j.stale {
		return 1
	}
	return 1 + int64(10*j.Task.Cost.Seconds)
}

// jobs holds jobs by their task's key, so that specs run together share them.
type jobs struct {
	all   []*job
	byKey map[store.Recipe]*job
}

func (js *jobs) get(task *graph.Task) *job {
	if j := js.byKey[task.Key]; j != nil {
		return j
	}
	j := &job{Goal: Goal{Task: task}}
	for _, t := range task.Needs() {
		need := js.get(t)
		j.needs, need.users = append(j.needs, need), append(need.users, j)
		j.chain = max(j.chain, need.chain)
		need.unread++
	}
	j.chain, j.waiting = j.chain+task.Cost.Seconds, len(j.needs)
	js.all, js.byKey[task.Key] = append(js.all, j), j
	return j
}

// rank puts the longest chains first, and each job straight after what it needs,
// so that a large value is used and dropped before the next is made.
func (js *jobs) rank() {
	next := 0
	var visit func([]*job)
	visit = func(list []*job) {
		longest := func(a, b *job) int { return cmp.Compare(b.chain, a.chain) }
		for _, j := range slices.SortedStableFunc(slices.Values(list), longest) {
			if j.rank == 0 {
				visit(j.needs)
				next++
				j.rank = next
			}
		}
	}
	visit(js.all)
}

// A queue is a heap of the jobs that are ready.
type queue []*job

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].rank < q[j].rank }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(j any)        { *q = append(*q, j.(*job)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
