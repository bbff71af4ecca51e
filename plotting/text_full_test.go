//go:build full

package plotting

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestFullPDFHoldsItsTextAndItsFont(t *testing.T) {
	f, path := twoLines(), filepath.Join(t.TempDir(), "figure.pdf")
	f.Width, f.Y.Label = 3.3, "Précision for α"
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	for command, wanted := range map[string][]string{
		"pdftotext": {"Précision for α", "MDS (Ferré)", "Dimensions", "No reduction", "1,000"},
		"pdffonts":  {"CID TrueType", "yes yes yes"},
		"pdfinfo":   {"237.6 x"},
	} {
		args := []string{path}
		if command == "pdftotext" {
			args = append(args, "-")
		}
		out, err := exec.Command(command, args...).CombinedOutput()
		for _, want := range wanted {
			if err != nil || !strings.Contains(string(out), want) || strings.Contains(string(out), "Type 3") {
				t.Errorf("%s does not show %q (error %v):\n%s", command, want, err, out)
			}
		}
	}
}
