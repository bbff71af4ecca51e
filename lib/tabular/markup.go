package tabular

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"
)

// columnWidths measures text the same way in every locale.
var columnWidths = &runewidth.Condition{StrictEmojiNeutral: true}

// align pads each field to the width of its column, and at least to narrowest.
func align(lines [][]string, layouts []layout, narrowest int) {
	for j, l := range layouts {
		width := narrowest
		for _, line := range lines {
			width = max(width, columnWidths.StringWidth(line[j]))
		}
		// One very long text must not widen every other row.
		width = min(width, 80)
		for _, line := range lines {
			if l.right {
				line[j] = columnWidths.FillLeft(line[j], width)
			} else {
				line[j] = columnWidths.FillRight(line[j], width)
			}
		}
	}
}

// String returns the table as aligned text, with its title and note.
func (t *Table) String() string {
	lines, layouts := t.shown(func(s string) string { return s })
	align(lines, layouts, 0)
	var out []string
	if t.Title != "" {
		out = append(out, oneLine(t.Title))
	}
	for _, line := range lines {
		out = append(out, strings.TrimRight(strings.Join(line, "  "), " "))
	}
	if t.Note != "" {
		out = append(out, oneLine(t.Note))
	}
	return strings.Join(out, "\n")
}

// WriteText writes the table as aligned text, with its title and note.
func (t *Table) WriteText(w io.Writer) error {
	_, err := io.WriteString(w, t.String()+"\n")
	return err
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`,
	"~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")

// WriteMarkdown writes a pipe table between its title, in bold, and its note, in italics.
func (t *Table) WriteMarkdown(w io.Writer) error {
	lines, layouts := t.shown(markdownEscaper.Replace)
	align(lines, layouts, 3)
	rule := make([]string, len(layouts))
	for j, l := range layouts {
		rule[j] = strings.Repeat("-", columnWidths.StringWidth(lines[0][j]))
		if l.right {
			rule[j] = rule[j][1:] + ":"
		}
	}
	paragraph := func(s string) string { return markdownEscaper.Replace(strings.TrimSpace(oneLine(s))) }
	var b strings.Builder
	if title := paragraph(t.Title); title != "" {
		fmt.Fprintf(&b, "**%s**\n\n", title)
	}
	for _, line := range append([][]string{lines[0], rule}, lines[1:]...) {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(line, " | "))
	}
	if note := paragraph(t.Note); note != "" {
		fmt.Fprintf(&b, "\n*%s*\n", note)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteHTML writes a table element, with the title as its caption and the note as its foot.
func (t *Table) WriteHTML(w io.Writer) error {
	lines, layouts := t.shown(html.EscapeString)
	var b strings.Builder
	row := func(tag string, line []string) {
		b.WriteString("<tr>")
		for j, field := range line {
			side := "left"
			if layouts[j].right {
				side = "right"
			}
			fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, side, field)
		}
		b.WriteString("</tr>\n")
	}
	// The classes stop Jupyter's MathJax from reading a text between dollar signs as a formula.
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore">` + "\n")
	if t.Title != "" {
		fmt.Fprintf(&b, "<caption style=\"caption-side:top;text-align:left\">%s</caption>\n", html.EscapeString(t.Title))
	}
	b.WriteString("<thead>\n")
	row("th", lines[0])
	b.WriteString("</thead>\n<tbody>\n")
	for _, line := range lines[1:] {
		row("td", line)
	}
	b.WriteString("</tbody>\n")
	if t.Note != "" {
		fmt.Fprintf(&b, "<tfoot><tr><td colspan=\"%d\" style=\"text-align:left\"><em>%s</em></td></tr></tfoot>\n",
			len(t.Columns), html.EscapeString(t.Note))
	}
	b.WriteString("</table>\n")
	_, err := io.WriteString(w, b.String())
	return err
}

// A notebook shows a table whole up to longestShown rows, and the first shortenedTo of a longer one.
const (
	longestShown = 60
	shortenedTo  = 20
)

// MIMEBundle shows the table in a notebook, as HTML and as text. Of a table
// with more than 60 rows it shows the first 20.
func (t *Table) MIMEBundle() (map[string][]byte, error) {
	if n := len(t.Rows); n > longestShown {
		t = t.Head(shortenedTo)
		t.Note = strings.TrimSpace(fmt.Sprintf("The first %d of %s rows. %s", shortenedTo, humanize.Comma(int64(n)), t.Note))
	}
	var b strings.Builder
	if err := t.WriteHTML(&b); err != nil {
		return nil, err
	}
	return map[string][]byte{"text/plain": []byte(t.String()), "text/html": []byte(b.String())}, nil
}
