package corpus_test

import (
	"fmt"

	"github.com/termhood/termhood/lib/corpus"
)

func Example() {
	for _, s := range corpus.Sentences("Lee et al. found E. coli in the soil. It grew at 37 °C.", "en") {
		fmt.Println(s.Start, corpus.Words(s.Text))
	}
	// Output:
	// 0 [lee et al found e coli soil]
	// 38 [grew 37 c]
}
