package dataset_test

import (
	"context"
	"fmt"
	"log"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/dataset"
)

func Example() {
	info, _ := dataset.Lookup("sample/train")
	fmt.Println(info.Title)
	for d, err := range dataset.Mentions(context.Background(), corpus.Options{}, "sample/train") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(d.ID, d.Mentions[0].Text, d.Mentions[0].Concepts)
		break
	}
	// Output:
	// A small model-labelled teaching sample on where bacteria live
	// sample-001 raw milk [HAB:085]
}
