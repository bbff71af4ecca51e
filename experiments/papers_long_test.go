//go:build long

package experiments_test

import (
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
	all, err = experiments.RunAll(t.Context(), papers, experiments.Options{})
	l.must(err)
	for _, results := range all {
		if results.Computed() > 0 {
			t.Errorf("a second run of %s computed %d tasks", results.Plan().Name(), results.Computed())
		}
	}
}
