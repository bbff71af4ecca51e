package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A backend is a checker, its worker and their folder. %reset replaces it.
type backend struct {
	installation
	dir     string
	out     *outlet
	checker *checkerProcess
	// ledger follows what the cells read and write, and touched gathers that for the cell that is running.
	ledger  ledger
	touched *record
	// notThin holds the reason for each cell that could not be linked thin.
	notThin []string

	// mu guards worker against close, which may come while a cell runs.
	mu     sync.Mutex
	worker *workerProcess
	closed bool
	// place is where the worker last was, and so where the next one starts.
	place atomic.Pointer[place]
}

// A place is a working folder and an environment.
type place struct {
	dir string
	env []string
}

// launch starts a backend for the notebook in config.Dir, or for none if that is empty.
func launch(ctx context.Context, in installation, config Config, out *outlet) (_ *backend, err error) {
	b := &backend{installation: in, out: out}
	b.place.Store(&place{config.Dir, os.Environ()})
	if b.dir, err = os.MkdirTemp(in.root, "session-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			b.close()
		}
	}()
	setup := wire.Setup{Go: in.tools.Go, GoRoot: in.tools.root, ToolDir: in.tools.toolDir, CC: in.tools.CC, Linker: in.file(linkerFile), Dir: b.dir, Source: in.source}
	setup.Linking, setup.Kept, setup.Bundle = in.linking, in.programs, config.Packages
	if setup.Packages, err = in.packages(config.Packages); err != nil {
		return nil, err
	}
	// The go command ignores a go.mod in the temporary folder itself.
	scratch := filepath.Join(b.dir, "_tmp")
	if err := errors.Join(os.Mkdir(scratch, 0o777), writeModule(b.dir, in.source, config.Dir, in.tools.language())); err != nil {
		return nil, err
	}
	cmd := exec.Command(in.file(checkerFile))
	cmd.Env, cmd.Stderr = in.tools.environ(scratch), os.Stderr
	checker, err := startChecker(cmd)
	if err != nil {
		return nil, err
	}
	b.checker = checker
	if err := b.replaceWorker(); err != nil {
		return nil, err
	}
	if _, err := b.checker.ask(ctx, wire.Request{Kind: wire.RequestStart, Setup: &setup}); err != nil {
		return nil, err
	}
	if _, err := os.Stat(in.file(warmFile)); err == nil {
		// If Go's cache has been emptied since, the first cell does this work and shows its progress.
		brief, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		_, _ = b.checker.ask(brief, wire.Request{Kind: wire.RequestPrefetch})
	}
	return b, nil
}

func (b *backend) replaceWorker() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return errClosed
	}
	cmd := exec.Command(b.file(workerFile))
	at := b.place.Load()
	cmd.Env = append(slices.Clip(at.env), "GOTRACEBACK=none")
	if program, err := os.Executable(); err == nil {
		cmd.Env = append(cmd.Env, "TERMHOOD_PROGRAM="+program)
	}
	if _, err := os.Stat(at.dir); err == nil {
		cmd.Dir = at.dir
	}
	worker, err := startWorker(cmd, b.out)
	if err == nil {
		b.worker = worker
	}
	return err
}

func (b *backend) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed = true; b.worker != nil {
		b.worker.close()
	}
	if b.checker != nil {
		b.checker.close()
	}
	os.RemoveAll(b.dir)
}

// markUsed keeps other kernels from pruning this one's folders.
func (b *backend) markUsed() {
	for _, dir := range []string{b.source, b.programs, b.dir} {
		_ = os.Chtimes(dir, time.Time{}, time.Now())
	}
}

