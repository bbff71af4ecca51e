package display

import (
	"strings"

	"github.com/termhood/termhood/kernel/internal/render"
)

// HTML is markup that is shown as it is. Escape other people's text before it goes in.
type HTML string

// Markdown is text that is shown formatted, with mathematics between dollar signs.
type Markdown string

// LaTeX is a formula. One with no dollar sign or environment is set as a displayed equation.
type LaTeX string

// SVG is the text of an SVG file. JupyterLab shows it only in a trusted notebook.
type SVG string

// PNG is the content of a PNG file.
type PNG []byte

// MIMEBundle returns the markup, and its source as plain text.
func (h HTML) MIMEBundle() (map[string][]byte, error) {
	return bundleOf(render.HTML, []byte(h), string(h)), nil
}

// MIMEBundle returns the text, and its source as plain text.
func (m Markdown) MIMEBundle() (map[string][]byte, error) {
	return bundleOf("text/markdown", []byte(m), string(m)), nil
}

// MIMEBundle returns the formula, and its source as plain text.
func (l LaTeX) MIMEBundle() (map[string][]byte, error) {
	formula := string(l)
	if !strings.Contains(strings.ReplaceAll(formula, `\$`, ""), "$") && !strings.HasPrefix(strings.TrimSpace(formula), `\begin`) {
		formula = "$$" + formula + "$$"
	}
	return bundleOf("text/latex", []byte(formula), string(l)), nil
}

// MIMEBundle returns the image, and a placeholder as plain text.
func (s SVG) MIMEBundle() (map[string][]byte, error) {
	return bundleOf("image/svg+xml", []byte(s), "<SVG image>"), nil
}

// MIMEBundle returns the image, and a placeholder as plain text.
func (p PNG) MIMEBundle() (map[string][]byte, error) {
	return bundleOf(render.PNG, p, "<PNG image>"), nil
}

func bundleOf(mimeType string, content []byte, text string) map[string][]byte {
	return map[string][]byte{mimeType: content, render.Plain: []byte(render.Text(text))}
}
