// Package process runs a user's program so that it never outlives the work that started it.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/termhood/termhood/internal/fault"
)

// Run runs a program with its arguments in the folder dir, with no shell and no
// input. When the program ends, or ctx does, it kills all that the program started.
// The error of a program that fails shows the end of its stderr.
func Run(ctx context.Context, dir string, words []string) error {
	var stderr tail
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = dir, &stderr, ownGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// A child that the program leaves behind may hold its stderr open for ever.
	cmd.WaitDelay = 200 * time.Millisecond

	// Linux ties the program's life to that of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return errors.Join(ctx.Err(), fault.Inputf("it cannot be started: %w", err))
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // This fails if nothing is left of the group, as is usual.

	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case stderr.String() == "":
		return fmt.Errorf("%w, with nothing on its stderr", err)
	}
	return fmt.Errorf("%w; its stderr ends:\n%s", err, &stderr)
}

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

const (
	tailBytes = 4000
	tailLines = 20
)

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

// String returns the last lines, indented. A progress bar's redrawings count as lines.
func (t *tail) String() string {
	text := string(bytes.ToValidUTF8(t.data, []byte("?")))
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	return "  " + strings.Join(lines[max(0, len(lines)-tailLines):], "\n  ")
}