// revive replaces a worker that has died, and says what was lost with it.
func (b *backend) revive(ctx context.Context) *Error {
	cause := cell.Unmark(b.worker.close())
	reply, err := b.checker.ask(context.WithoutCancel(ctx), wire.Request{Kind: wire.RequestRestart})
	if err = errors.Join(err, b.replaceWorker()); err != nil {
		return wire.Fail("worker died", cause, err.Error())
	}
	var names []string
	for _, lost := range reply.Names {
		names = append(names, lost.Name)
	}
	lost := "no variable was lost"
	if names != nil {
		lost = "these variables were lost: " + strings.Join(names, ", ")
	}
	return wire.Fail("worker died", fmt.Sprintf("the process that holds the notebook's values ended (%s); %s", cause, lost),
		"A new one has started. Functions, types, constants and imports are kept.")
}

// obey gives the worker an order. The outcome is nil if the worker died, and the error then says so.
func (b *backend) obey(ctx context.Context, order wire.Order) (*wire.Outcome, error) {
	outcome := b.worker.obey(ctx, order)
	if outcome == nil {
		return nil, b.revive(ctx)
	}
	if b.place.Store(&place{outcome.Dir, outcome.Env}); outcome.Failure != nil {
		return outcome, outcome.Failure
	}
	return outcome, nil
}

// run builds and runs Go code. Nothing changes unless it compiles and loads.
func (b *backend) run(ctx context.Context, name, code string, hidden bool) error {
	built, err := b.checker.ask(ctx, wire.Request{Kind: wire.RequestBuild, Name: name, Code: code})
	if b.out.warn(built.Notices...); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return wire.Interrupted()
	}
	b.out.warn(built.Losses...)
	order := wire.Order{Kind: wire.OrderRun, Name: name, Text: code, Plugins: built.Plugins}
	if built.Show != "" {
		order = wire.Order{Kind: wire.OrderShow, Symbols: []string{built.Show}}
	}
	outcome, err := b.load(ctx, order, built)
	if err != nil {
		return err
	}
	commit := wire.Request{Kind: wire.RequestCommit, Hidden: hidden}
	ctx = context.WithoutCancel(ctx)
	if outcome == nil {
		// The cell's declarations are sound, and are kept like all others.
		_, _ = b.checker.ask(ctx, commit)
		return b.revive(ctx)
	}
	if b.place.Store(&place{outcome.Dir, outcome.Env}); outcome.Loaded {
		if commit.Steps = outcome.Steps; built.Show != "" && outcome.Failure == nil {
			commit.Steps = 1
		}
		if err := b.change(ctx, commit); err != nil {
			return err
		}
	} else if outcome.Failure != nil && outcome.Failure.Name == "panic" {
		_, _ = b.checker.ask(ctx, wire.Request{Kind: wire.RequestAbandon})
	}
	if outcome.Failure != nil {
		return outcome.Failure
	}
	return nil
}

// load has the worker run a built cell, and links it whole if the worker lacks
// a symbol that its thin plugin needs. The outcome is nil if the worker died.
func (b *backend) load(ctx context.Context, order wire.Order, built wire.Reply) (*wire.Outcome, error) {
	if built.NotThin != "" {
		b.notThin = append(b.notThin, built.NotThin)
	}
	outcome := b.worker.obey(ctx, order)
	if !built.Thin || outcome == nil || outcome.Failure == nil || outcome.Failure.Name != wire.LoadError {
		return outcome, nil
	}
	b.notThin = append(b.notThin, outcome.Failure.Value)
	whole, err := b.checker.ask(ctx, wire.Request{Kind: wire.RequestRelink})
	if err != nil {
		return nil, err
	}
	order.Plugins = whole.Plugins
	return b.worker.obey(ctx, order), nil
}

// change asks the checker for a change, and frees the variables that it leaves unreachable.
func (b *backend) change(ctx context.Context, request wire.Request) error {
	reply, err := b.checker.ask(ctx, request)
	if b.touched != nil && request.Kind == wire.RequestCommit {
		b.touched.add(reply.Effects)
	}
	if b.out.warn(reply.Notices...); err == nil && len(reply.Release) > 0 {
		_, err = b.obey(ctx, wire.Order{Kind: wire.OrderRelease, Symbols: reply.Release})
	}
	return err
}
