package engine

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"time"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// A child is a process in a group of its own, which sends In and receives Out.
// It ends by itself when the kernel does, since its connection closes.
type child[In, Out any] struct {
	*wire.Conn[In, Out]
	cmd *exec.Cmd
	// ended is closed once the process is gone and all it sent has been handled.
	ended chan struct{}
}

// startChild starts cmd, and calls handle with each message that it sends.
func startChild[In, Out any](cmd *exec.Cmd, handle func(*child[In, Out], In)) (*child[In, Out], error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirIn.Close(), ourOut.Close())
	}
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := errors.Join(cmd.Start(), theirIn.Close(), theirOut.Close()); err != nil {
		return nil, errors.Join(err, ourIn.Close(), ourOut.Close())
	}
	c := &child[In, Out]{wire.NewConn[In, Out](ourIn, ourOut), cmd, make(chan struct{})}
	go func() {
		defer close(c.ended)
		for message, err := c.Receive(); err == nil; message, err = c.Receive() {
			handle(c, message)
		}
		c.kill()
		_ = errors.Join(cmd.Wait(), ourIn.Close(), ourOut.Close())
	}()
	return c, nil
}

func (c *child[In, Out]) kill() {
	if c.alive() {
		_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL)
	}
}

func (c *child[In, Out]) alive() bool {
	select {
	case <-c.ended:
		return false
	default:
		return true
	}
}

// A turn lets one caller in at a time, and lets the others give up.
type turn chan struct{}

func (t turn) take(ctx context.Context) bool {
	select {
	case t <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (t turn) give() { <-t }

type checkerProcess struct {
	*child[wire.Reply, wire.Request]
	turn    turn
	replies chan wire.Reply
}

func startChecker(cmd *exec.Cmd) (*checkerProcess, error) {
	c := &checkerProcess{turn: make(turn, 1), replies: make(chan wire.Reply)}
	var err error
	c.child, err = startChild(cmd, func(_ *child[wire.Reply, wire.Request], reply wire.Reply) { c.replies <- reply })
	return c, err
}

// ask returns the checker's reply, whose failure is also the error. Slow work shows as ctx's progress.
func (c *checkerProcess) ask(ctx context.Context, request wire.Request) (wire.Reply, error) {
	if !c.turn.take(ctx) {
		return wire.Reply{}, wire.Interrupted()
	}
	defer c.turn.give()
	c.Send(request)
	bar := progress.Start(context.Background(), "", 0)
	defer func() { bar.Done() }()
	for cancelled := ctx.Done(); ; {
		select {
		case <-cancelled:
			cancelled = nil
			c.Send(wire.Request{Kind: wire.RequestCancel})
		case <-c.ended:
			return wire.Reply{}, wire.Fail("error", "the process that compiles cells has ended")
		case reply := <-c.replies:
			switch {
			case reply.Status != "":
				before := bar
				bar = progress.Start(ctx, reply.Status, 0)
				before.Done()
			case reply.Failure == nil:
				return reply, nil
			case ctx.Err() != nil:
				return reply, wire.Interrupted()
			default:
				return reply, reply.Failure
			}
		}
	}
}

// close stops the request that is running, with the commands that it has started.
func (c *checkerProcess) close() {
	c.Send(wire.Request{Kind: wire.RequestCancel})
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if c.turn.take(ctx) {
		defer c.turn.give()
	}
	c.kill()
	<-c.ended
}

type workerProcess struct {
	*child[wire.Report, wire.Order]
	out            *outlet
	stdout, stderr *stream
	outcomes       chan *wire.Outcome

	mu sync.Mutex
	// asking lasts as long as the order that is running.
	asking context.Context
}

func startWorker(cmd *exec.Cmd, out *outlet) (*workerProcess, error) {
	w := &workerProcess{out: out, outcomes: make(chan *wire.Outcome, 1)}
	var stdout, stderr *os.File
	var err error
	if w.stdout, stdout, err = newStream("stdout", out); err != nil {
		return nil, err
	}
	defer func() { _ = stdout.Close() }()
	if w.stderr, stderr, err = newStream("stderr", out); err != nil {
		return nil, err
	}
	defer func() { _ = stderr.Close() }()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	w.child, err = startChild(cmd, w.handle)
	return w, err
}

func (w *workerProcess) handle(c *child[wire.Report, wire.Order], report wire.Report) {
	w.flush()
	switch {
	case report.Display != nil:
		w.out.display(*report.Display)
		c.Send(wire.Order{Kind: wire.OrderProceed})
	case report.Comm != nil:
		w.out.send(func(s Sink) { s.Comm(*report.Comm) })
		c.Send(wire.Order{Kind: wire.OrderProceed})
	case report.Question != nil:
		w.mu.Lock()
		defer w.mu.Unlock()
		go func(ctx context.Context) {
			line, err := "", ctx.Err()
			if err == nil {
				line, err = w.out.input(ctx, report.Question)
			}
			c.Send(wire.Order{Kind: wire.OrderAnswer, ID: report.Question.ID, Text: line, EOF: err != nil})
		}(w.asking)
	case report.Outcome != nil:
		w.outcomes <- report.Outcome
	}
}

func (w *workerProcess) flush() {
	w.stdout.flush()
	w.stderr.flush()
}

// obey returns an order's outcome, or nil if the worker has died.
func (w *workerProcess) obey(ctx context.Context, order wire.Order) *wire.Outcome {
	// A worker answers an interrupt within a second, unless the whole process is stuck.
	const patience = 5 * time.Second
	// A question ends only after the worker has heard of the interrupt, lest the cell read on.
	asking, stopAsking := context.WithCancel(context.WithoutCancel(ctx))
	defer stopAsking()
	w.mu.Lock()
	w.asking = asking
	w.mu.Unlock()
	w.Send(order)
	var stuck <-chan time.Time
	for interrupted := ctx.Done(); ; {
		select {
		case outcome := <-w.outcomes:
			return outcome
		case <-w.ended:
			return nil
		case <-interrupted:
			interrupted, stuck = nil, time.After(patience)
			w.Send(wire.Order{Kind: wire.OrderInterrupt})
			stopAsking()
		case <-stuck:
			w.kill()
		}
	}
}

var lastWords = regexp.MustCompile(`(?m)^(fatal error|panic): .*`)

// close ends the worker and all that it started, and says how it ended.
func (w *workerProcess) close() (cause string) {
	w.kill()
	<-w.ended
	w.flush()
	_ = errors.Join(w.stdout.pipe.Close(), w.stderr.pipe.Close())
	if said := lastWords.FindAllString(w.stderr.latest(), -1); said != nil && w.cmd.ProcessState.ExitCode() == 2 {
		return said[len(said)-1]
	}
	return w.cmd.ProcessState.String()
}
