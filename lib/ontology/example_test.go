package ontology_test

import (
	"context"
	"fmt"
	"log"

	"github.com/termhood/termhood/lib/ontology"
)

func Example() {
	o, err := ontology.Parse(context.Background(), "example", `id,label,parents
H:1,food,
H:2,dairy product,H:1
H:3,fermented food,H:1
H:4,cheese,H:2|H:3
`)
	if err != nil {
		log.Fatal(err)
	}
	cheese, _ := o.Index("H:4")
	for _, a := range o.Ancestors(cheese) {
		fmt.Println(a.Distance, o.Concept(a.Index).Label)
	}
	// Output:
	// 2 food
	// 1 dairy product
	// 1 fermented food
	// 0 cheese
}
