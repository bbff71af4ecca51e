//go:build full

package experiments_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/testenv"
)

func TestFullTheSpecsHoldEveryPublishedNumber(t *testing.T) {
	l := newLab(t)
	data, err := os.ReadFile(filepath.Join(testenv.Need(t, "TERMHOOD_PAPERS"), "published.csv"))
	l.must(err)
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	l.must(err)
	want, got := map[[4]string]string{}, map[[4]string]string{}
	for _, row := range rows[1:] {
		want[[4]string(row)] = row[4]
	}
	for _, name := range []string{"contes", "cvalue"} {
		s, err := spec.Load(l.ctx, name, nil)
		l.must(err)
		for _, table := range s.Grids() {
			for _, row := range table.Value.Published {
				for _, cell := range row.Value {
					got[[4]string{name, table.Key.Value, row.Key.Value, cell.Key.Value}] = cell.Value.Value
				}
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-published +specs)\n%s", diff)
	}
}
