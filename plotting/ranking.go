package plotting

import (
	"slices"

	"github.com/termhood/termhood/lib/pipeline"
)

// Precision draws each model's precision against the number of ranked terms.
func Precision(curves *pipeline.Curves) *Figure {
	return rankingCurve(curves, "precision", "Precision")
}

// AveragePrecision draws each model's average precision against the number of ranked terms.
func AveragePrecision(curves *pipeline.Curves) *Figure {
	return rankingCurve(curves, "avgprecision", "Average precision")
}

// FMeasure draws each model's F-measure against the number of ranked terms.
func FMeasure(curves *pipeline.Curves) *Figure { return rankingCurve(curves, "fmeasure", "F-measure") }

func rankingCurve(curves *pipeline.Curves, column, axis string) *Figure {
	table := curves.Table()
	f := Lines(columns{name: "measure", x: "ranked", y: column}.series(table)...)
	f.X, f.Y.Label = Axis{Label: "Ranked terms", Log: true}, axis
	for _, r := range records(table) {
		f.Label(r.text("measure"), r.text("label"))
	}
	f.labels = slices.Compact(f.labels)
	return f
}

// Fitness draws the best and the mean fitness of each generation of the genetic algorithm.
func Fitness(fitness *pipeline.Fitness) *Figure {
	table := fitness.Table()
	var series []Series
	for _, column := range []string{"best", "mean"} {
		for _, s := range (columns{x: "generation", y: column}).series(table) {
			s.Name = column
			series = append(series, s)
		}
	}
	f := Lines(series...)
	f.X.Label, f.Y.Label = "Generation", "Fitness"
	f.labels = []label{{"best", "Best individual"}, {"mean", "Mean of the population"}}
	return f
}
