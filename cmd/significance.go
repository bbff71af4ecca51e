package cmd

import (
	"context"
	"slices"

	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// baseHelp ends the help of each command that scores one file and can test it against another.
const baseHelp = `With a second file as the base, each measure gets the base's value, the difference, its paired
95% interval from low to high, and the p-value of a paired randomisation test.`

// testAgainstBase has a row for each measure, with a system's value beside a base's and the test of their difference.
func testAgainstBase(ctx context.Context, system, base pipeline.Scored, measures ...string) (*tabular.Table, error) {
	table := tabular.New("measure", "value", "base", "difference", "low", "high", "p")
	for _, measure := range measures {
		comparison, err := pipeline.Compare(ctx, pipeline.CompareOptions{Measure: measure},
			pipeline.System{Name: "the second file", Scores: base}, pipeline.System{Name: "the first file", Scores: system})
		if err != nil {
			return nil, err
		}
		rows := comparison.Table().Select("measure", "score", "base_score", "difference", "low", "high", "p").Rows
		table.Add(rows[1]...) // The first row is the base's own.
	}
	return table, nil
}

// measureByMeasure turns a record into a row for each of its columns, but for those to leave out.
func measureByMeasure(record *tabular.Table, leaveOut ...string) *tabular.Table {
	table := tabular.New("measure", "value")
	for i, name := range record.Columns {
		if !slices.Contains(leaveOut, name) {
			table.Add(tabular.Text(name), record.Rows[0][i])
		}
	}
	return table
}
