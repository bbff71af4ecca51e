//go:build full

package notebooks_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// The runner has a store of its own, so the two agree only if they compute the same.
func TestFullFiguresEqualTheDemo(t *testing.T) {
	testenv.Home(t)
	runner := runnerPoints(t, map[string][]string{"demo": {"dimensions", "reduction", "precision", "avgprecision", "fmeasure"}})
	testenv.SharedHome(t)
	notebook := notebookPoints(t, "dimensions", "reduction", "-p", "realCorpora=false")
	checkSamePoints(t, runner, notebook)
}

// BenchmarkSlider moves lesson 3's α over all of GENIA's candidates, through
// Jupyter's own client, and times each move until the new table has arrived.
func BenchmarkSlider(b *testing.B) {
	testenv.SharedHome(b)
	b.Setenv("JUPYTER_DATA_DIR", b.TempDir())
	b.Setenv("JUPYTER_PREFER_ENV_PATH", "0")
	b.Setenv("PYTHONPATH", filepath.Join(testenv.Root(b), "kernel", "testdata"))
	command(b, testenv.Binary(b), "install")
	var seconds struct{ Median, Slowest, Compiled float64 }
	for b.Loop() {
		out := command(b, testenv.Need(b, "TERMHOOD_PYTHON"), "-B", filepath.Join("testdata", "slider.py"), "3-cvalue.ipynb")
		if err := json.Unmarshal(out, &seconds); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*seconds.Median, "ms/move")
	b.ReportMetric(1000*seconds.Slowest, "ms/slowest-move")
	b.ReportMetric(seconds.Median/seconds.Compiled, "move/cell")
}
