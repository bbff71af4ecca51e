package experiments

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/record"
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/dataset"
)

// ready returns the outputs to make, with their tasks' outcomes: those asked for,
// and those of the folder's last run that need no work, so that asking for one
// table does not take the others out of the report.
func (p *Plan) ready(ctx context.Context, done runner.Results) ([]*results.Output, map[*graph.Task]runner.Outcome, error) {
	s, err := store.From(ctx)
	if err != nil {
		return nil, nil, err
	}
	var last *record.Run
	if p.opts.Out != "" && len(p.opts.Only) > 0 {
		last, _ = record.Read(p.folder()) // without one there is nothing to keep
	}
	var outputs []*results.Output
	outcomes := map[*graph.Task]runner.Outcome{}
	for _, o := range p.outputs {
		ready := p.asks(o) || last != nil && (last.Only == nil || slices.Contains(last.Only, o.ID.Value))
		for _, task := range o.Tasks() {
			if outcome := done[task.Key].Outcome; outcome.Records != nil {
				outcomes[task] = outcome
			} else if ready && outcomes[task].Records == nil {
				outcomes[task], ready = runner.Goal{Task: task, Read: true}.Stored(s)
			}
		}
		if ready {
			outputs = append(outputs, o)
		}
	}
	return outputs, outcomes, nil
}

// inputPaths lists the files and folders that the spec is made of, and that it reads.
func (p *Plan) inputPaths() []string {
	paths := slices.DeleteFunc(slices.Clone(p.graph.Paths), dataset.Builtin)
	paths = append(paths, codePaths(p.spec)...)
	for _, doc := range p.spec.Origin.Documents {
		if doc.Dir != "" {
			paths = append(paths, filepath.Join(doc.Dir, filepath.Base(doc.Name)))
		}
	}
	return paths
}

// prepareFolders refuses, before any work, a folder that the plans must not or
// cannot write. It returns the description of the call, for the writing itself.
func prepareFolders(ctx context.Context, plans []*Plan, opts Options) (outfile.Call, error) {
	call := outfile.Call{Force: opts.Force, ForceName: "Options.Force"}
	if opts.Out == "" {
		return call, nil
	}
	for _, p := range plans {
		call.Inputs = append(call.Inputs, p.inputPaths()...)
	}
	for _, p := range plans {
		run := &record.Run{Name: p.spec.Name, Spec: p.spec.Origin, Inputs: p.graph.Sources, Only: opts.Only}
		if err := run.Prepare(ctx, call, p.folder()); err != nil {
			return call, err
		}
	}
	return call, nil
}

// write renders the outputs into the spec's folder, with the record of the run.
func (r *Results) write(ctx context.Context, call outfile.Call, started time.Time) error {
	files, err := r.report.Render(ctx)
	if err != nil {
		return err
	}
	p := r.plan
	folder, err := filepath.Abs(p.folder())
	if err != nil {
		return err
	}
	run := &record.Run{
		Version: record.Version, ID: uuid.NewString(), Name: p.spec.Name,
		Termhood: codehash.Release(), Code: r.report.Code, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Started: started.UTC(), Seconds: time.Since(started).Seconds(), Jobs: p.opts.limits().Jobs, Folder: folder,
		Spec: p.spec.Origin, Params: map[string]string{}, Only: r.only, Inputs: p.graph.Sources,
	}
	for _, param := range p.spec.Params {
		run.Params[param.Key.Value] = param.Value.String()
	}
	for _, step := range p.graph.Steps {
		for _, stepRun := range step.Runs {
			task, result := record.NewTask(step, stepRun), r.done[stepRun.Task.Key]
			task.Computed, task.Seconds = result.Computed, result.Seconds
			run.Tasks = append(run.Tasks, task)
		}
	}
	if err := run.Write(ctx, call, p.folder(), files); err != nil {
		return err
	}
	if len(run.Left) > 0 {
		progress.Warn(ctx, fmt.Sprintf("%s still holds %d files of an earlier run, such as %s, which this run's report leaves out",
			p.folder(), len(run.Left), run.Left[0]))
	}
	return nil
}
