package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
	"unicode/utf8"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// An outlet passes output to the latest sink, one piece at a time.
type outlet struct {
	mu   sync.Mutex
	sink Sink
}

func (o *outlet) direct(sink Sink) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sink = sink
}

func (o *outlet) send(to func(Sink)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.sink != nil {
		to(o.sink)
	}
}

func (o *outlet) display(d wire.Display) { o.send(func(s Sink) { s.Display(d) }) }

func (o *outlet) print(text string) { o.send(func(s Sink) { s.Stream("stdout", text) }) }

func (o *outlet) warn(lines ...string) {
	for _, line := range lines {
		o.send(func(s Sink) { s.Stream("stderr", line+"\n") })
	}
}

func (o *outlet) input(ctx context.Context, q *wire.Question) (string, error) {
	var sink Sink
	if o.send(func(s Sink) { sink = s }); sink == nil {
		return "", io.EOF
	}
	return sink.Input(ctx, q.Prompt, q.Password)
}

// A stream carries a worker's stdout or stderr to an outlet.
type stream struct {
	name string
	pipe *os.File
	raw  syscall.RawConn
	out  *outlet

	mu     sync.Mutex
	buffer [64 << 10]byte
	// held is the length of an unfinished rune at the start of buffer.
	held int
	// tail is the latest text, where a dying worker says why.
	tail string
}

// newStream returns a stream, and the end that the worker writes.
func newStream(name string, out *outlet) (*stream, *os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	s := &stream{name: name, pipe: r, out: out}
	if s.raw, err = r.SyscallConn(); err != nil {
		return nil, nil, errors.Join(err, r.Close(), w.Close())
	}
	go func() {
		for open := true; open; {
			err := s.raw.Read(func(fd uintptr) bool {
				n, err := s.read(fd)
				open = n != 0
				return !errors.Is(err, syscall.EAGAIN)
			})
			open = open && err == nil
		}
	}()
	return s, w, nil
}

// flush passes on what has been written so far. It does not wait for a writer
// that goes on: a few reads hold all that a pipe can.
func (s *stream) flush() {
	_ = s.raw.Control(func(fd uintptr) {
		for range 16 {
			if n, _ := s.read(fd); n < len(s.buffer)-utf8.UTFMax {
				return
			}
		}
	})
}

// read passes on what one read finds, without waiting.
func (s *stream) read(fd uintptr) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := syscall.Read(int(fd), s.buffer[s.held:])
	if n <= 0 {
		return n, err
	}
	data := s.buffer[:s.held+n]
	whole := len(data)
	for start := whole - 1; start >= max(len(data)-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(data[start]) {
			if !utf8.FullRune(data[start:]) {
				whole = start
			}
			break
		}
	}
	if text := string(data[:whole]); text != "" {
		const kept = 2000
		s.tail = s.tail[max(len(s.tail)-kept, 0):] + text[max(len(text)-kept, 0):]
		s.out.send(func(sink Sink) { sink.Stream(s.name, text) })
	}
	s.held = copy(s.buffer[:], data[whole:])
	return n, nil
}

func (s *stream) latest() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tail
}
