package ipynb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/output"
)

// The cell tags of papermill and nbclient.
const (
	tagParameters = "parameters"
	tagInjected   = "injected-parameters"
	tagMayFail    = "raises-exception"
	tagSkip       = "skip-execution"
)

// SetParameters adds a cell, after the one tagged "parameters", that gives
// its variables new values. Each setting is NAME=VALUE.
func (n *Notebook) SetParameters(settings []string) error {
	if len(settings) == 0 {
		return nil
	}
	n.Cells = slices.DeleteFunc(n.Cells, func(c *Cell) bool { return c.tagged(tagInjected) })
	i := slices.IndexFunc(n.Cells, func(c *Cell) bool { return c.Type == "code" && c.tagged(tagParameters) })
	if i < 0 {
		return fault.Inputf("cannot set %s: no code cell is tagged %q", settings[0], tagParameters)
	}
	code, err := engine.ParameterCell(string(n.Cells[i].Source), settings)
	if err != nil {
		return err
	}
	injected := &Cell{Type: "code", Source: Text(code), Metadata: Metadata{"tags": marshal([]string{tagInjected})}}
	injected.clear()
	n.Cells = slices.Insert(n.Cells, i+1, injected)
	n.nameCells()
	return nil
}

// An Engine runs cells. See [engine.Session].
type Engine interface {
	Execute(ctx context.Context, cell engine.Cell, sink engine.Sink) error
	Inspect(ctx context.Context, code string, offset int) map[string][]byte
}

// Run runs the code cells in order until one fails, and stores their outputs.
// A cell that takes longer than limit fails, unless limit is 0.
func (n *Notebook) Run(ctx context.Context, e Engine, limit time.Duration) error {
	record := newRecorder()
	defer record.save(n.Cells)
	awaitStart(ctx, e)
	bar := progress.Start(ctx, "Running the cells", int64(len(n.Cells)))
	defer bar.Done()
	count, position := 0, 0
	for _, c := range n.Cells {
		if !c.tagged(tagInjected) {
			position++
		}
		if c.Type == "code" && !c.tagged(tagSkip) && strings.TrimSpace(string(c.Source)) != "" {
			count++
			c.Count = marshal(count)
			record.begin(c)
			if err := runCell(ctx, e, engine.Cell{Code: string(c.Source), Count: count}, limit, record); err != nil {
				record.fail(err)
				if !c.tagged(tagMayFail) || errors.As(err, new(timeout)) || ctx.Err() != nil {
					return c.blame(position, err)
				}
			}
		}
		bar.Add(1)
	}
	return nil
}

// awaitStart keeps the kernel's own first build out of the first cell's time.
// If the kernel cannot start, that cell says why.
func awaitStart(ctx context.Context, e Engine) {
	defer progress.Start(ctx, "Starting the kernel", 0).Done()
	_ = e.Execute(ctx, engine.Cell{Code: "// nothing"}, newRecorder())
}

// A timeout is the failure of a cell that ran out of time.
type timeout struct{ *wire.Failure }

func (t timeout) Unwrap() error { return t.Failure }

func runCell(ctx context.Context, e Engine, cell engine.Cell, limit time.Duration, sink engine.Sink) error {
	if limit > 0 {
		var cancel context.CancelFunc
		late := timeout{&wire.Failure{Name: "timeout", Value: fmt.Sprintf("the cell ran for more than %v", limit)}}
		ctx, cancel = context.WithTimeoutCause(ctx, limit, late)
		defer cancel()
	}
	if name, asks := output.Question(cell.Code); asks {
		bundle := e.Inspect(ctx, name, len(name))
		if bundle == nil {
			return output.NoAnswer(name)
		}
		sink.Display(wire.Display{Bundle: bundle})
		return nil
	}
	err := e.Execute(ctx, cell, sink)
	if late, ok := errors.AsType[timeout](context.Cause(ctx)); ok {
		return late
	}
	return err
}

// blame names a failed cell by its place in the file that was read, and by the number shown beside it.
func (c *Cell) blame(position int, err error) error {
	report := strings.Join(output.Fail(err).Traceback, "\n")
	if c.tagged(tagInjected) && !errors.As(err, new(timeout)) {
		return fault.Inputf("setting the parameters: %s", report)
	}
	return fmt.Errorf("cell %d (In [%s], id %s) failed: %s", position, c.Count, c.ID, report)
}
