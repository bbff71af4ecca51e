package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

var errClosed = errors.New("the kernel is shutting down")

// A Session is one notebook's state. Execute and Comm run one at a time;
// the other methods may be called beside them.
type Session struct {
	config Config
	out    outlet
	// life ends with Close.
	life context.Context
	end  context.CancelFunc

	turn turn
	// named counts the cells that have had each number.
	named map[int]int

	mu   sync.Mutex
	boot *boot
}

// A boot is a backend that may still be starting.
type boot struct {
	done    chan struct{}
	backend *backend
	err     error
}

// Start returns at once and readies the toolchain in the background. What is
// missing, Go or a C compiler, is reported by the first cell.
func Start(config Config) *Session {
	config.Dir, _ = filepath.Abs(config.Dir)
	s := &Session{config: config, turn: make(turn, 1), named: map[int]int{}}
	s.life, s.end = context.WithCancel(context.Background())
	s.restart(nil)
	return s
}

// restart replaces the backend, unless another than old has been started meanwhile.
func (s *Session) restart(old *boot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.boot != old || s.life.Err() != nil {
		return
	}
	next := &boot{done: make(chan struct{})}
	s.boot = next
	go func() {
		defer close(next.done)
		if old != nil && old.backend != nil {
			old.backend.close()
		}
		var in installation
		if in, next.err = install(s.life, s.config); next.err == nil {
			next.backend, next.err = launch(s.life, in, s.config, &s.out)
		}
	}()
}

func (s *Session) latest() *boot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.boot
}

// ready waits for the backend. If it could not start, the next call tries again.
func (s *Session) ready(ctx context.Context) (*backend, error) {
	b := s.latest()
	select {
	case <-b.done:
		if b.err != nil || !b.backend.checker.alive() {
			if b.err == nil && s.life.Err() == nil {
				s.out.warn("The kernel has started afresh: all that the notebook declared is lost.")
			}
			s.restart(b)
			b = s.latest()
		}
	default:
	}
	// An ordinary start is over before it is worth a word.
	slow := time.After(2 * time.Second)
	for {
		select {
		case <-slow:
			defer progress.Start(ctx, "Building the kernel for this version of Go, which happens once", 0).Done()
		case <-ctx.Done():
			return nil, wire.Interrupted()
		case <-b.done:
			return b.backend, b.err
		}
	}
}

// exclusively runs work with a live backend, and gives its error the form of a cell's.
func (s *Session) exclusively(ctx context.Context, sink Sink, work func(context.Context, *backend) error) error {
	if !s.turn.take(ctx) {
		return wire.Interrupted()
	}
	defer s.turn.give()
	s.out.direct(sink)
	ctx = progress.With(ctx, render.ProgressTo(s.out.display))
	b, err := s.ready(ctx)
	if err == nil {
		if b.markUsed(); !b.worker.alive() {
			s.out.warn(b.revive(ctx).Traceback...)
		}
		err = work(ctx, b)
	}
	if failure := new(Error); errors.As(err, &failure) {
		return failure
	} else if err != nil {
		return wire.Fail("error", err.Error())
	}
	return nil
}

// Execute runs a cell. Ending ctx interrupts it. A failure is an *Error.
func (s *Session) Execute(ctx context.Context, c Cell, sink Sink) error {
	if strings.TrimSpace(c.Code) == "" {
		return nil
	}
	return s.exclusively(ctx, sink, func(ctx context.Context, b *backend) error {
		for _, id := range c.Deleted {
			s.out.remark(b.ledger.remove(id))
		}
		err := s.runCell(ctx, b, c)
		// While cells are waiting, as in Run All, those that are out of date may be among them.
		if c.Count > 0 && err == nil && s.latest().backend == b && (c.Queued == nil || !c.Queued()) {
			s.out.remark(b.ledger.news())
		}
		return err
	})
}

// runCell runs the code and the magics of a cell in turn, and enters it in the ledger.
func (s *Session) runCell(ctx context.Context, b *backend, c Cell) error {
	declared := func(name string) bool {
		reply, _ := b.checker.ask(ctx, wire.Request{Kind: wire.RequestList})
		return slices.ContainsFunc(reply.Names, func(n wire.Name) bool { return n.Name == name })
	}
	parts := cell.Parts(strings.ReplaceAll(strings.TrimPrefix(c.Code, "\ufeff"), "\r\n", "\n"), declared)
	if err := checkMagics(parts); err != nil {
		return err
	}
	r := newRecord(c)
	defer func() { b.enter(ctx, r) }()
	return s.runParts(ctx, &b, r, parts)
}

