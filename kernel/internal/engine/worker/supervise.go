package worker

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/rt"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// An interrupt ends the cell's context at once, and then goes by stages.
const (
	// graceFor is how long a cell that uses its context may take to end by itself.
	graceFor = 200 * time.Millisecond
	// signalAfter is how long after being stopped a cell's commands are interrupted.
	signalAfter = 200 * time.Millisecond
	// abandonAfter is how long after that a blocked goroutine is left behind.
	abandonAfter = 400 * time.Millisecond

	pollEvery = 10 * time.Millisecond
)

const (
	// stackGrowth is how much stacks may grow in a cell before recursion is
	// suspected. Stacks double, so this is reached on passing 256 MB.
	stackGrowth = 500 << 20
	// maxStack leaves room for one more doubling, in which the suspicion is checked.
	maxStack = 1 << 30
	// endlessDepth is the number of calls that tells a suspect from a bystander.
	endlessDepth = 20_000
)

// supervise runs work in a goroutine of r, and returns when that has ended or
// has been abandoned.
func (w *worker) supervise(r *run, work func()) {
	w.stdin.renew()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if p := recover(); p != nil {
				w.blame(r, w.panicked("panic", p))
			}
		}()
		w.runs.join(r)
		work()
	}()
	if !w.watch(r, done) {
		w.halt(r, done)
	}
	w.stopTimer(r)
	if closed(r.interrupted) {
		r.failure.CompareAndSwap(nil, wire.Interrupted())
	}
	r.over.Store(true)
	if closed(r.stopped) {
		// Goroutines of the cell that still spin get a moment to notice.
		alarm(1)
		time.AfterFunc(signalAfter, func() { alarm(-1) })
	}
}

func alarm(delta int32) { atomic.AddUint32(&rt.Alarm, uint32(delta)) }

// watch serves a run until it is done, or has to be stopped.
func (w *worker) watch(r *run, done chan struct{}) (finished bool) {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	memory := newMemoryWatch()
	for limit, ticks := stacks()+stackGrowth, 0; ; ticks++ {
		select {
		case <-done:
			if closed(r.interrupted) {
				r.stop()
			}
			return true
		case <-r.stopped:
			return false
		case <-r.interrupted:
			if r.watched.Load() {
				within(graceFor, done)
			}
			return false
		case <-ticker.C:
		}
		if shortage := memory.shortage(); shortage != "" {
			r.failure.CompareAndSwap(nil, wire.Fail("out of memory", shortage))
			return false
		}
		w.stdin.poll(r.base)
		// A short alarm now and then catches abandoned goroutines that have woken.
		overflow := stacks() > limit
		if w.runs.overflow.Store(overflow); overflow || w.runs.stopped.Load() && ticks%50 == 1 {
			alarm(1)
			within(time.Millisecond, done)
			alarm(-1)
		}
	}
}

// halt stops a run's goroutines at their next check, and waits a little for the first.
func (w *worker) halt(r *run, done chan struct{}) {
	r.stop()
	w.stdin.release()
	alarm(1)
	defer alarm(-1)
	if !within(signalAfter, done) {
		_ = interruptChildren()
		within(abandonAfter, done)
	}
}

func within(limit time.Duration, done chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

func stacks() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// checkDepth fails the cell if the calling goroutine's recursion has no end.
func (w *worker) checkDepth() {
	if w.runs.overflow.Load() && runtime.Callers(endlessDepth, make([]uintptr, 1)) > 0 {
		w.abort(wire.Fail("stack overflow", "a recursion does not end; variables are kept", w.traceback()...))
	}
}
