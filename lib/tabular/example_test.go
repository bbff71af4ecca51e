package tabular_test

import (
	"log"
	"os"

	"github.com/termhood/termhood/lib/tabular"
)

func Example() {
	t := tabular.New("model", "rprec")
	t.Add(tabular.Text("M1"), tabular.Number(0.509))
	t.Add(tabular.Text("Mα³c"), tabular.Number(0.5285))
	if err := t.WriteMarkdown(os.Stdout); err != nil {
		log.Fatal(err)
	}
	if err := t.WriteLaTeX(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// | model |  rprec |
	// | ----- | -----: |
	// | M1    | 0.5090 |
	// | Mα³c  | 0.5285 |
	// \begin{tabular}{lr}
	// \toprule
	// model & rprec \\
	// \midrule
	// M1 & 0.5090 \\
	// M\ensuremath{\alpha}\textsuperscript{3}c & 0.5285 \\
	// \bottomrule
	// \end{tabular}
}
