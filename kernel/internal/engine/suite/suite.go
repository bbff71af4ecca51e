// Package suite runs a notebook's Test, Example and Benchmark functions with package testing.
// That package ends the process when a test panics or is interrupted, which would
// cost the notebook its variables, so each function is wrapped to fail in the ordinary way.
package suite

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/termhood/termhood/kernel/internal/engine/rt"
)

// A Suite is the functions to run.
type Suite struct {
	Tests      []testing.InternalTest
	Benchmarks []testing.InternalBenchmark
	Examples   []testing.InternalExample
}

// Test adds a test.
func (s *Suite) Test(name string, f func(*testing.T)) *Suite {
	s.Tests = append(s.Tests, testing.InternalTest{Name: name, F: func(t *testing.T) { guard(t, func() { f(t) }) }})
	return s
}

// Benchmark adds a benchmark.
func (s *Suite) Benchmark(name string, f func(*testing.B)) *Suite {
	s.Benchmarks = append(s.Benchmarks, testing.InternalBenchmark{Name: name, F: func(b *testing.B) { guard(b, func() { f(b) }) }})
	return s
}

// Example adds an example, with the comment that states its output.
func (s *Suite) Example(name string, f func(), comment string) *Suite {
	heading, rest, _ := strings.Cut(comment, ":")
	var output []string
	for line := range strings.Lines(rest) {
		output = append(output, strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "//"), " "))
	}
	run := func() {
		done := make(chan struct{})
		go func() {
			defer close(done)
			defer func() {
				if p := recover(); p != nil {
					fmt.Println("panic:", p)
				}
			}()
			f()
		}()
		<-done
	}
	s.Examples = append(s.Examples, testing.InternalExample{
		Name: name, F: run, Output: strings.Join(output, "\n"), Unordered: strings.Contains(strings.ToLower(heading), "unordered"),
	})
	return s
}

// guard calls f, and fails the test if that panics or is stopped from outside.
func guard(t testing.TB, f func()) {
	returned := false
	defer func() {
		if p := recover(); p != nil {
			fmt.Fprintln(t.Output(), "panic:", p)
		}
		if !returned && !t.Skipped() {
			t.FailNow()
		}
	}()
	f()
	returned = true
}

// Run runs the functions that match a pattern as "go test -v" does, and reports whether all passed.
func (s *Suite) Run(pattern string, m *testing.M) bool {
	settings := map[string]string{"test.v": "true", "test.run": pattern, "test.bench": "", "test.benchmem": "true"}
	if len(s.Benchmarks) > 0 {
		settings["test.v"], settings["test.bench"] = "false", cmp.Or(pattern, ".")
	}
	for name, value := range settings {
		_ = flag.Set(name, value) // MainStart has defined these flags.
	}
	return m.Run() == 0
}

// Fail fails the cell.
func Fail() { rt.Fail(errors.New("not all passed")) }
