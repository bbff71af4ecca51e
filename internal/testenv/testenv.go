// Package testenv gives tests the termhood binary, a private home folder, and
// the tools and corpora that the slower tiers find through the environment.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Need returns an environment variable, and fails the test if it is not set.
func Need(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf("this test needs %s; see CONTRIBUTING.md", name)
	}
	return value
}

// Home points TERMHOOD_HOME at an empty folder for the length of the test.
func Home(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("TERMHOOD_HOME", dir)
	return dir
}

// SharedHome points TERMHOOD_HOME at bin/home, which outlasts the test, so that
// the tests of all packages pay for the kernel's builds and the datasets once.
func SharedHome(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(Root(t), "bin", "home")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	// A module of its own keeps what is built there out of "go test ./...".
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module home\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TERMHOOD_HOME", dir)
	return dir
}

var root = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
})

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatalf("finding the module: %v", err)
	}
	return strings.TrimSpace(string(dir))
}

var built struct {
	sync.Once
	err error
}

// Binary brings bin/termhood up to date and returns its path. The tests of all
// packages share it, so it is linked once for each change to the source.
func Binary(t testing.TB) string {
	t.Helper()
	dir := Root(t)
	path := filepath.Join(dir, "bin", "termhood")
	built.Do(func() { built.err = build(dir, path) })
	if built.err != nil {
		t.Fatal(built.err)
	}
	return path
}

func build(dir, path string) error {
	// Packages are tested side by side, and must not run a binary that another is writing.
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()
	cmd := exec.Command("go", "build", "-o", path, ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building termhood: %w\n%s", err, out)
	}
	return nil
}
