package cmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func TestTheWalkFromTextToAnAnnotatedCorpusRuns(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "own-data.md"))
	if err != nil {
		t.Fatal(err)
	}
	var script string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1) {
		script += string(block[1])
	}
	shell := exec.CommandContext(t.Context(), "sh", "-ec", script)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "PATH="+filepath.Dir(testenv.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := shell.CombinedOutput(); err != nil || strings.Contains(string(out), "warning") {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, want := range map[string]string{
		"page.html": "</mark>", "missing.csv": ",head\n", "annotations.tsv": "raw goat milk\tHAB:085", "brat/sample-001.ann": "HAB:085", "second-round.tsv": "HAB:085",
	} {
		if got, err := os.ReadFile(filepath.Join(shell.Dir, name)); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