// runParts keeps b at the current backend, which %reset replaces.
func (s *Session) runParts(ctx context.Context, b **backend, r *record, parts []cell.Part) error {
	for i, part := range parts {
		current, err := s.ready(ctx)
		if err != nil {
			return err
		}
		*b, current.touched = current, r
		in := invocation{s, current, r, part.Args}
		switch part.Magic {
		case "":
			err = in.runCode(ctx, part.Code)
		case "%profile":
			if part.Args == "" {
				return in.profile(ctx, func() error { return s.runParts(ctx, b, r, parts[i+1:]) })
			}
			err = in.profile(ctx, func() error { return in.runCode(ctx, part.Args) })
		case "%refresh":
			err = refresh(ctx, in)
		default:
			err = magics[part.Magic](ctx, in)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// name returns what errors call a cell. Functions keep their cell's name, so
// each part of a cell, and a number that is used again, gets its own.
func (s *Session) name(count int) string {
	if s.named[count]++; s.named[count] > 1 {
		return fmt.Sprintf("In[%d.%d]", count, s.named[count])
	}
	return fmt.Sprintf("In[%d]", count)
}

// Comm hands a front end's message to the worker's handler, with no
// compilation, and returns when the handler has. Ending ctx interrupts it.
func (s *Session) Comm(ctx context.Context, message wire.Comm, sink Sink) error {
	return s.exclusively(ctx, sink, func(ctx context.Context, b *backend) error {
		_, err := b.obey(ctx, wire.Order{Kind: wire.OrderComm, Comm: message})
		return err
	})
}

// query asks the checker about code. It gives up on a package that takes long
// to compile, and Go's cache keeps the progress for the next time.
func (s *Session) query(ctx context.Context, kind wire.RequestKind, code string, offset int) (wire.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	b, err := s.ready(ctx)
	if err != nil {
		return wire.Reply{}, err
	}
	return b.checker.ask(ctx, wire.Request{Kind: kind, Code: code, Offset: offset})
}

// Complete lists the names that fit at a byte offset of code.
func (s *Session) Complete(ctx context.Context, code string, offset int) Completion {
	offset = min(max(offset, 0), len(code))
	if completion, ok := completeOutsideGo(code, offset, s.workingDir(), s.config.Choices); ok {
		return completion
	}
	reply, err := s.query(ctx, wire.RequestComplete, code, offset)
	if err != nil {
		return Completion{Start: offset, End: offset}
	}
	return reply.Completion
}

func (s *Session) workingDir() string {
	b := s.latest()
	select {
	case <-b.done:
		if b.backend != nil {
			return b.backend.place.Load().dir
		}
	default:
	}
	return s.config.Dir
}

// Inspect documents the name at a byte offset of code as a MIME bundle, or returns nil.
func (s *Session) Inspect(ctx context.Context, code string, offset int) map[string][]byte {
	offset = min(max(offset, 0), len(code))
	text := magicHelp(code, offset)
	if text == "" {
		reply, _ := s.query(ctx, wire.RequestInspect, code, offset)
		text = reply.Text
	}
	if text == "" {
		return nil
	}
	return map[string][]byte{render.Plain: []byte(text)}
}

// Close ends the session's processes and removes its files.
func (s *Session) Close() error {
	s.end()
	b := s.latest()
	if <-b.done; b.backend != nil {
		b.backend.close()
	}
	return nil
}

// Warm builds the checker, the worker and config's packages, so that the first
// cell is quick. It reports progress through ctx.
func Warm(ctx context.Context, config Config) error {
	bar := progress.Start(ctx, "Building the kernel", 0)
	in, err := install(ctx, config)
	if bar.Done(); err != nil {
		return err
	}
	b, err := launch(ctx, in, Config{Packages: config.Packages}, new(outlet))
	if err != nil {
		return err
	}
	defer b.close()
	code := ""
	for _, path := range config.Packages {
		code += fmt.Sprintf("import _ %q\n", path)
	}
	if err := b.run(ctx, "In[1]", code, true); err != nil || code == "" {
		return err
	}
	return os.WriteFile(in.file(warmFile), nil, 0o666)
}
