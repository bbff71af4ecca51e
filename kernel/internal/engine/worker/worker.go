// Package worker is the process that loads cells and holds their values.
//
// It must link no other module: a package that is linked here can never be
// loaded in another version.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"plugin"
	"reflect"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"sync"
	"syscall"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

type worker struct {
	kernel *kernel
	stdin  *stdin
	runs   runs
	// sources maps a cell's name to its *cell.Source.
	sources sync.Map
	// variables maps a symbol to a pointer to its variable.
	variables sync.Map
	// profile is the file of the profile that is running, or nil.
	profile *os.File
}

// Serve obeys the kernel until its connection ends, and then ends the process
// and all that it started.
func Serve() {
	// The kernel sets this to keep generated code out of a fatal error's report.
	_ = os.Unsetenv("GOTRACEBACK")
	// An interrupt is also sent to the process group, for the sake of commands that cells run.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	debug.SetMaxStack(maxStack)

	conn := wire.Parent[wire.Order, wire.Report]()
	w := &worker{kernel: newKernel(conn), stdin: newStdin()}
	host.Connect(w.kernel)
	w.serveCells()

	interrupt := func() {}
	for {
		order, err := conn.Receive()
		if err != nil {
			_ = syscall.Kill(0, syscall.SIGKILL)
			return
		}
		switch order.Kind {
		case wire.OrderInterrupt:
			interrupt()
		case wire.OrderProceed, wire.OrderAnswer:
			w.kernel.answer(order)
		default:
			r := w.runs.begin()
			interrupt = r.interrupt
			go func() { conn.Send(wire.Report{Outcome: w.obey(r, order)}) }()
		}
	}
}

func (w *worker) obey(r *run, order wire.Order) *wire.Outcome {
	var lines []string
	w.supervise(r, func() {
		switch order.Kind {
		case wire.OrderRun:
			w.sources.Store(order.Name, cell.NewSource(order.Name, order.Text))
			w.load(r, order.Plugins)
		case wire.OrderShow:
			r.loaded.Store(true)
			w.result(w.variable(order.Symbols[0]).Interface())
		case wire.OrderComm:
			w.failOn(host.Deliver(r.context(), order.Comm))
		case wire.OrderShell:
			w.shell(r, order.Text)
		case wire.OrderChdir:
			w.failOn(os.Chdir(order.Text))
		case wire.OrderSetenv:
			w.failOn(os.Setenv(order.Name, order.Text))
		case wire.OrderDescribe:
			lines = w.describe(order.Symbols)
		case wire.OrderDigest:
			for _, symbol := range order.Symbols {
				lines = append(lines, digest(w.variable(symbol)))
			}
		case wire.OrderProfile:
			w.failOn(w.toggleProfile(order.Text))
		case wire.OrderRelease:
			w.release(order.Symbols)
		}
	})
	outcome := &wire.Outcome{Failure: r.failure.Load(), Loaded: r.loaded.Load(), Steps: int(r.steps.Load()), Env: os.Environ()}
	outcome.Dir, _ = os.Getwd()
	if outcome.Failure == nil {
		outcome.Lines = lines
	}
	return outcome
}

// load opens the plugins, and runs the cell if the last has one.
func (w *worker) load(r *run, paths []string) {
	var entry plugin.Symbol
	for _, path := range paths {
		p, err := plugin.Open(path)
		if err != nil && strings.Contains(err.Error(), "different version") {
			// The plugin stays mapped, and later ones would bind to memory that the collector ignores.
			fmt.Fprintln(os.Stderr, "fatal error:", err)
			os.Exit(2)
		} else if err != nil {
			w.fail(wire.Fail(wire.LoadError, err.Error()))
		}
		entry, _ = p.Lookup(cell.Entry)
	}
	w.runs.check()
	r.loaded.Store(true)
	if entry, ok := entry.(interface{ Run() }); ok {
		entry.Run()
	}
}

func (w *worker) variable(symbol string) reflect.Value {
	pointer, ok := w.variables.Load(symbol)
	if !ok {
		return reflect.Value{}
	}
	return reflect.ValueOf(pointer).Elem()
}

// toggleProfile starts a profile of processor time, or ends the one that is running.
func (w *worker) toggleProfile(path string) (err error) {
	if file := w.profile; file != nil {
		w.profile = nil
		pprof.StopCPUProfile()
		return file.Close()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return errors.Join(err, file.Close())
	}
	w.profile = file
	return nil
}

// release lets the collector have what the variables held.
func (w *worker) release(symbols []string) {
	for _, symbol := range symbols {
		if v := w.variable(symbol); v.IsValid() {
			v.SetZero()
			w.variables.Delete(symbol)
		}
	}
}

// describe returns the start of each variable's value, on one line.
func (w *worker) describe(symbols []string) []string {
	const width = 60
	lines := make([]string, len(symbols))
	for i, symbol := range symbols {
		if v := w.variable(symbol); v.IsValid() {
			text := []rune(strings.Join(strings.Fields(render.Text(v.Interface())), " "))
			if len(text) > width {
				text = append(text[:width-1], '…')
			}
			lines[i] = string(text)
		}
	}
	return lines
}

// result shows values: on one line if all are plain text, else one after another.
func (w *worker) result(values ...any) {
	var bundles []map[string][]byte
	var texts []string
	for _, v := range values {
		bundle, err := render.Bundle(v)
		w.failOn(err)
		if bundles = append(bundles, bundle); len(bundle) == 1 {
			texts = append(texts, string(bundle[render.Plain]))
		}
	}
	if len(texts) == len(values) {
		bundles = []map[string][]byte{{render.Plain: []byte(strings.Join(texts, " "))}}
	}
	for i, bundle := range bundles {
		kind := wire.DisplayNew
		if i == len(bundles)-1 {
			kind = wire.DisplayResult
		}
		host.Display(wire.Display{Kind: kind, Bundle: bundle})
	}
}

func (w *worker) shell(r *run, command string) {
	ctx, cancel := context.WithCancel(r.context())
	defer cancel()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = interruptChildren
	cmd.WaitDelay = signalAfter
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		w.fail(wire.Fail("command failed", fmt.Sprintf("%s: %v", command, err)))
	}
}

func interruptChildren() error { return syscall.Kill(0, syscall.SIGINT) }
