package worker

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A kernel is the worker's side of the connection, as cells see it.
type kernel struct {
	conn *wire.Conn[wire.Order, wire.Report]

	showing sync.Mutex
	shown   chan struct{}

	questions atomic.Int64
	// waiting maps a question's ID to the chan wire.Order for its answer.
	waiting sync.Map
}

func newKernel(conn *wire.Conn[wire.Order, wire.Report]) *kernel {
	return &kernel{conn: conn, shown: make(chan struct{}, 1)}
}

func (k *kernel) Display(d wire.Display) { k.show(wire.Report{Display: &d}) }
func (k *kernel) Comm(c wire.Comm)       { k.show(wire.Report{Comm: &c}) }

// show waits until the kernel has passed the report on, so that what is
// printed next cannot overtake it.
func (k *kernel) show(report wire.Report) {
	k.showing.Lock()
	defer k.showing.Unlock()
	k.conn.Send(report)
	<-k.shown
}

func (k *kernel) Input(ctx context.Context, prompt string, password bool) (string, error) {
	id, answers := int(k.questions.Add(1)), make(chan wire.Order, 1)
	k.waiting.Store(id, answers)
	defer k.waiting.Delete(id)
	k.conn.Send(wire.Report{Question: &wire.Question{ID: id, Prompt: prompt, Password: password}})
	select {
	case answer := <-answers:
		if answer.EOF {
			return "", io.EOF
		}
		return answer.Text, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (k *kernel) answer(order wire.Order) {
	if order.Kind == wire.OrderProceed {
		k.shown <- struct{}{}
	} else if answers, ok := k.waiting.Load(order.ID); ok {
		answers.(chan wire.Order) <- order
	}
}
