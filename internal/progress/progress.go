// Package progress carries news of long work through a context, so that the
// code that does the work need not know whether a terminal or a notebook shows it.
package progress

import (
	"context"
	"log"
)

// A Reporter shows progress and warnings. It is called from many goroutines.
type Reporter interface {
	// Start announces work of total units, or of unknown size if total is 0.
	Start(label string, total int64) Bar
	// Warn tells the user of doubtful input that does not stop the work.
	Warn(message string)
}

// A Bar follows one piece of work. It is called from many goroutines.
type Bar interface {
	// Add records n more units as finished.
	Add(n int64)
	// Done ends the bar, whether or not the work succeeded.
	Done()
}

type reporterKey struct{}

// With returns a context whose work is shown by r. A nil r shows nothing.
func With(ctx context.Context, r Reporter) context.Context {
	if r == nil {
		r = silent{}
	}
	return context.WithValue(ctx, reporterKey{}, r)
}

// Start announces work to the context's reporter. The caller must call Done.
func Start(ctx context.Context, label string, total int64) Bar {
	if r, ok := ctx.Value(reporterKey{}).(Reporter); ok {
		return r.Start(label, total)
	}
	return silent{}
}

// Warn passes a warning to the context's reporter. If it has none, as in a program
// that imports the library, the warning goes to the standard logger.
func Warn(ctx context.Context, message string) {
	if r, ok := ctx.Value(reporterKey{}).(Reporter); ok {
		r.Warn(message)
	} else {
		log.Print("termhood: warning: ", message)
	}
}

// WithWarnings returns a context whose warnings go to warn, and whose bars are shown as before.
func WithWarnings(ctx context.Context, warn func(message string)) context.Context {
	return With(ctx, redirected{ctx, warn})
}

type redirected struct {
	outer context.Context
	warn  func(string)
}

func (r redirected) Start(label string, total int64) Bar { return Start(r.outer, label, total) }
func (r redirected) Warn(message string)                 { r.warn(message) }

// silent is the reporter, and the bar, that shows nothing.
type silent struct{}

func (silent) Start(string, int64) Bar { return silent{} }
func (silent) Warn(string)             {}
func (silent) Add(int64)               {}
func (silent) Done()                   {}
