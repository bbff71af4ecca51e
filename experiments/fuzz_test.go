package experiments_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/fault"
)

// FuzzSpec checks that any text is either a plan or bad input, and never a crash.
func FuzzSpec(f *testing.F) {
	demo, _ := specs.Text("demo")
	f.Add(demo, "dim=5")
	f.Add("version: 1"+hostile, "s.c_m=[1, 2]")
	f.Add("version: 1"+splits, "split.seed={a: 1}")
	for _, c := range badSpecs {
		if len(c[0]) < 1000 {
			f.Add("version: 1\n"+c[0], "")
		}
	}
	path := filepath.Join(f.TempDir(), "spec.yaml")
	f.Fuzz(func(t *testing.T, text, setting string) {
		if strings.Contains(text+setting, " /") || strings.Contains(text+setting, "..") {
			t.Skip("a path outside the test's folder would be read and hashed")
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := experiments.Load(t.Context(), path, experiments.Options{Set: strings.FieldsFunc(setting, func(r rune) bool { return r == '\n' })})
		if err != nil && !fault.IsInput(err) {
			t.Errorf("not reported as bad input: %v", err)
		}
	})
}
