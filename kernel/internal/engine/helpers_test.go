package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

// A recorder keeps a cell's streams and the text of its displays, in order.
type recorder struct {
	mu      sync.Mutex
	text    strings.Builder
	answers []string
	// printed, if set, is called with each piece of a stream.
	printed func(string)
}

func (r *recorder) Stream(_, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.text.WriteString(text); r.printed != nil {
		r.printed(text)
	}
}

func (r *recorder) Display(d wire.Display) {
	if !render.IsFleeting(d.ID) {
		r.Stream("", string(d.Bundle[render.Plain])+"\n")
	}
}

func (r *recorder) Comm(c wire.Comm) { r.Stream("", c.Type+" "+c.ID+"\n") }

func (r *recorder) Input(context.Context, string, bool) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.answers) == 0 {
		return "", io.EOF
	}
	answer := r.answers[0]
	r.answers = r.answers[1:]
	return answer, nil
}

func (r *recorder) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.TrimSpace(r.text.String())
}

// A user runs numbered cells in a session.
type user struct {
	*Session
	t     testing.TB
	count int
}

func testConfig(t testing.TB) Config {
	return Config{Source: os.DirFS(testenv.Root(t)), Home: testenv.SharedHome(t), Dir: t.TempDir()}
}

func newUser(t testing.TB, config Config) *user {
	u := &user{Session: Start(config), t: t}
	t.Cleanup(func() { _ = u.Close() })
	return u
}

// try returns a cell's output, and the report of its failure.
func (u *user) try(ctx context.Context, code string, out *recorder) (output, report string) {
	u.t.Helper()
	u.count++
	if err := u.Execute(ctx, Cell{Code: code, Count: u.count}, out); err != nil {
		failure := new(Error)
		if !errors.As(err, &failure) {
			u.t.Fatalf("the failure of %q is a %T", code, err)
		}
		report = strings.Join(failure.Traceback, "\n")
	}
	return out.String(), report
}

// run returns the output of a cell that must succeed.
func (u *user) run(code string) string {
	u.t.Helper()
	output, report := u.try(u.t.Context(), code, new(recorder))
	if report != "" {
		u.t.Fatalf("cell:\n%s\nfailed:\n%s\nafter printing:\n%s", code, report, output)
	}
	return output
}

func (u *user) shows(code, want string) {
	u.t.Helper()
	if got := u.run(code); got != want {
		u.t.Errorf("cell:\n%s\nshows:\n%s\nwant:\n%s", code, got, want)
	}
}

func (u *user) fails(code, want string) {
	u.t.Helper()
	if output, report := u.try(u.t.Context(), code, new(recorder)); report == "" || !strings.Contains(report, want) {
		u.t.Errorf("cell:\n%s\nshows %q and fails with:\n%s\nwant a failure with %q", code, output, report, want)
	}
}
