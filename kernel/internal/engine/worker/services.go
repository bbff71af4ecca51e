package worker

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/rt"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// serveCells fills in package rt.
func (w *worker) serveCells() {
	rt.Check = func() {
		w.checkDepth()
		if r := w.runs.mine(); closed(r.stopped) {
			w.locate(r)
			w.runs.check()
		}
	}
	rt.Stopped = func() <-chan struct{} { return w.runs.mine().stopped }
	rt.Stop = func() {
		w.locate(w.runs.mine())
		runtime.Goexit()
	}
	rt.Step = func(n int) {
		if r := w.runs.mine(); int64(n) > r.steps.Load() {
			r.steps.Store(int64(n))
		}
		w.runs.check()
	}
	rt.Settle = func(failed bool) {
		if r := w.runs.mine(); closed(r.stopped) || failed && closed(r.interrupted) {
			rt.Stop()
		}
	}
	rt.Declare = func(symbol string, pointer any) { w.variables.Store(symbol, pointer) }
	rt.Result = w.result
	rt.Fail = w.failOn
	rt.Exit = w.exit
	rt.Recover = func() {
		if p := recover(); p != nil {
			tell(w.panicked("panic in a goroutine", p))
		}
	}
	rt.Context = func() *context.Context {
		r := w.runs.mine()
		r.watched.Store(true)
		return &r.ctx
	}
	rt.StartTimer = func() { w.runs.mine().timer.Store(&timer{time.Now(), processorTime()}) }
	rt.StopTimer = func() { w.stopTimer(w.runs.mine()) }
}

// locate records where an interrupt found the cell.
func (w *worker) locate(r *run) {
	if closed(r.interrupted) && r.failure.Load() == nil {
		r.failure.CompareAndSwap(nil, wire.Interrupted(w.traceback()...))
	}
}

// blame makes f the run's failure, if it is the first. After an interrupt, a
// failure is taken for its consequence.
func (w *worker) blame(r *run, f *wire.Failure) {
	w.locate(r)
	if !r.over.Load() {
		r.failure.CompareAndSwap(nil, f)
	} else if !closed(r.stopped) {
		tell(f)
	}
}

// tell prints a failure that has no cell to fail.
func tell(f *wire.Failure) { fmt.Fprintln(os.Stderr, strings.Join(f.Traceback, "\n")) }

// fail ends the calling goroutine with f.
func (w *worker) fail(f *wire.Failure) {
	w.blame(w.runs.mine(), f)
	runtime.Goexit()
}

func (w *worker) failOn(err error) {
	if err != nil {
		w.fail(wire.Fail("error", cell.Unmark(fmt.Sprint(err)), w.traceback()...))
	}
}

// abort ends the calling goroutine, and with it the cell and its other
// goroutines if it still runs. A nil f is no failure.
func (w *worker) abort(f *wire.Failure) {
	r := w.runs.mine()
	if f != nil {
		w.blame(r, f)
	}
	if !r.over.Load() {
		r.stop()
	}
	runtime.Goexit()
}

func (w *worker) exit(code int) {
	if code == 0 {
		w.abort(nil)
	}
	w.abort(wire.Fail("exit", fmt.Sprintf("status %d; variables are kept", code), w.traceback()...))
}

// A timer holds when %time began.
type timer struct {
	wall      time.Time
	processor time.Duration
}

func (w *worker) stopTimer(r *run) {
	if t := r.timer.Swap(nil); t != nil {
		fmt.Printf("Wall time: %v, CPU time: %v\n", rounded(time.Since(t.wall)), rounded(processorTime()-t.processor))
	}
}

// rounded keeps three digits.
func rounded(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
