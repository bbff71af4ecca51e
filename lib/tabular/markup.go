package tabular

import (
	"fmt"
	"io"
	"strings"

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
	if t.err != nil {
		return "error: " + t.err.Error()
	}
	v := t.view().flattened()
	lines := v.lines(notation{escape: func(s string) string { return s }, mark: "*"})
	align(lines, v.columns, 0)
	var out []string
	if t.Title != "" {
		out = append(out, oneLine(t.Title))
	}
	for _, line := range lines {
		out = append(out, strings.TrimRight(strings.Join(line, "  "), " "))
	}
	if note := v.note(t.Note); note != "" {
		out = append(out, oneLine(note))
	}
	return strings.Join(out, "\n")
}

// WriteText writes the table as aligned text, with its title and note.
func (t *Table) WriteText(w io.Writer) error {
	return t.write(w, t.String()+"\n")
}

// write writes the text of a table, unless a verb failed.
func (t *Table) write(w io.Writer, text string) error {
	if t.err != nil {
		return t.err
	}
	_, err := io.WriteString(w, text)
	return err
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`,
	"~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")

// WriteMarkdown writes a pipe table between its title, in bold, and its note, in italics.
func (t *Table) WriteMarkdown(w io.Writer) error {
	v := t.view().flattened()
	lines, layouts := v.lines(notation{markdownEscaper.Replace, "**", "**", `\*`}), v.columns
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
	if note := paragraph(v.note(t.Note)); note != "" {
		fmt.Fprintf(&b, "\n*%s*\n", note)
	}
	return t.write(w, b.String())
}
