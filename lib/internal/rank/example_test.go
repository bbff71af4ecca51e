package rank_test

import (
	"context"
	"fmt"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/rank"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	ctx := context.Background()
	documents := func(yield func(corpus.Document, error) bool) {
		yield(corpus.Document{Text: "The blood cell is alive. We counted each red blood cell. The red blood cell is small."}, nil)
	}
	set := must(extract.Extract(ctx, must(extract.Read(ctx, documents, "en", nil)), extract.Options{}))
	model := must(rank.Train(ctx, rank.Training{Options: rank.Options{Measure: "cvalue"}}))
	ranking := must(model.Rank(ctx, set))
	for _, i := range ranking.Order[:2] {
		fmt.Printf("%.3f %s\n", ranking.Scores[i], set.Candidates[i].Term)
	}
	// Output:
	// 4.000 red blood cell
	// 1.585 blood cell
}

var (
	ranked = [][]string{{"T cell"}, {"result"}, {"IL-2"}, {"kinase"}, {"study"}, {"role"}}
	gold   = rank.NewGold([]string{"t cell", "il - 2", "kinase", "monocyte"})
)

func ExampleJudge() {
	j := rank.Judge(ranked, gold)
	fmt.Printf("at 2: precision %.3f, recall %.3f, F-measure %.3f\n", j.Precision(2), j.Recall(2), j.FMeasure(2))
	fmt.Printf("R-precision %.3f, average precision %.3f\n", j.RPrecision(), j.AveragePrecision(j.Len()))
	fmt.Printf("of all gold: coverage %.3f, R-precision %.3f, average precision %.3f\n", j.RecallOfAll(j.Len()), j.RPrecisionOfAll(), j.AveragePrecisionOfAll())
	// Output:
	// at 2: precision 0.500, recall 0.333, F-measure 0.400
	// R-precision 0.667, average precision 0.806
	// of all gold: coverage 0.750, R-precision 0.750, average precision 0.604
}
