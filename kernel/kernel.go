// Package kernel is a Jupyter kernel for Go. Cells are compiled by the real
// compiler, and their values stay from one cell to the next.
//
// It knows nothing of terminology: a [Config] says which packages a notebook
// starts with. Cells show rich output through package display.
package kernel

import (
	"context"
	"io"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/message"
	"github.com/termhood/termhood/kernel/internal/server"
)

// Config says what cells are built against.
type Config struct {
	// Source is this module's source, from go.mod down.
	Source fs.FS
	// Home is the folder that keeps builds between sessions.
	Home string
	// Packages are import paths that a cell may use by name, with no import line.
	Packages []string
	// Choices, unless it is nil, lists what Tab offers in a string, given the field that
	// the string sets, if any, and the function in whose call it stands.
	Choices func(field, function string) []string
}

// engine returns the configuration of a session whose cells run in dir.
func (c Config) engine(dir string) engine.Config {
	return engine.Config{Source: c.Source, Home: c.Home, Dir: dir, Packages: c.Packages, Choices: c.Choices}
}

// Serve runs a kernel at the addresses of a Jupyter connection file, until a
// client shuts it down, ctx ends, or the process that JPY_PARENT_PID names
// does. SIGINT interrupts the running cell. Refused messages are noted on diagnostics.
func Serve(ctx context.Context, config Config, connectionFile string, diagnostics io.Writer) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	connection, err := message.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	s, err := server.Listen(connection, log.New(diagnostics, "termhood kernel: ", 0))
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	orphaned := parentWatch()
	go func() {
		for tick := time.Tick(parentCheckEvery); ; {
			select {
			case <-interrupts:
				s.Interrupt()
			case <-tick:
				if orphaned() {
					stop()
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	session := engine.Start(config.engine(""))
	s.Serve(ctx, session)
	return session.Close()
}

const parentCheckEvery = 250 * time.Millisecond

// parentWatch returns a function that reports whether the Jupyter process that started the kernel has ended.
func parentWatch() func() bool {
	pid, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	switch {
	case err != nil || pid <= 0:
		return func() bool { return false }
	case pid == os.Getppid(): // this also sees a parent that is dead but not yet reaped
		return func() bool { return os.Getppid() != pid }
	}
	return func() bool { return syscall.Kill(pid, 0) == syscall.ESRCH }
}
