package engine

import (
	"context"
	"errors"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

var errNotBuilt = errors.New("the engine cannot run cells yet")

// A Session is one notebook's state. Execute and Comm run one at a time;
// the other methods may be called beside them.
type Session struct{ config Config }

// Start returns at once and readies the toolchain in the background. What is
// missing, Go or a C compiler, is reported by the first cell.
func Start(config Config) *Session { return &Session{config} }

// Execute runs a cell. Ending ctx interrupts it. A failure is an *Error.
func (s *Session) Execute(ctx context.Context, cell Cell, sink Sink) error { return errNotBuilt }

// Comm hands a front end's message to the worker's handler, with no
// compilation, and returns when the handler has. Ending ctx interrupts it.
func (s *Session) Comm(ctx context.Context, message wire.Comm, sink Sink) error { return errNotBuilt }

// Complete lists the names that fit at a byte offset of code.
func (s *Session) Complete(ctx context.Context, code string, offset int) Completion {
	return Completion{Start: offset, End: offset}
}

// Inspect documents the name at a byte offset of code as a MIME bundle, or returns nil.
func (s *Session) Inspect(ctx context.Context, code string, offset int) map[string][]byte { return nil }

// Close ends the session's processes and removes its files.
func (s *Session) Close() error { return nil }

// IsComplete says whether code is ready to run and, if more is needed, how to indent it.
func IsComplete(code string) (state Completeness, indent string) { return Complete, "" }

// A Toolchain is what builds cells.
type Toolchain struct {
	Go, Version, CC string
}

// FindToolchain finds "go" on PATH and its C compiler, or names what is missing.
func FindToolchain(ctx context.Context) (Toolchain, error) { return Toolchain{}, errNotBuilt }

// Warm builds the checker, the worker and config's packages, so that the first
// cell is quick. It reports progress through ctx.
func Warm(ctx context.Context, config Config) error { return errNotBuilt }

// ParameterCell returns a cell that gives new values to the variables which
// the cell code declares. Each setting is NAME=VALUE, and VALUE is read as the
// variable's type when the cell runs. An unknown name is an input error.
func ParameterCell(code string, settings []string) (string, error) { return "", errNotBuilt }
