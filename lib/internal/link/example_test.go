package link_test

import (
	"context"
	"fmt"
	"log"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/ontology"
)

// figure3 returns the paper's abstract ontology. Its concepts are numbered in this order.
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

func plane() *word2vec.Vectors {
	v, err := word2vec.New([]string{"sea", "ocean", "milk", "cheese", "cheddar"}, 2, []float32{
		-1, 0, -0.9, 0.1, 1, 1, 1, -1, 0.9, -0.8,
	})
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// CONTES finds the concepts of words that it was not trained on, through their vectors.
func Example() {
	ctx, o := context.Background(), figure3()
	model, err := link.Train(ctx, link.Training{Ontology: o, Vectors: plane(), Mentions: link.Mentions{List: []corpus.Mention{
		{Text: "sea", Concepts: []string{"011"}},
		{Text: "milk", Concepts: []string{"021"}},
		{Text: "cheese", Concepts: []string{"022"}},
	}}}, link.Options{})
	if err != nil {
		log.Fatal(err)
	}
	mentions := []corpus.Mention{{Text: "the ocean"}, {Text: "Cheddar"}, {Text: "granite"}}
	predictions, err := model.Predict(ctx, link.Mentions{List: mentions}, link.PredictOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for i, p := range predictions {
		fmt.Printf("%s: %s, unknown %t\n", mentions[i].Text, o.Concept(p.Concepts[0].Concept).Label, p.Unknown)
	}
	// Output:
	// the ocean: sea water, unknown false
	// Cheddar: cheese, unknown false
	// granite: habitat, unknown true
}

// These are the values of the paper's Table 3.
func ExampleSpace_Nearest() {
	o := figure3()
	for _, near := range link.NewSpace(o, 1).Nearest(3) {
		fmt.Printf("Concept %s %.4f\n", o.Concept(near.Concept).ID, near.Score)
	}
	// Output:
	// Concept 02 1.0000
	// Concept 021 0.8165
	// Concept 022 0.8165
	// Concept 0 0.7071
	// Concept 01 0.5000
	// Concept 011 0.4082
}

// With one dimension, the siblings 021 and 022 can no longer be told apart.
func ExampleDecompose() {
	d, err := link.Decompose(context.Background(), figure3(), 1, link.PCA)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f %.4f\n", d.Reduce(1).Cosine(4, 5), d.Reduce(5).Cosine(4, 5))
	// Output: 1.0000 0.1000
}

func ExampleEvaluate() {
	fmt.Printf("%+.4v\n", link.Evaluate(figure3(), []string{"021", "022"}, []string{"021"}))
	// Output: {Wang:0.8392 Strict:0.3333 Accuracy:1}
}
