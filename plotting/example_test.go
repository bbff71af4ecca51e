package plotting_test

import (
	"fmt"
	"io"
	"log"

	"github.com/termhood/termhood/plotting"
)

// The scores are those of the talk on C-Value*, for GENIA's test part.
func Example() {
	figure := plotting.Bars([]string{"Frequency", "C-value", "M1", "Mα³c"},
		plotting.Series{Name: "R-precision", Y: []float64{0.4671, 0.3594, 0.5090, 0.5285}},
		plotting.Series{Name: "Average precision", Y: []float64{0.4441, 0.4147, 0.5124, 0.5407}})
	figure.X.Label, figure.Y.Label = "Model", "Score"
	figure.Width, figure.Font, figure.FontSize = 3.3, "serif", 8

	// figure.Save("scores.pdf") writes the same bytes to a file.
	if err := figure.Write(io.Discard, "pdf"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure)
	fmt.Println(figure.Table().Head(2))
	// Output:
	// Figure: Score by Model; 4 groups of 2 bars
	// series       x               y
	// R-precision  Frequency  0.4671
	// R-precision  C-value    0.3594
}
