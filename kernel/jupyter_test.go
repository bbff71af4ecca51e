//go:build full

package kernel_test

import (
	"os"
	"os/exec"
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

func TestFullALessonPairedByJupytextRuns(t *testing.T) {
	install(t)
	lesson := lessons(t, "3-*")[0]
	run(t, python(t, "-m", "jupytext", "--set-formats", "ipynb,md", lesson))
	paired := strings.TrimSuffix(lesson, ".ipynb") + ".md"
	text, err := os.ReadFile(paired)
	if err == nil {
		err = os.WriteFile(paired, append(text, "\n```go\n%time\nfmt.Sprint(\"from the text: \", candidates.Len() > 0)\n```\n"...), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	run(t, python(t, "-m", "jupytext", "--sync", paired))
	if out := run(t, exec.Command(testenv.Binary(t), "notebook", "run", lesson)); !strings.Contains(out, "from the text: true") {
		t.Errorf("the cell that was added to the text did not run:\n%s", out[max(len(out)-1000, 0):])
	}
}
