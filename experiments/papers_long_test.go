//go:build long

package experiments_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/testenv"
)

func TestLongThePapersGetAVerdictOnEveryCellAndRerunForFree(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	testenv.SharedHome(t)
	l, papers := newLab(t), []string{"contes", "cvalue", "beyond"}
	all, err := experiments.RunAll(t.Context(), papers, experiments.Options{Out: l.path("out")})
	l.must(err)
	for _, results := range all {
		for _, cell := range results.Cells().Rows {
			table, row, verdict, note := cell[0].String(), cell[1].String(), cell[5].String(), cell[6].String()
			exact := table == "table3" || table == "table9" || table == "table1" && row != "words"
			if strings.Contains(note, "This run does not compute it") || exact && verdict != "" && verdict != "matches" && verdict != "unchecked" {
				t.Errorf("%s: %v", results.Plan().Name(), cell)
			}
		}
		for _, claim := range results.Claims().Rows {
			if strings.Contains(claim[3].String(), "This run lacks") {
				t.Errorf("%s: %v", results.Plan().Name(), claim)
			}
		}
	}
	l.checkHeadlines()
	all, err = experiments.RunAll(t.Context(), papers, experiments.Options{})
	l.must(err)
	for _, results := range all {
		if results.Computed() > 0 {
			t.Errorf("a second run of %s computed %d tasks", results.Plan().Name(), results.Computed())
		}
	}
}

// checkHeadlines compares the README's table of results with the cells of the papers' runs.
func (l *lab) checkHeadlines() {
	readme, err := os.ReadFile("../README.md")
	l.must(err)
	for _, h := range []struct{ spec, cell, shown string }{
		{"contes", "table4,contes,score", "| %.3f (published: 0.5968"},
		{"cvalue", "split,m_a3c,test.ap", "| %.3f (published: 0.5407"},
		{"beyond", "normalization,best,bb3", "hidden test set) | %.3f |"},
		{"beyond", "ranking,best,genia", "other candidates) | %.3f |"},
		{"beyond", "spans,trained,ncbi.span_f1", "| | %.3f |"},
	} {
		cells, err := os.ReadFile(l.path("out/" + h.spec + "/results.csv"))
		l.must(err)
		_, rest, _ := strings.Cut(string(cells), "\n"+h.cell+",")
		text, _, _ := strings.Cut(rest, ",")
		value, err := strconv.ParseFloat(text, 64)
		l.must(err)
		if want := fmt.Sprintf(h.shown, value); !strings.Contains(string(readme), want) {
			l.Errorf("the README lacks %q, from the cell %s of %s", want, h.cell, h.spec)
		}
	}
}
