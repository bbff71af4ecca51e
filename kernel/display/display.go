// Package display shows values in a notebook, asks its reader for input, and
// binds controls to functions. Cells use it with no import line.
//
// A cell's last expression is shown without it. Tables, matrices, images and
// a *plot.Plot show themselves, and so does any value with the method
//
//	MIMEBundle() (map[string][]byte, error)
//
// whose keys are MIME types. A PNG drawn at twice its size goes under the key
// "image/png; scale=2".
//
// Outside a notebook, as in a program that %export wrote, values are printed
// as plain text.
package display

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

// Show adds each value to the cell's output.
func Show(values ...any) error {
	for _, v := range values {
		bundle, err := render.Bundle(v)
		if err != nil {
			return err
		}
		send(wire.Display{Bundle: bundle})
	}
	return nil
}

func send(d wire.Display) {
	if host.Connected() {
		host.Display(d)
	} else {
		fmt.Printf("%s\n", d.Bundle[render.Plain])
	}
}

// Clear empties the cell's output when the next output arrives, so that a
// loop which clears and shows does not flicker.
func Clear() { host.Display(wire.Display{Kind: wire.DisplayClear, Wait: true}) }

// A Live is one output that can be redrawn, even from a later cell or another
// goroutine. Its zero value is ready to use.
type Live struct {
	mu sync.Mutex
	id string
}

// Show adds v to the cell's output on the first call, and replaces it on later ones.
func (l *Live) Show(v any) error {
	bundle, err := render.Bundle(v)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	kind := wire.DisplayUpdate
	if l.id == "" {
		l.id, kind = rand.Text(), wire.DisplayNew
	}
	send(wire.Display{Kind: kind, ID: l.id, Bundle: bundle})
	return nil
}

// Input asks the reader for a line of text. It returns io.EOF where nobody
// can answer, as in a headless run.
func Input(ctx context.Context, prompt string) (string, error) {
	return host.Input(ctx, prompt, false)
}

// Password is like Input, but hides what is typed.
func Password(ctx context.Context, prompt string) (string, error) {
	return host.Input(ctx, prompt, true)
}

// A Bar follows one piece of work. Its methods may be called from many goroutines.
type Bar interface {
	// Add records n more units as finished.
	Add(n int64)
	// Done takes the bar down.
	Done()
}

// Progress starts a bar like those of the library's long calls, for work of
// total units, or of unknown size if total is 0. Quick work shows none.
func Progress(ctx context.Context, label string, total int) Bar {
	return progress.Start(ctx, label, int64(total))
}
