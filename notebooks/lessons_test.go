// These tests run the lessons against the real kernel. After changing a lesson,
// or what one prints, save its outputs again with
//
//	go test ./notebooks -update
package notebooks_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	// The lessons run in the binary. Linking its code too keeps "go test" from reusing a pass after that code changes.
	_ "github.com/termhood/termhood/cmd"
	"github.com/termhood/termhood/internal/testenv"
)

var update = flag.Bool("update", false, "save the notebooks with their fresh outputs")

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// command runs a program and returns its standard output.
func command(t testing.TB, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", filepath.Base(name), strings.Join(args, " "), err, &stderr)
	}
	return out
}

// execute runs a notebook in an empty folder, where it may write, and returns it with its outputs.
func execute(t testing.TB, notebook []byte, args ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "notebook.ipynb")
	write(t, path, notebook)
	return command(t, testenv.Binary(t), append([]string{"notebook", "run", path}, args...)...)
}

// text is a string, which a notebook may hold as a list of lines.
type text string

func (s *text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*s = text(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// A cell holds a notebook cell's source, and the text of its outputs.
type cell struct {
	Type    string `json:"cell_type"`
	Source  text
	Count   *int `json:"execution_count"`
	Outputs []struct {
		Type   string `json:"output_type"`
		Name   string
		Text   text
		Evalue string
		Data   struct {
			Plain    text `json:"text/plain"`
			HTML     text `json:"text/html"`
			Markdown text `json:"text/markdown"`
			LaTeX    text `json:"text/latex"`
		}
	}
}

func cells(t testing.TB, notebook []byte) []cell {
	t.Helper()
	var parsed struct{ Cells []cell }
	if err := json.Unmarshal(notebook, &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Cells
}

// checkSaved compares the text outputs saved at path with fresh ones, or with -update replaces them.
func checkSaved(t *testing.T, path string, fresh []byte) {
	t.Helper()
	if *update {
		write(t, path, fresh)
	} else if diff := cmp.Diff(cells(t, read(t, path)), cells(t, fresh)); diff != "" {
		t.Errorf("%s has stale outputs; run this test with -update to save the fresh ones (-saved +fresh):\n%s", path, diff)
	}
}

func TestLessonsAreFresh(t *testing.T) {
	testenv.SharedHome(t)
	t.Setenv("TERMHOOD_DATA_MIRROR", t.TempDir()) // empty, so that no lesson can download a corpus
	for _, path := range glob(t, "[0-9]-*.ipynb") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			checkSaved(t, path, execute(t, read(t, path)))
		})
	}
}

// withCell returns a notebook with one more cell of code at its end.
func withCell(t *testing.T, notebook []byte, code string) []byte {
	t.Helper()
	var parts map[string]json.RawMessage
	var all []json.RawMessage
	source, _ := json.Marshal(code)
	if err := errors.Join(json.Unmarshal(notebook, &parts), json.Unmarshal(parts["cells"], &all)); err != nil {
		t.Fatal(err)
	}
	all = append(all, fmt.Appendf(nil, `{"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": %s}`, source))
	parts["cells"], _ = json.Marshal(all)
	notebook, _ = json.Marshal(parts)
	return notebook
}

func TestExercisesPassOnceTheyAreSolved(t *testing.T) {
	testenv.SharedHome(t)
	for _, answers := range txtar.Parse(read(t, "testdata/solutions.txtar")).Files {
		t.Run(answers.Name, func(t *testing.T) {
			t.Parallel()
			all := cells(t, execute(t, withCell(t, read(t, answers.Name), string(answers.Data)+"%test")))
			printed := ""
			for _, output := range all[len(all)-1].Outputs {
				printed += string(output.Text)
			}
			if strings.Count(printed, "--- PASS") != 2 {
				t.Errorf("two tests should pass:\n%s", printed)
			}
		})
	}
}

func TestNotebooksAreSmallAndLinked(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):]+\.ipynb)\)`)
	for _, path := range glob(t, "*.ipynb") {
		saved := read(t, path)
		if len(saved) > 1e6 {
			t.Errorf("%s has %d bytes, more than a megabyte", path, len(saved))
		}
		for _, c := range cells(t, saved) {
			for _, match := range link.FindAllStringSubmatch(string(c.Source), -1) {
				if _, err := os.Stat(match[1]); err != nil {
					t.Errorf("%s has a broken link: %v", path, err)
				}
			}
		}
	}
}
