package contes_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/lib/contes"
	"github.com/termhood/termhood/lib/ontology"
)

// The concepts of the paper's Figure 3 are numbered in the order of their ids.
const habitat, water, seaWater, food, milk, cheese = 0, 1, 2, 3, 4, 5

func figure3() *ontology.Ontology {
	o, err := ontology.New([]ontology.Concept{
		{ID: "0", Label: "habitat"},
		{ID: "01", Label: "water", Parents: []string{"0"}},
		{ID: "011", Label: "sea water", Parents: []string{"01"}},
		{ID: "02", Label: "food", Parents: []string{"0"}},
		{ID: "021", Label: "milk", Parents: []string{"02"}},
		{ID: "022", Label: "cheese", Parents: []string{"02"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	return o
}

// "Of" is a stop word and "raw" has no vector, so the term is the mean of two words.
func ExampleTermVector() {
	vectors := map[string][]float32{"milk": {1, 1}, "cheese": {1, -1}, "of": {9, 9}}
	fmt.Println(contes.TermVector("Cheese of raw milk", func(word string) ([]float32, bool) {
		vector, ok := vectors[word]
		return vector, ok
	}))
	// Output: [1 0]
}

func ExampleConceptVector() {
	fmt.Println(contes.ConceptVector(figure3(), milk, 1))
	// Output: [{0 1} {3 1} {4 1}]
}

// This is the cosine of the concepts 02 and 021 in the paper's Table 3.
func ExampleCosine() {
	fmt.Printf("%.4f\n", contes.Cosine([]float64{1, 0, 0, 1, 0, 0}, []float64{1, 0, 0, 1, 1, 0}))
	// Output: 0.8165
}

// Three terms in a plane fix the projection. A new term near that of cheese lands near its concept.
func ExampleFit() {
	o := figure3()
	terms := mat.NewDense(3, 2, []float64{-1, 0, 1, 1, 1, -1})
	vectorOf := func(concept int) contes.Vector { return contes.ConceptVector(o, concept, 1) }
	projection, err := contes.Fit(context.Background(), terms, []int{seaWater, milk, cheese}, vectorOf, o.Len(), 0)
	if err != nil {
		log.Fatal(err)
	}
	cheddar := projection.Apply(mat.NewDense(1, 2, []float64{0.8, -0.8})).RawRowView(0)
	for _, c := range []int{habitat, water, food, milk, cheese} {
		fmt.Printf("%s %.2f\n", o.Concept(c).Label, cheddar[c])
	}
	fmt.Println(projection.Matrix().Dims())
	// Output:
	// habitat 1.00
	// water 0.10
	// food 0.90
	// milk 0.05
	// cheese 0.85
	// 2 6
}

// Siblings share a parent and the root: 2·(0.65 + 0.65²) of 2·(1 + 0.65 + 0.65²).
func ExampleWang() {
	o := figure3()
	fmt.Printf("%.4f\n", contes.Wang(contes.ConceptVector(o, milk, contes.WangDecay), contes.ConceptVector(o, cheese, contes.WangDecay)))
	// Output: 0.5175
}
