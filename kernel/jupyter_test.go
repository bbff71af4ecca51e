//go:build full

package kernel_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// TestFullJupyterClient runs the tests in testdata, which drive the kernel through Jupyter's own client.
func TestFullJupyterClient(t *testing.T) {
	testenv.Need(t, "TERMHOOD_CASES")
	install(t)
	for _, module := range []string{"cases", "conformance", "session", "lifetime", "echo"} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			if out := run(t, python(t, "-m", "unittest", module)); !strings.HasSuffix(out, "\nOK\n") {
				t.Errorf("a test was skipped:\n%s", out)
			}
		})
	}
}

func TestFullLessonsUnderNbclient(t *testing.T) {
	install(t)
	for _, path := range lessons(t, "[1-9]-*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			run(t, python(t, "lessons.py", path))
		})
	}
}
