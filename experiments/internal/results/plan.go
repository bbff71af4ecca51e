// Package results puts the records of a spec's tasks into its tables and
// figures, sets them beside the published values, and checks its claims.
package results

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// An Output is a table, a figure or a folder of files, checked against the
// graph and waiting for its tasks.
type Output struct {
	ID spec.Text

	layout       spec.Figure
	cells, rules []*source
	files        *source
	panels       []*Output
}

// Plan checks all that a spec makes of its steps, before any of them runs.
func Plan(s *spec.Spec, g *graph.Graph) ([]*Output, error) {
	var outputs []*Output
	for _, e := range s.Grids() {
		cells, err := sources(s, g, e.Value.Cells)
		if err != nil {
			return nil, err
		}
		rules, err := sources(s, g, e.Value.Rules)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, &Output{ID: e.Key, layout: e.Value, cells: cells, rules: rules})
	}
	for _, o := range outputs {
		for _, id := range o.layout.Panels.Keys() {
			o.panels = append(o.panels, outputs[slices.Index(s.Grids().Keys(), id)])
		}
	}
	for _, e := range s.Files {
		step, err := g.Step(e.Value.From)
		if err != nil {
			return nil, err
		}
		if step.Kind.Result != reflect.TypeFor[*steps.Files]() {
			return nil, e.Value.From.At.Errorf("step %s makes no files", step.ID)
		}
		runs, err := step.Select(e.Value.Where)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, &Output{ID: e.Key, files: &source{runs: runs, settled: graph.Fixed(e.Value.Where)}})
	}
	return outputs, nil
}

// Tasks lists the tasks whose records the output reads.
func (o *Output) Tasks() []*graph.Task {
	all := slices.Concat(o.cells, o.rules)
	if o.files != nil {
		all = append(all, o.files)
	}
	var tasks []*graph.Task
	for _, panel := range o.panels {
		tasks = append(tasks, panel.Tasks()...)
	}
	for _, src := range all {
		for _, run := range src.runs {
			tasks = append(tasks, run.Task)
		}
	}
	return tasks
}

// A source is one item of a table's cells, with the runs that it selects.
type source struct {
	spec.Cells
	step    *graph.Step
	params  spec.Named[*spec.Node]
	runs    []graph.Run
	columns []string                // of the records; nil until they exist, if a command writes them
	filters spec.Named[[]spec.Text] // the part of where that looks at columns
	settled []string                // the axes and columns that cannot tell cells apart, or that already do
}

func sources(s *spec.Spec, g *graph.Graph, items []spec.Cells) ([]*source, error) {
	var all []*source
	for _, item := range items {
		step, err := g.Step(item.From)
		if err != nil {
			return nil, err
		}
		src := &source{Cells: item, step: step, params: s.Params, columns: step.Kind.Columns}
		src.settled = slices.Concat(graph.Fixed(item.Where), item.Row.Names(), item.Column.Names())
		for _, name := range item.Over {
			src.settled = append(src.settled, name.Value)
		}
		var onAxes spec.Named[[]spec.Text]
		for _, w := range item.Where {
			if slices.Contains(step.Axes, w.Key.Value) {
				onAxes = append(onAxes, w)
			} else {
				src.filters = append(src.filters, w)
			}
		}
		if src.runs, err = step.Select(onAxes); err != nil {
			return nil, err
		}
		src.runs = slices.DeleteFunc(slices.Clone(src.runs), func(run graph.Run) bool {
			return slices.ContainsFunc(item.Except, record{point: run.Point, table: tabular.New()}.has)
		})
		if err := cmp.Or(src.checkNames(), src.checkApart()); err != nil {
			return nil, err
		}
		all = append(all, src)
	}
	return all, nil
}

// facets names the columns that say more of a value, and are not values themselves.
func (src *source) facets() []spec.Text {
	return []spec.Text{src.Low, src.High, src.Mark, src.P, src.X}
}

func (src *source) checkNames() error {
	columns := src.columns
	if columns == nil {
		return nil
	}
	either := slices.Concat(src.step.Axes, columns)
	var err error
	check := func(name spec.Text, what string, known []string) {
		if err == nil && name.Value != "" && !slices.Contains(known, name.Value) {
			err = name.At.Errorf("step %s has no %s %q; %s", src.step.ID, what, name.Value, fault.Suggest(name.Value, known))
		}
	}
	for _, name := range append(src.facets(), src.Value...) {
		check(name, "column", columns)
	}
	for _, name := range src.Over {
		check(name, "axis or column", either)
	}
	for _, w := range slices.Concat(src.filters, src.Except) {
		check(w.Key, "axis or column", either)
	}
	for _, t := range []spec.Template{src.Row, src.Column, src.Label} {
		for _, name := range t.Names() {
			check(spec.Text{Value: name, At: t.At}, "axis or column", slices.Concat(either, []string{"value"}, src.params.Keys()))
		}
	}
	if err == nil && (src.Low.Value == "") != (src.High.Value == "") {
		return src.From.At.Errorf("low and high go together")
	}
	return err
}

// checkApart finds two tasks bound for one cell, where their axes alone show it.
func (src *source) checkApart() error {
	if src.Row.Value == "" || len(src.filters) > 0 || slices.ContainsFunc(src.settled, src.isColumn) {
		return nil
	}
	seen := map[string]graph.Point{}
	for _, run := range src.runs {
		place := run.Point.Without(run.Point.Without(src.settled).Axes()).String()
		if other, ok := seen[place]; ok {
			loose := run.Point.Without(src.settled).Axes()
			return src.From.At.Errorf("%s and %s fall in one cell: put $%s in row or column, or %s in where or over",
				src.step.Name(other), src.step.Name(run.Point), strings.Join(loose, " and $"), strings.Join(loose, " and "))
		}
		seen[place] = run.Point
	}
	return nil
}

// Layout returns what the spec says of a table or figure.
func (o *Output) Layout() spec.Figure { return o.layout }

// KnownColumns lists the keys of the columns that can be told without the records, and that stand for an x.
func (o *Output) KnownColumns() []spec.Text {
	var columns []spec.Text
	for _, src := range o.cells {
		if src.columns == nil || src.X.Value != "" || slices.ContainsFunc(src.Column.Names(), src.isColumn) {
			continue
		}
		value := src.columns[0]
		if len(src.Value) > 0 {
			value = src.Value[0].Value
		}
		for _, run := range src.runs {
			key := src.key(record{point: run.Point, table: tabular.New()}, value, 0, 1)
			columns = append(columns, spec.Text{Value: key.Column, At: src.From.At})
		}
	}
	return columns
}

// isColumn reports whether a name stands for a column of the records, not for an axis.
func (src *source) isColumn(name string) bool {
	return name != "value" && !slices.Contains(src.step.Axes, name) && (src.columns == nil || slices.Contains(src.columns, name))
}
