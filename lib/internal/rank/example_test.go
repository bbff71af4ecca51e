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

// "blood cell" occurs 10 times, 4 of them in "red blood cell".
func ExampleCValue() {
	fmt.Printf("%.3f\n", rank.CValue(2, 10, []int{4}))
	// Output: 9.510
}

// The same term under M1, and under the parameters that the talk reports for Mα³c.
func ExampleCValueStar() {
	fitted := rank.Parameters{AlphaR: 1.1014, AlphaH: 1.0344, AlphaM: 0, BetaH: 1, BetaM: 1, CH: 0.91, CM: 0.91}
	fmt.Printf("%.3f\n", rank.CValueStar(rank.Uniform(1, 1, 1), extract.Head, 2, 10, []int{4}))
	fmt.Printf("%.3f\n", rank.CValueStar(fitted, extract.Head, 2, 10, []int{4}))
	// Output:
	// 3.510
	// 3.502
}

// With the talk's α_R for Mα³c, short root terms are preferred.
func ExampleLengthWeight() {
	fmt.Printf("%.3f %.3f %.3f\n", rank.LengthWeight(1, 1.1014), rank.LengthWeight(3, 1.1014), rank.LengthWeight(8, 1.1014))
	// Output: 1.000 0.254 -0.134
}

// For β above 1, unbalanced frequencies cost more than balanced ones.
func ExampleNorm() {
	fmt.Printf("%.2f %.2f\n", rank.Norm([]int{5, 5}, 1), rank.Norm([]int{9, 1}, 1))
	fmt.Printf("%.2f %.2f\n", rank.Norm([]int{5, 5}, 2), rank.Norm([]int{9, 1}, 2))
	// Output:
	// 10.00 10.00
	// 7.07 9.06
}

var (
	ranked = [][]string{{"T cell"}, {"result"}, {"IL-2"}, {"kinase"}, {"study"}, {"role"}}
	gold   = rank.NewGold([]string{"t cell", "il - 2", "kinase", "monocyte"})
)

func ExampleFitness() {
	// The gold terms among the first 1, 2, 3, 4 and 5 number 1, 1, 2, 3 and 3.
	fmt.Println(rank.Fitness(rank.Judge(ranked, gold), 6))
	// Output: 10
}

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
