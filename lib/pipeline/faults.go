package pipeline

import (
	"context"
	"sync"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

// ErrInput tells bad input from a failure of the work. If errors.Is(err, ErrInput),
// then a file, an option or an argument is wrong, and trying again will not help.
// That holds for the errors of plotting and experiments too.
var ErrInput = fault.ErrInput

// WithWarnings returns a context whose warnings are passed to warn, one at a time.
// A warning tells of doubtful input that does not stop the work. Without this, a
// notebook shows it under the cell, and a program writes it to the standard logger.
func WithWarnings(ctx context.Context, warn func(message string)) context.Context {
	var turn sync.Mutex
	return progress.WithWarnings(ctx, func(message string) {
		turn.Lock()
		defer turn.Unlock()
		warn(message)
	})
}
