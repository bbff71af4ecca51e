// Package engine runs Go cells with the real compiler and keeps their values.
//
// Three processes share the work. A [Session] lives in the kernel and survives
// whatever a cell does. The checker (package checker) type-checks each cell,
// rewrites it and links it as a plugin. The worker (package worker) loads the
// plugins and holds the values. Both are built with the user's own toolchain,
// since export data and plugins do not carry over between Go versions.
package engine

import (
	"context"
	"io/fs"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// Config says what a session's cells are built against and where they run.
type Config struct {
	// Source is this module's source, from go.mod down.
	Source fs.FS
	// Home is the folder that keeps builds between sessions.
	Home string
	// Dir is the notebook's folder. Empty means the current one.
	Dir string
	// Packages are import paths that a cell may use by name with no import
	// line. They win over standard packages of the same name.
	Packages []string
	// Choices, unless it is nil, lists what a string can be, given the field that it
	// sets, if any, and the function in whose call it stands.
	Choices func(field, function string) []string
}

// A Cell is one piece of code to run.
type Cell struct {
	Code string
	// Count is the number that the user sees beside the cell, and errors name.
	// A cell with count 0 is left out of %export.
	Count int
	// ID is the front end's name for the cell, if it has one. A cell that is run again under its ID replaces its old self.
	ID string
	// Deleted lists the IDs of the cells that have been deleted since the last one ran.
	Deleted []string
	// Queued, unless it is nil, reports whether more cells are waiting to run.
	Queued func() bool
}

// A Sink receives what a cell produces, in order, from one goroutine at a
// time. What goroutines produce between cells goes to the latest sink.
type Sink interface {
	// Stream receives text of "stdout" or "stderr". It never ends inside a rune.
	Stream(name, text string)
	// Display receives a result, a display, an update of one, or a clear.
	Display(wire.Display)
	// Comm receives a message for the front end's side of a widget.
	Comm(wire.Comm)
	// Input asks the user for a line, and may be called beside the other
	// methods. An error reads as the end of the input.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// An Error is a cell's failure, in the parts that Jupyter shows.
type Error = wire.Failure

// A Completion lists what may replace the bytes code[Start:End].
type Completion = wire.Completion

// Completeness says whether a console should run its text or ask for more.
type Completeness string

// The answers of [IsComplete], spelled as Jupyter spells them.
const (
	Complete   Completeness = "complete"
	Incomplete Completeness = "incomplete"
	Invalid    Completeness = "invalid"
)
