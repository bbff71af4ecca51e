package specs_test

import (
	"fmt"

	"github.com/termhood/termhood/experiments/specs"
)

func ExampleNames() {
	fmt.Println(specs.Names())
	// Output: [beyond beyond-normalization beyond-ranking contes cvalue demo]
}
