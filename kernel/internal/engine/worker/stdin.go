package worker

import (
	"context"
	"errors"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/termhood/termhood/kernel/internal/engine/host"
)

// A stdin feeds os.Stdin with lines from the user. It asks for one only when
// a cell waits to read, which shows in the lock that package os holds meanwhile.
type stdin struct {
	asking atomic.Bool
	waited int // how many polls in a row found a reader waiting

	// original keeps the collector from closing descriptor 0.
	original os.File

	mu     sync.Mutex
	file   *os.File // what os.Stdin is a copy of
	reader int
	writer *os.File // nil once the input has ended
	lock   *uint64  // nil if this Go keeps it elsewhere
}

func newStdin() *stdin {
	s := &stdin{original: *os.Stdin}
	s.renew()
	return s
}

// renew undoes the end of the input. It overwrites *os.Stdin, so that a
// bufio.Reader from an earlier cell reads on.
func (s *stdin) renew() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writer != nil {
		return
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	s.reader, s.writer = ends[0], os.NewFile(uintptr(ends[1]), "input")
	s.file = os.NewFile(uintptr(ends[0]), "/dev/stdin")
	s.lock = lockOf(s.file)
	*standardInput = *s.file
	if s.lock == nil {
		s.end()
	}
}

// standardInput is os.Stdin, even if a cell sets that to another file.
var standardInput = os.Stdin

func lockOf(file *os.File) *uint64 {
	v := reflect.ValueOf(file)
	for _, field := range []string{"file", "pfd", "fdmu", "state"} {
		if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
			return nil
		}
		v = v.FieldByName(field)
	}
	if v.Kind() != reflect.Uint64 {
		return nil
	}
	return (*uint64)(v.Addr().UnsafePointer())
}

func (s *stdin) end() {
	if s.writer != nil {
		_ = s.writer.Close()
		s.writer = nil
	}
}

// release ends the input of a cell that is stopped, which may be waiting to read.
func (s *stdin) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.end()
}

// starved reports whether a read is in progress with nothing to read.
func (s *stdin) starved() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	const readLock = 1 << 1
	if s.writer == nil || atomic.LoadUint64(s.lock)&readLock == 0 {
		return false
	}
	_, _, err := syscall.Recvfrom(s.reader, make([]byte, 1), syscall.MSG_PEEK|syscall.MSG_DONTWAIT)
	return errors.Is(err, syscall.EAGAIN)
}

// poll asks for a line if a reader has waited for a few polls. One poll could
// catch a reader that has just taken the last byte.
func (s *stdin) poll(ctx context.Context) {
	if s.asking.Load() || !s.starved() {
		s.waited = 0
		return
	}
	if s.waited++; s.waited < 3 {
		return
	}
	s.asking.Store(true)
	go func() {
		defer s.asking.Store(false)
		line, err := host.Input(ctx, "", false)
		s.mu.Lock()
		defer s.mu.Unlock()
		const controlD = "\x04"
		if err != nil || line == controlD {
			s.end()
		} else if writer := s.writer; writer != nil {
			// A line longer than the socket's buffer waits for its reader.
			go func() { _, _ = writer.WriteString(line + "\n") }()
		}
	}()
}
