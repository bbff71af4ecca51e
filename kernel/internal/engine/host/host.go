// Package host lets code in a cell reach the kernel that runs it. Outside a
// kernel nothing is connected, and output sent here is dropped.
package host

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A Kernel is the far end of the worker's connection.
type Kernel interface {
	Display(wire.Display)
	Comm(wire.Comm)
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// A CommHandler answers a message from the front end. An interrupt ends its context.
type CommHandler func(context.Context, wire.Comm) error

var (
	kernel  Kernel
	handler atomic.Pointer[CommHandler]
)

// Connect is called by the worker, once, before any cell runs.
func Connect(k Kernel) { kernel = k }

// Connected reports whether this process is a kernel's worker.
func Connected() bool { return kernel != nil }

// Display sends rich output, after all that has been printed so far.
func Display(d wire.Display) {
	if Connected() {
		kernel.Display(d)
	}
}

// Comm sends a message to the front end's side of a widget.
func Comm(c wire.Comm) {
	if Connected() {
		kernel.Comm(c)
	}
}

// Input asks the user for a line. It returns io.EOF where nobody can answer.
func Input(ctx context.Context, prompt string, password bool) (string, error) {
	if !Connected() {
		return "", io.EOF
	}
	return kernel.Input(ctx, prompt, password)
}

// HandleComms makes h the handler of every message from the front end.
func HandleComms(h CommHandler) { handler.Store(&h) }

// Deliver passes a front end's message to the handler, if there is one.
func Deliver(ctx context.Context, c wire.Comm) error {
	if h := handler.Load(); h != nil {
		return (*h)(ctx, c)
	}
	return nil
}
