//go:build long

package notebooks_test

import (
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

func TestLongFiguresEqualThePapers(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	runner := runnerPoints(t, map[string][]string{"contes": {"figure7", "figure8"}, "cvalue": {"precision", "avgprecision", "fmeasure"}})
	checkSamePoints(t, runner, notebookPoints(t, "figure7", "figure8"))
	checkSaved(t, figuresNotebook, execute(t, read(t, figuresNotebook)))
}

func TestLongLessonsOnTheRealCorpora(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	for _, path := range glob(t, "[23]-*.ipynb") {
		execute(t, read(t, path), "-p", "realCorpora=true")
	}
}
