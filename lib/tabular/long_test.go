//go:build long

package tabular

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestLongLaTeXCompiles typesets every character up to the CJK blocks, at the start of a row and within it.
func TestLongLaTeXCompiles(t *testing.T) {
	var source strings.Builder
	source.WriteString("\\documentclass{article}\n\\usepackage{booktabs}\n\\begin{document}\n")
	for start := rune(0); start < 0x3100; start += 32 {
		table := New("alone", "within", "number")
		table.Title, table.Note = "α\n\\stop", "50%"
		for r := start; r < start+32; r++ {
			table.Add(Text(string(r)), Text("a"+string(r)+string(r)+"α"+string(r)+"\u0301"), Number(-float64(r)))
		}
		source.WriteString(written(t, table.WriteLaTeX) + "\n")
	}
	source.WriteString("\\end{document}\n")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "all.tex"), []byte(source.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out[max(len(out)-1500, 0):])
	}
	if log, err := os.ReadFile(filepath.Join(dir, "all.log")); err != nil || strings.Contains(string(log), "Missing character") {
		t.Errorf("a character was dropped, or there is no log: %v", err)
	}
}
