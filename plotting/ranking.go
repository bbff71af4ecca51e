package plotting

import (
	"slices"

	"github.com/termhood/termhood/lib/pipeline"
)

var rankedTerms = Axis{Label: "Ranked terms", Log: true}

// Precision draws each model's precision against the number of ranked terms.
func Precision(curves *pipeline.Curves) *Figure {
	return rankingCurve("Precision", curves, columns{x: "ranked", y: "precision"}, rankedTerms, "Precision")
}

// AveragePrecision draws each model's average precision against the number of ranked terms.
func AveragePrecision(curves *pipeline.Curves) *Figure {
	return rankingCurve("AveragePrecision", curves, columns{x: "ranked", y: "avgprecision"}, rankedTerms, "Average precision")
}

// FMeasure draws each model's F-measure against the number of ranked terms.
func FMeasure(curves *pipeline.Curves) *Figure {
	return rankingCurve("FMeasure", curves, columns{x: "ranked", y: "fmeasure"}, rankedTerms, "F-measure")
}

// PrecisionRecall draws each model's precision against its recall, as more and more of its terms are taken.
func PrecisionRecall(curves *pipeline.Curves) *Figure {
	return rankingCurve("PrecisionRecall", curves, columns{x: "recall", y: "precision"}, Axis{Label: "Recall"}, "Precision")
}

// rankingCurve draws two columns of the curves, with a line for each measure.
func rankingCurve(function string, curves *pipeline.Curves, drawn columns, x Axis, yLabel string) *Figure {
	if curves == nil {
		return givenNil(function, "curves")
	}
	table := curves.Table()
	drawn.name = "measure"
	f := Lines(drawn.series(table)...)
	f.X, f.Y.Label = x, yLabel
	for _, r := range records(table) {
		f.Label(r.text("measure"), r.text("label"))
	}
	f.labels = slices.Compact(f.labels)
	return f
}

// Fitness draws the best and the mean fitness of each generation of the genetic algorithm.
func Fitness(fitness *pipeline.Fitness) *Figure {
	if fitness == nil {
		return givenNil("Fitness", "fitness")
	}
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
