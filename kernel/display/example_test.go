package display_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/kernel/display"
)

// In a notebook these are formatted text and a table. Elsewhere they are plain text.
func ExampleShow() {
	if err := display.Show(display.Markdown("The **identity**:"), mat.NewDiagDense(2, []float64{1, 1})); err != nil {
		log.Fatal(err)
	}
	// Output:
	// The **identity**:
	// 2×2 matrix
	//      0  1
	//   0  1  0
	//   1  0  1
}

func ExampleLive() {
	var status display.Live
	for generation := range 2 {
		if err := status.Show(fmt.Sprint("generation ", generation)); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// generation 0
	// generation 1
}

func ExampleInteract() {
	err := display.Interact(context.Background(), strings.Repeat, display.TextBox("text", "ab"), display.Slider("times", 0, 10, 1, 3))
	if err != nil {
		log.Fatal(err)
	}
	// Output: ababab
}
