package experiments

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/report"
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/tabular"
	"github.com/termhood/termhood/plotting"
)

// Results holds what a run of a spec found. It shows itself in a notebook.
type Results struct {
	plan   *Plan
	done   runner.Results
	report *report.Report
	only   []string // the ids of the outputs made, if not all
}

// results fills in the outputs from the tasks' outcomes.
func (p *Plan) results(ctx context.Context, done runner.Results) (*Results, error) {
	if err := done.Err(p.tasks()); err != nil {
		return nil, fmt.Errorf("%s: %w", p.spec.Name, err)
	}
	outputs, outcomes, err := p.ready(ctx, done)
	if err != nil {
		return nil, err
	}
	r := &Results{plan: p, done: done, report: &report.Report{Spec: p.spec, Sources: p.graph.Sources, Code: p.code()}}
	for _, o := range outputs {
		grid, err := o.Grid(func(t *graph.Task) *tabular.Table { return outcomes[t].Records })
		if err != nil {
			return nil, err
		}
		files, err := o.Files(func(t *graph.Task) []steps.File { return outcomes[t].Files })
		if err != nil {
			return nil, err
		}
		if r.report.Files = append(r.report.Files, files...); grid != nil {
			r.report.Grids = append(r.report.Grids, grid)
		}
		if len(outputs) < len(p.outputs) {
			r.only = append(r.only, o.ID.Value)
		}
	}
	for _, doubt := range results.Doubts(p.spec, r.report.Grids) {
		progress.Warn(ctx, doubt.Error())
	}
	r.report.Claims = results.Claims(p.spec, r.report.Grids)
	return r, nil
}

func (r *Results) grid(id string) (*results.Grid, error) {
	var ids []string
	for _, g := range r.report.Grids {
		if ids = append(ids, g.ID.Value); g.ID.Value == id {
			return g, nil
		}
	}
	return nil, fault.Inputf("no table or figure %q; %s", id, fault.Suggest(id, ids))
}

// Table returns a table, or a figure's numbers, at full precision. The first column
// is "row". A column X may be followed by X.sd, X.low, X.high and X.published.
func (r *Results) Table(id string) (*tabular.Table, error) {
	g, err := r.grid(id)
	if err != nil {
		return nil, err
	}
	return report.Data(g), nil
}

// Shown returns a table as its Markdown and LaTeX files show it: under its labels, rounded, and with its bold and its marks.
func (r *Results) Shown(id string) (*tabular.Table, error) {
	g, err := r.grid(id)
	if err != nil {
		return nil, err
	}
	return report.Shown(g), nil
}

// Figure returns a figure, which the caller may restyle and save.
func (r *Results) Figure(id string) (*plotting.Figure, error) {
	g, err := r.grid(id)
	if err != nil {
		return nil, err
	}
	if !g.IsFigure() {
		return nil, fault.Inputf("%s is a table, not a figure", id)
	}
	return report.Figure(g)
}

// Value returns the number in one cell of a table or figure.
func (r *Results) Value(id, row, column string) (float64, error) {
	g, err := r.grid(id)
	if err != nil {
		return 0, err
	}
	if c := g.Cell(row, column); c != nil {
		if x, ok := c.Value.Float(); ok {
			return x, nil
		}
	}
	return 0, fault.Inputf("%s has no number in row %q and column %q", id, row, column)
}

// Cells returns every cell and point with its verdict, as results.csv does.
func (r *Results) Cells() *tabular.Table { return r.report.Cells() }

// Claims returns the spec's claims, under the columns claim, status, text and evidence.
func (r *Results) Claims() *tabular.Table {
	t := tabular.New("claim", "status", "text", "evidence")
	for _, c := range r.report.Claims {
		var evidence []string
		for _, sentence := range c.Evidence {
			evidence = append(evidence, sentence.String())
		}
		t.Add(tabular.Text(c.ID), tabular.Text(string(c.Status)), tabular.Text(c.Text), tabular.Text(strings.Join(evidence, " ")))
	}
	return t
}

// Model returns what a step computed, such as word vectors or a trained model.
// If the step is swept, where picks one task, with each as AXIS=LABEL:
//
//	vectors, err := experiments.Model[*pipeline.Vectors](ctx, results, "sweep", "arch=cbow", "dim=100")
func Model[T any](ctx context.Context, r *Results, step string, where ...string) (model T, err error) {
	at := spec.Position{File: r.plan.spec.Name}
	s, err := r.plan.graph.Step(spec.Text{Value: step, At: at})
	if err != nil {
		return model, err
	}
	var selection spec.Named[[]spec.Text]
	for _, w := range where {
		axis, label, _ := strings.Cut(w, "=")
		selection = append(selection, spec.Entry[[]spec.Text]{Key: spec.Text{Value: axis, At: at}, Value: []spec.Text{{Value: label, At: at}}})
	}
	runs, err := s.Select(selection)
	if err != nil {
		return model, err
	}
	if len(runs) > 1 {
		return model, at.Errorf("step %s has %d such tasks; pick one, as in %q", step, len(runs), strings.Split(runs[0].Point.String(), ","))
	}
	value, err := runner.Value(ctx, runs[0].Task)
	model, ok := value.(T)
	if err == nil && !ok {
		model, ok = s.Kind.AsInput(value).(T)
	}
	if err == nil && !ok {
		err = at.Errorf("step %s gives a %s, not a %T", step, s.Kind.Result, model)
	}
	return model, err
}

// Computed returns the number of tasks that the run did not find in the store.
func (r *Results) Computed() int {
	n := 0
	for _, goal := range r.plan.goals {
		if r.done[goal.Task.Key].Computed {
			n++
		}
	}
	return n
}

// Plan returns the plan that was run.
func (r *Results) Plan() *Plan { return r.plan }

// String lists the tables and figures, counts the verdicts and claims, and names the claims that fail.
func (r *Results) String() string {
	var tables, figures []string
	for _, g := range r.report.Grids {
		if g.IsFigure() {
			figures = append(figures, g.ID.Value)
		} else {
			tables = append(tables, g.ID.Value)
		}
	}
	lines := []string{cmp.Or(r.plan.spec.Title, r.plan.spec.Name)}
	add := func(name string, items []string) {
		if len(items) > 0 {
			lines = append(lines, fmt.Sprintf("  %-10s %s", name, strings.Join(items, ", ")))
		}
	}
	add("tables", tables)
	add("figures", figures)
	add("published", counted(r.report.Verdicts()))
	add("claims", counted(r.report.Statuses()))
	var failing []string
	for _, c := range r.report.Claims {
		if c.Status == results.Fails {
			failing = append(failing, c.ID)
		}
	}
	add("not held", failing)
	return strings.Join(lines, "\n")
}

func counted(counts []report.Count) []string {
	var items []string
	for _, c := range counts {
		items = append(items, fmt.Sprintf("%s: %d", c.Name, c.N))
	}
	return items
}
