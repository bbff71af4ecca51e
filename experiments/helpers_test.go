package experiments_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/store"
)

// given is a step that costs nothing, and whose records repeat its parameters.
const given = "use: cvalue_star"

// A lab is a folder for specs and their outputs, with a store of its own.
type lab struct {
	*testing.T
	ctx context.Context
	dir string
}

func newLab(t *testing.T) lab {
	return lab{t, store.With(t.Context(), store.Open(t.TempDir())), t.TempDir()}
}

func (l lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l lab) must(err error) {
	if l.Helper(); err != nil {
		l.Fatal(err)
	}
}

// write makes a file, and returns its path.
func (l lab) write(name, text string) string {
	l.Helper()
	l.must(os.MkdirAll(filepath.Dir(l.path(name)), 0o777))
	l.must(os.WriteFile(l.path(name), []byte(text), 0o666))
	return l.path(name)
}

func (l lab) read(name string) string {
	l.Helper()
	data, err := os.ReadFile(l.path(name))
	l.must(err)
	return string(data)
}

// run runs a spec's text, less its version, into out/spec.
func (l lab) run(text string, set ...string) *experiments.Results {
	l.Helper()
	results, err := experiments.Run(l.ctx, l.write("spec.yaml", "version: 1\n"+text), experiments.Options{Out: l.path("out"), Set: set})
	l.must(err)
	return results
}

// table runs a spec's text, and returns its table t as CSV.
func (l lab) table(text string, set ...string) string {
	l.Helper()
	l.run(text, set...)
	return l.read("out/spec/tables/t.csv")
}

// outputs returns the content of the files in a folder, but for run.json.
func (l lab) outputs(dir string) map[string]string {
	l.Helper()
	files := map[string]string{}
	l.must(fs.WalkDir(os.DirFS(l.path(dir)), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && d.Name() != "run.json" {
			files[name] = l.read(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}
