package ontology_test

import (
	"fmt"
	"log"

	"github.com/termhood/termhood/lib/ontology"
)

func Example() {
	o, err := ontology.New([]ontology.Concept{
		{ID: "H:1", Label: "food"},
		{ID: "H:2", Label: "dairy product", Parents: []string{"H:1"}},
		{ID: "H:3", Label: "fermented food", Parents: []string{"H:1"}},
		{ID: "H:4", Label: "cheese", Parents: []string{"H:2", "H:3"}},
	})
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
