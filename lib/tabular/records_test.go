package tabular_test

import (
	"os"

	"github.com/termhood/termhood/lib/tabular"
)

func ExampleFromRecords() {
	type result struct {
		MentionID string
		APLow     float64
		Right     bool `column:"correct"`
		Rank      *int
	}
	_ = tabular.FromRecords(result{"T1", 0.5, true, new(3)}, result{MentionID: "T2"}).WriteCSV(os.Stdout)
	// Output:
	// mention_id,ap_low,correct,rank
	// T1,0.5,1,3
	// T2,0,0,
}
