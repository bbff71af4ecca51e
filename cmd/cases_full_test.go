//go:build full

package cmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// TestFullCases runs the small cases of names and files as people write them. Each folder's check.sh states the right result.
func TestFullCases(t *testing.T) {
	testenv.SharedHome(t)
	t.Setenv("PATH", filepath.Dir(testenv.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	checks, err := filepath.Glob(filepath.Join(testenv.Need(t, "TERMHOOD_CASES"), "files", "*", "check.sh"))
	if len(checks) == 0 {
		t.Fatalf("there are no cases: %v", err)
	}
	for _, check := range checks {
		t.Run(filepath.Base(filepath.Dir(check)), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Dir(check))); err != nil {
				t.Fatal(err)
			}
			if out, err := exec.CommandContext(t.Context(), "sh", filepath.Join(dir, "check.sh")).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
