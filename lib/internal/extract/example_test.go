package extract_test

import (
	"context"
	"fmt"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
)

func Example() {
	ctx := context.Background()
	documents := func(yield func(corpus.Document, error) bool) {
		yield(corpus.Document{Text: "We studied the activation of human T cells."}, nil)
	}
	text, err := extract.Read(ctx, documents, "en", nil)
	if err != nil {
		panic(err)
	}
	set, err := extract.Extract(ctx, text, extract.Options{})
	if err != nil {
		panic(err)
	}
	for _, c := range set.Candidates {
		fmt.Printf("%-8s %s\n", c.Role, c.Term)
	}
	// Output:
	// root     activation of human t cells
	// head     activation
	// modifier human t cells
	// modifier human
	// head     t cells
	// modifier t
	// head     cells
}
