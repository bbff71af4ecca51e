//go:build long

package engine

import (
	"fmt"
	"runtime"
	"testing"
)

func TestLongGeneratedNotebooks(t *testing.T) {
	const total, perSession = 2000, 50
	for first := 0; first < total; first += perSession {
		t.Run(fmt.Sprint("from seed ", first), func(t *testing.T) {
			compareGenerated(t, newUser(t, testConfig(t)), first, perSession)
		})
	}
}

// TestLongAnotherToolchain needs the next release of Go, which the go command fetches.
func TestLongAnotherToolchain(t *testing.T) {
	config := testConfig(t)
	before := newUser(t, config)
	before.shows("version := runtime.Version()\nversion", runtime.Version())

	const next = "go1.27.3"
	t.Setenv("GOTOOLCHAIN", next)
	u := newUser(t, config)
	u.shows("runtime.Version()", next)
	u.allThin()
	u.shows("type Box struct{ n int }\nfunc (b Box) Map[T any](f func(int) T) T { return f(b.n) }\nBox{4}.Map(strconv.Itoa) + \"!\"", "4!")
	for _, name := range []string{"values", "language", "failure"} {
		runNotebook(newUser(t, config), name)
	}
	compareGenerated(t, newUser(t, config), 0, 10)
	before.shows("fmt.Sprint(version == runtime.Version())", "true")
}
