package server

import (
	"context"
	"sync/atomic"
	"time"
)

// echoPatience is how long a reply waits for a client that sends no echoes.
const echoPatience = 2 * time.Second

// An echoCount is how many outputs an Output widget has taken during a cell and
// not yet sent back, as a front end does with each.
//
// nbclient sends them on the shell socket while it awaits the cell's reply there.
// A reply that arrives just before such a send never wakes it (nbclient 0.11,
// jupyter_client 8.10), and the run hangs. So the reply waits for the last echo.
type echoCount struct{ atomic.Int64 }

func (n *echoCount) await(ctx context.Context) {
	poll(ctx, echoPatience, func() bool { return n.Load() <= 0 })
}

// poll returns when done says so, ctx ends or its patience runs out.
func poll(ctx context.Context, patience time.Duration, done func() bool) {
	for deadline := time.Now().Add(patience); !done() && ctx.Err() == nil && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}
