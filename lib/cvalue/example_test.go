package cvalue_test

import (
	"fmt"

	"github.com/termhood/termhood/lib/cvalue"
)

// "blood cell" has two words and occurs 10 times, 4 of them in "red blood cell".
func ExampleCValue() {
	fmt.Printf("%.3f\n", cvalue.CValue(2, 10, []int{4}))
	// Output: 9.510
}

// With the α_R that the talk reports for Mα³c, short root terms are preferred.
func ExampleLengthWeight() {
	for _, length := range []int{1, 3, 8} {
		fmt.Printf("%.3f\n", cvalue.LengthWeight(length, 1.1014))
	}
	// Output:
	// 1.000
	// 0.254
	// -0.134
}

// For β above 1, unbalanced frequencies cost more than balanced ones.
func ExampleNorm() {
	fmt.Printf("%.2f %.2f\n", cvalue.Norm([]int{5, 5}, 1), cvalue.Norm([]int{9, 1}, 1))
	fmt.Printf("%.2f %.2f\n", cvalue.Norm([]int{5, 5}, 2), cvalue.Norm([]int{9, 1}, 2))
	// Output:
	// 10.00 10.00
	// 7.07 9.06
}

// These are the parameters that the talk reports for Mα³c on GENIA. They favour
// a long modifier over a head of the same length and frequency.
func ExampleStar() {
	fitted := cvalue.Parameters{AlphaR: 1.1014, AlphaH: 1.0344, AlphaM: 0, BetaH: 1, BetaM: 1, CH: 0.91, CM: 0.91}
	for _, role := range []cvalue.Role{cvalue.Head, cvalue.Modifier} {
		fmt.Printf("%s %.3f\n", role, cvalue.Star(fitted, role, 2, 10, []int{4}))
	}
	// Output:
	// head 3.502
	// modifier 10.080
}

// M1 counts the occurrences that no parent accounts for: here 6, and then all 10.
func ExampleM1() {
	fmt.Printf("%.3f %.3f\n", cvalue.M1(2, 10, []int{4}), cvalue.M1(2, 10, nil))
	// Output: 3.510 5.850
}

// In this ranking of six terms, the first, third and fourth are annotated.
var r = cvalue.CountHits(true, false, true, true, false, false)

// The first 1, 2, 3, 4 and 5 terms hold 1, 1, 2, 3 and 3 annotated ones.
func ExampleFitness() {
	fmt.Println(cvalue.Fitness(r, 6))
	// Output: 10
}

// The talk extracts 49,249 candidates from GENIA.
func ExampleFitnessRanks() {
	fmt.Println(cvalue.FitnessRanks(49249))
	// Output: [8208 16416 24624 32832 41040]
}

func ExamplePrecision() {
	fmt.Println(cvalue.Precision(r, 2), cvalue.Precision(r, 4))
	// Output: 0.5 0.75
}

func ExampleRecall() {
	fmt.Printf("%.3f %.3f\n", cvalue.Recall(r, 2), cvalue.Recall(r, 4))
	// Output: 0.333 1.000
}

func ExampleFMeasure() {
	fmt.Printf("%.3f\n", cvalue.FMeasure(cvalue.Precision(r, 2), cvalue.Recall(r, 2)))
	// Output: 0.400
}

// Three terms are annotated, and two of them are among the first three.
func ExampleRPrecision() {
	fmt.Printf("%.3f\n", cvalue.RPrecision(r))
	// Output: 0.667
}

// The precision at the three annotated terms is 1/1, 2/3 and 3/4.
func ExampleAveragePrecision() {
	fmt.Printf("%.3f\n", cvalue.AveragePrecision(r, 6))
	// Output: 0.806
}
