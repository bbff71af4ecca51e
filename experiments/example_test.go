package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/pipeline"
)

func ExampleRun() {
	// This example keeps its results out of your store.
	dir, _ := os.MkdirTemp("", "store")
	defer os.RemoveAll(dir)
	ctx := store.With(context.Background(), store.Open(dir))

	results, err := experiments.Run(ctx, "demo", experiments.Options{Only: []string{"normalization"}, Set: []string{"dim=8"}})
	if err != nil {
		log.Fatal(err)
	}
	contes, _ := results.Value("normalization", "contes", "wang")
	baseline, _ := results.Value("normalization", "baseline", "wang")
	vectors, _ := experiments.Model[*pipeline.Vectors](ctx, results, "vectors")
	fmt.Println(contes > baseline, vectors.Table().Select("dimensions").Rows)
	// Output: true [[8]]
}
