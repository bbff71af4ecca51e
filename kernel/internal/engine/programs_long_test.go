//go:build long

package engine

import (
	"context"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// beyondACell gives the programs of Go's own tests that cannot do in a cell what they do alone, and why.
var beyondACell = map[string]string{
	"fixedbugs/issue21808.go": "it needs stdout and stderr in order with each other, and a notebook keeps them apart",
	"fixedbugs/issue56990.go": "a library ends the process",
}

// TestLongProgramsOfGosDistribution pastes each program under GOROOT/test that states its output.
func TestLongProgramsOfGosDistribution(t *testing.T) {
	tests, ran := os.DirFS(filepath.Join(build.Default.GOROOT, "test")), 0
	u := newUser(t, testConfig(t))
	err := fs.WalkDir(tests, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || beyondACell[name] != "" {
			return err
		}
		program, _ := fs.ReadFile(tests, name)
		want, err := fs.ReadFile(tests, strings.TrimSuffix(name, ".go")+".out")
		if err != nil || !strings.HasPrefix(string(program), "// run\n") || strings.Contains(string(program), "//go:build") || strings.Contains(string(program), "os/exec") {
			return nil
		}
		u.run("%reset\nsyscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 4 << 30, Max: 4 << 30})")
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if got, report := u.try(ctx, string(program), new(recorder)); got != strings.TrimSpace(string(want)) || report != "" {
			t.Errorf("%s prints:\n%.300s\n%.300s\nwant:\n%.300s", name, got, report, want)
		}
		ran++
		return nil
	})
	if t.Log(ran, "programs"); err != nil || ran < 50 {
		t.Errorf("ran %d programs, with the error %v", ran, err)
	}
}
