package worker

import (
	"context"
	"runtime"
	"runtime/pprof"
	"strconv"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

// A run is one order's goroutine, and all goroutines that descend from it.
type run struct {
	// ctx is the cell's variable of that name, and base its first value.
	ctx, base context.Context
	cancel    context.CancelFunc
	// watched tells that the cell has used its context, and may end by itself.
	watched atomic.Bool

	interrupt   func()
	interrupted chan struct{}
	stop        func()
	stopped     chan struct{}

	failure atomic.Pointer[wire.Failure]
	loaded  atomic.Bool
	steps   atomic.Int64
	// over tells that the kernel has been given the outcome.
	over  atomic.Bool
	timer atomic.Pointer[timer]
}

func (r *run) context() context.Context {
	r.watched.Store(true)
	return r.base
}

func closed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// runs tells which run a goroutine belongs to, by its profiler labels, which
// are the one thing that a goroutine inherits from the one that starts it.
type runs struct {
	count   atomic.Int64
	latest  atomic.Pointer[run]
	byLabel sync.Map
	// stopped tells that some run has been stopped, and may have goroutines left.
	stopped atomic.Bool
	// overflow tells that stacks have grown enough for one to be endless.
	overflow atomic.Bool
}

//go:linkname goroutineLabel runtime/pprof.runtime_getProfLabel
func goroutineLabel() unsafe.Pointer

func (rs *runs) begin() *run {
	r := &run{interrupted: make(chan struct{}), stopped: make(chan struct{})}
	r.base, r.cancel = context.WithCancel(progress.With(context.Background(), render.Progress()))
	r.ctx = r.base
	r.interrupt = sync.OnceFunc(func() {
		if !r.over.Load() {
			close(r.interrupted)
			r.cancel()
		}
	})
	r.stop = sync.OnceFunc(func() {
		r.cancel()
		rs.stopped.Store(true)
		close(r.stopped)
	})
	rs.latest.Store(r)
	return r
}

// join makes the calling goroutine, and those it starts, part of r.
func (rs *runs) join(r *run) {
	labels := pprof.Labels("cell", strconv.FormatInt(rs.count.Add(1), 10))
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), labels))
	rs.byLabel.Store(goroutineLabel(), r)
}

// mine returns the calling goroutine's run. A goroutine that the runtime
// started, as for a timer, counts as the latest run's.
func (rs *runs) mine() *run {
	if r, ok := rs.byLabel.Load(goroutineLabel()); ok {
		return r.(*run)
	}
	return rs.latest.Load()
}

// check ends the calling goroutine if its run is stopped. A goroutine that is
// already ending may finish its deferred calls while the kernel still waits.
func (rs *runs) check() {
	if r := rs.mine(); closed(r.stopped) && (r.over.Load() || !exiting()) {
		runtime.Goexit()
	}
}

func exiting() bool {
	for _, frame := range frames() {
		if frame.Function == "runtime.Goexit" {
			return true
		}
	}
	return false
}
