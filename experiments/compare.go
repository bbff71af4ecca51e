package experiments

import (
	"context"
	"encoding/csv"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/experiments/internal/record"
	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/tabular"
)

// Verify recomputes the run in dir from its run.json, with an empty store, and
// lists the files that differ under the columns file and difference. Of the
// options it reads AllowCode, Jobs and Megabytes.
func Verify(ctx context.Context, dir string, opts Options) (*tabular.Table, error) {
	run, err := record.Read(dir)
	if err != nil {
		return nil, err
	}
	s, err := spec.Reload(run.Origin(dir))
	if err != nil {
		return nil, err
	}
	p, err := newPlan(ctx, s, Options{Only: run.Only, AllowCode: opts.AllowCode, Jobs: max(opts.Jobs, 0), Megabytes: opts.Megabytes})
	if err != nil {
		return nil, err
	}
	otherCode := p.code() != run.Code
	if otherCode {
		progress.Warn(ctx, "this run was made by other code, termhood "+run.Termhood)
	}
	recomputed, err := p.recompute(ctx, run.Code)
	if err != nil {
		return nil, err
	}
	t := tabular.New("file", "difference")
	for _, source := range p.graph.Sources {
		if !slices.Contains(run.Inputs, source) {
			t.Add(tabular.Text(source.Name), tabular.Text("this input has changed since the run"))
		}
	}
	all := maps.Clone(recomputed)
	maps.Copy(all, run.Outputs)
	var restyled []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		var difference string
		switch found := outfile.DigestOf(data); {
		case errors.Is(err, fs.ErrNotExist):
			difference = "missing"
		case err != nil:
			return nil, err
		case found != run.Outputs[name]:
			difference = "changed since the run wrote it"
		case found != recomputed[name] && otherCode && !holdsResults(name):
			restyled = append(restyled, name)
			continue
		case found != recomputed[name]:
			difference = "recomputing it gives other bytes"
		default:
			continue
		}
		t.Add(tabular.Text(name), tabular.Text(difference))
	}
	if restyled != nil {
		progress.Warn(ctx, "this code lays some files out otherwise, so only their numbers in results.csv are compared: "+fault.Examples(restyled))
	}
	return t, nil
}

// holdsResults tells a run's numbers and files from the pages and pictures of them, whose look changes between releases.
func holdsResults(name string) bool {
	return strings.HasSuffix(name, ".csv") || strings.HasPrefix(name, "files/")
}

// recompute runs the plan with a store of its own, and returns its files' digests.
// The report names the given code, so that other code can still confirm it.
func (p *Plan) recompute(ctx context.Context, code string) (map[string]record.Digest, error) {
	empty, err := os.MkdirTemp("", "termhood-verify-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(empty)
	ctx = store.With(ctx, store.Open(empty))
	done, err := runner.Run(ctx, p.spec.Name, p.goals, p.opts.limits())
	if err != nil {
		return nil, err
	}
	r, err := p.results(ctx, done)
	if err != nil {
		return nil, err
	}
	r.report.Code = code
	files, err := r.report.Render(ctx)
	digests := map[string]record.Digest{}
	for _, f := range files {
		digests[f.Name] = outfile.DigestOf(f.Data)
	}
	return digests, err
}

// Diff lists the parameters, inputs and numbers that differ between the runs in
// two folders, under the columns kind, name, first, second and change.
func Diff(firstDir, secondDir string) (*tabular.Table, error) {
	first, firstCells, err := readRun(firstDir)
	if err != nil {
		return nil, err
	}
	second, secondCells, err := readRun(secondDir)
	if err != nil {
		return nil, err
	}
	t := tabular.New("kind", "name", "first", "second", "change")
	for _, c := range append(record.Changes(first, second), record.Differing("cell", firstCells, secondCells)...) {
		var change tabular.Cell
		x, errX := strconv.ParseFloat(c.First, 64)
		if y, errY := strconv.ParseFloat(c.Second, 64); errX == nil && errY == nil && c.Kind == "cell" {
			change = tabular.Text(strconv.FormatFloat(y-x, 'g', 4, 64))
		}
		t.Add(tabular.Text(c.Kind), tabular.Text(c.Name), tabular.Text(c.First), tabular.Text(c.Second), change)
	}
	return t, nil
}

// readRun returns a run's record, and its values by TABLE/ROW/COLUMN.
func readRun(dir string) (*record.Run, map[string]string, error) {
	run, err := record.Read(dir)
	if err != nil {
		return nil, nil, err
	}
	path := filepath.Join(dir, "results.csv")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fault.Inputf("%w", err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		return nil, nil, fault.Inputf("%s: %w", path, err)
	}
	if len(rows) == 0 || !strings.HasPrefix(strings.Join(rows[0], ","), "table,row,column,value") {
		return nil, nil, fault.At(path, 1, "this is not the header that termhood writes")
	}
	cells := map[string]string{}
	for _, row := range rows[1:] {
		cells[strings.Join(row[:3], "/")] = row[3]
	}
	return run, cells, nil
}
