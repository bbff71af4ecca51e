package dataset_test

import (
	"fmt"

	"github.com/termhood/termhood/lib/dataset"
)

func Example() {
	info, _ := dataset.Lookup("sample/train")
	fmt.Println(info.Title, info.Parts)
	// Output:
	// A small model-labelled teaching sample on where bacteria live [train dev test]
}
