//go:build full || long

package kernel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// install gives the test a Jupyter configuration of its own, with the kernel installed and built.
func install(t *testing.T) {
	t.Helper()
	testenv.SharedHome(t)
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("JUPYTER_PREFER_ENV_PATH", "0")
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	t.Setenv("TERMHOOD_PROGRAM", testenv.Binary(t))
	run(t, exec.Command(testenv.Binary(t), "install"))
}

func python(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(testenv.Need(t, "TERMHOOD_PYTHON"), args...)
	cmd.Dir = "testdata"
	return cmd
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// lessons returns the notebooks in a copy of their folder, since running them may write files.
func lessons(t *testing.T, pattern string) []string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "notebooks"))); err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob(filepath.Join(dir, pattern+".ipynb"))
	if len(paths) == 0 {
		t.Fatalf("no notebook matches %s: %v", pattern, err)
	}
	return paths
}
