package experiments

import (
	"context"
	"slices"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/record"
	"github.com/termhood/termhood/experiments/internal/report"
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/usercode"
	"github.com/termhood/termhood/lib/tabular"
)

// A Plan is a spec that has been checked, with the tasks that a run of it needs.
type Plan struct {
	spec    *spec.Spec
	opts    Options
	graph   *graph.Graph
	outputs []*results.Output // all of the spec's
	goals   []runner.Goal     // each after those that it needs
}

func newPlan(ctx context.Context, s *spec.Spec, opts Options) (*Plan, error) {
	if err := admitCode(s, opts); err != nil {
		return nil, err
	}
	g, err := graph.Build(ctx, s)
	if err != nil {
		return nil, err
	}
	p := &Plan{spec: s, opts: opts, graph: g}
	if p.outputs, err = results.Plan(s, g); err != nil {
		return nil, err
	}
	var ids []string
	var wanted []*graph.Task
	read := map[*graph.Task]bool{}
	for _, o := range p.outputs {
		if err := report.Check(o); err != nil {
			return nil, err
		}
		for _, task := range o.Tasks() {
			read[task] = true
		}
		if ids = append(ids, o.ID.Value); p.asks(o) {
			wanted = append(wanted, o.Tasks()...)
		}
	}
	for _, id := range opts.Only {
		if !slices.Contains(ids, id) {
			return nil, fault.Inputf("%s has no table or figure %q; %s", s.Name, id, fault.Suggest(id, ids))
		}
	}
	if len(opts.Only) == 0 {
		wanted = g.Tasks
	}
	for _, task := range graph.Closure(wanted) {
		p.goals = append(p.goals, runner.Goal{Task: task, Read: read[task]})
	}
	return p, nil
}

// asks reports whether the output was asked for.
func (p *Plan) asks(o *results.Output) bool {
	return len(p.opts.Only) == 0 || slices.Contains(p.opts.Only, o.ID.Value)
}

// tasks returns the tasks of the goals.
func (p *Plan) tasks() []*graph.Task {
	tasks := make([]*graph.Task, len(p.goals))
	for i, goal := range p.goals {
		tasks[i] = goal.Task
	}
	return tasks
}

// code returns the hash of the code that the spec's steps reach.
func (p *Plan) code() string {
	var codes []string
	for _, step := range p.graph.Steps {
		codes = append(codes, step.Kind.RecordsCode())
	}
	if len(p.spec.Code) > 0 {
		codes = append(codes, usercode.Recipe().String())
	}
	slices.Sort(codes)
	return store.NewRecipe(slices.Compact(codes)...).String()
}

// Stale lists the tasks that a run would compute, under the columns task and
// why. The reasons come from the last run in the options' Out folder.
func (p *Plan) Stale(ctx context.Context) (*tabular.Table, error) {
	s, err := store.From(ctx)
	if err != nil {
		return nil, err
	}
	last := map[string]record.Task{}
	if run, err := record.Read(p.folder()); err == nil {
		for _, task := range run.Tasks {
			last[task.Name] = task
		}
	}
	stale := map[*graph.Task]bool{}
	for _, goal := range p.goals {
		_, stored := goal.Stored(s)
		stale[goal.Task] = !stored
	}
	t := tabular.New("task", "why")
	for _, step := range p.graph.Steps {
		for _, run := range step.Runs {
			if stale[run.Task] {
				task := record.NewTask(step, run)
				t.Add(tabular.Text(task.Name), tabular.Text(task.WhyStale(last[task.Name])))
				stale[run.Task] = false
			}
		}
	}
	return t, nil
}

// Len returns the number of tasks.
func (p *Plan) Len() int { return len(p.goals) }

// Name returns the spec's name, which is that of its output folder.
func (p *Plan) Name() string { return p.spec.Name }
