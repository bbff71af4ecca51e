package testenv

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/termhood/termhood/internal/progress"
)

// Folder returns a new folder of files, given as their names and contents in turn.
func Folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Warnings returns the test's context, and a function that gives the warnings
// that have been passed to it, one a line.
func Warnings(t testing.TB) (context.Context, func() string) {
	r := &recorder{}
	return progress.With(t.Context(), r), func() string {
		r.Lock()
		defer r.Unlock()
		return strings.Join(r.warnings, "\n")
	}
}

type recorder struct {
	sync.Mutex
	warnings []string
}

func (*recorder) Start(label string, total int64) progress.Bar {
	return progress.Start(context.Background(), label, total)
}

func (r *recorder) Warn(message string) {
	r.Lock()
	defer r.Unlock()
	r.warnings = append(r.warnings, message)
}
