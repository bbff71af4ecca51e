//go:build full || long

package notebooks_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/testenv"
)

const figuresNotebook = "figures.ipynb"

// printPoints is a cell that prints what the notebook drew as results.csv has it: table, row, column and value.
const printPoints = `
for id, f := range map[string]*plotting.Figure{%q: figure7, %q: figure8, "precision": precision, "avgprecision": avgPrecision, "fmeasure": fMeasure} {
	for _, row := range f.Table().Rows {
		fmt.Printf("%%s,%%s,%%s,%%s\n", id, row[0], row[1], row[2])
		for _, line := range f.References {
			fmt.Printf("%%s,%%s,%%s,%%v\n", id, line.Name, row[1], line.Y)
		}
	}
}`

// points maps "table,row,column" to a value, with all its digits.
type points map[string]string

func (p points) add(t *testing.T, data []byte) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		p[strings.Join(row[:3], ",")] = row[3]
	}
}

// notebookPoints runs figures.ipynb, and names its first two figures as given.
func notebookPoints(t *testing.T, dimensions, reduction string, args ...string) points {
	t.Helper()
	var notebook map[string]any
	if err := json.Unmarshal(read(t, figuresNotebook), &notebook); err != nil {
		t.Fatal(err)
	}
	notebook["cells"] = append(notebook["cells"].([]any), map[string]any{
		"cell_type": "code", "id": "points", "metadata": struct{}{}, "outputs": []any{}, "execution_count": nil,
		"source": fmt.Sprintf(printPoints, dimensions, reduction),
	})
	longer, err := json.Marshal(notebook)
	if err != nil {
		t.Fatal(err)
	}
	ran, drawn := cells(t, execute(t, longer, args...)), points{}
	var printed []byte
	for _, output := range ran[len(ran)-1].Outputs {
		printed = append(printed, output.Text...)
	}
	drawn.add(t, printed)
	return drawn
}

// runnerPoints runs specs, each for only the figures given.
func runnerPoints(t *testing.T, figures map[string][]string) points {
	t.Helper()
	out, found := t.TempDir(), points{}
	for _, spec := range slices.Sorted(maps.Keys(figures)) {
		args := []string{"run", spec, "--out", out}
		for _, id := range figures[spec] {
			args = append(args, "--only", id)
		}
		command(t, testenv.Binary(t), args...)
		found.add(t, read(t, filepath.Join(out, spec, "results.csv")))
	}
	delete(found, "table,row,column")
	return found
}

func checkSamePoints(t *testing.T, runner, notebook points) {
	t.Helper()
	if diff := cmp.Diff(runner, notebook); diff != "" || len(runner) == 0 {
		t.Errorf("the notebook does not draw the runner's %d points (-runner +notebook):\n%s", len(runner), diff)
	}
}
