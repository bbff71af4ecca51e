package word2vec_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/termhood/termhood/lib/internal/word2vec"
)

func ExampleTrain() {
	text := "bacteria grow in raw milk\nbacteria grow in wet soil"
	corpus, err := word2vec.NewCorpus(func(yield func([]string, error) bool) {
		for line := range strings.Lines(text) {
			if !yield(strings.Fields(line), nil) {
				return
			}
		}
	}, "")
	if err != nil {
		log.Fatal(err)
	}
	model, err := word2vec.Train(context.Background(), corpus, word2vec.Options{Arch: word2vec.SkipGram, Dim: 50})
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := model.Vectors()
	if err != nil {
		log.Fatal(err)
	}
	soil, _ := vectors.Lookup("soil")
	fmt.Println(vectors.Len(), "words;", len(soil), "values for soil")
	// Output: 7 words; 50 values for soil
}

func ExampleRead() {
	glove := strings.NewReader("soil 0.5 0.25\nmilk -1 2\n")
	vectors, err := word2vec.Read(context.Background(), "glove.txt", glove, "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(vectors.Lookup("milk"))
	// Output: [-1 2] true
}
