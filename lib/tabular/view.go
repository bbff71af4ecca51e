package tabular

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxDecimals is how finely the formats for people show a number, unless they are told.
const maxDecimals = 4

// A view is a table as people read it: what the text, Markdown, HTML and LaTeX formats have in common.
type view struct {
	columns []layout
	rows    [][]field
	// footnotes explain the marks.
	footnotes []string
}

// A layout is how one column is shown.
type layout struct {
	style
	name     string
	place    int // in the table
	decimals int
	right    bool // the column holds numbers, or texts that start as numbers do, like "0.56 ± 0.01"
}

// A field is a cell as it is shown.
type field struct {
	text, deviation, aside string
	bold, marked           bool
}

func (t *Table) view() view {
	var v view
	within := map[string]bool{}
	for _, name := range t.Columns {
		s := t.styles[name]
		within[s.deviation], within[s.aside], within[s.pValue] = true, true, true
	}
	for j, name := range t.Columns {
		if name == "" || !within[name] {
			v.columns = append(v.columns, t.layout(j))
		}
	}

	v.rows = make([][]field, len(t.Rows))
	for _, l := range v.columns {
		best, marks := l.bestText(t.Rows), false
		for i, row := range t.Rows {
			f := t.field(l, row)
			f.bold, marks = best != "" && f.text == best, marks || f.marked
			v.rows[i] = append(v.rows[i], f)
		}
		if note := fmt.Sprintf("p < %v", l.level); marks && !slices.Contains(v.footnotes, note) {
			v.footnotes = append(v.footnotes, note)
		}
	}
	return v
}

func (t *Table) layout(j int) layout {
	l := layout{style: t.styles[t.Columns[j]], place: j}
	l.name = oneLine(cmp.Or(l.label, t.Columns[j]))
	figures, words := 0, 0
	for _, row := range t.Rows {
		c := cellAt(row, j)
		if _, ok := c.Float(); ok || isFigure(c.text) {
			figures++
		} else if c.text != "" {
			words++
		}
		if c.kind == number {
			_, fraction, _ := strings.Cut(c.String(), ".")
			l.decimals = min(max(l.decimals, len(fraction)), maxDecimals)
		}
	}
	if l.right = figures > words; l.digits != nil {
		l.decimals = *l.digits
	}
	return l
}

func isFigure(s string) bool {
	return strings.ContainsAny(s, "0123456789") && strings.Trim(s, "0123456789.,+-−±%()[] ") == ""
}

func (t *Table) field(l layout, row []Cell) field {
	f := field{text: l.show(cellAt(row, l.place))}
	if j := t.Column(l.deviation); l.deviation != "" && j >= 0 && !cellAt(row, j).isMissing() {
		f.deviation = l.show(cellAt(row, j))
	}
	if j := t.Column(l.aside); l.aside != "" && j >= 0 {
		f.aside = oneLine(cellAt(row, j).String())
	}
	if j := t.Column(l.pValue); l.pValue != "" && j >= 0 {
		p, ok := cellAt(row, j).Float()
		f.marked = ok && p < l.level
	}
	return f
}

// bestText returns the column's best value as it is shown, or "" if none is to be bold.
func (l layout) bestText(rows [][]Cell) string {
	var best Cell
	for i := 0; i < len(rows) && l.best != 0; i++ {
		if c := cellAt(rows[i], l.place); !c.IsText() && compareCells(c, best, -l.best) < 0 {
			best = c
		}
	}
	return l.show(best)
}

// show returns a cell as people read it, on one line.
func (l layout) show(c Cell) string {
	f, isNumber := c.Float()
	switch size := math.Abs(f); {
	case isNumber && l.percent && c.finite():
		return fixed(100*f, l.decimals) + "%"
	case c.kind != number:
		return oneLine(c.String())
	case l.digits == nil && size != 0 && size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(f, 'g', 3, 64)
	}
	return fixed(f, l.decimals)
}

// fixed writes a number with so many decimals. One that rounds to zero has no sign.
func fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// A notation is how a format escapes text, sets it in bold and marks it.
type notation struct {
	escape             func(string) string
	boldStart, boldEnd string
	mark               string
}

// lines returns the header and then each row in a notation.
func (v view) lines(n notation) [][]string {
	lines := make([][]string, 1, 1+len(v.rows))
	for _, l := range v.columns {
		lines[0] = append(lines[0], n.escape(l.name))
	}
	for _, row := range v.rows {
		line := make([]string, len(row))
		for j, f := range row {
			if line[j] = n.escape(f.text); f.bold {
				line[j] = n.boldStart + line[j] + n.boldEnd
			}
			if f.deviation != "" {
				line[j] += n.escape(" ± " + f.deviation)
			}
			if f.marked {
				line[j] += n.mark
			}
			if f.aside != "" {
				line[j] += n.escape(" " + f.aside)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// A span is a run of columns under one upper header, which may be empty.
type span struct {
	header      string
	from, width int
}

// spans returns the upper row of headers, or nil if there is none.
func (v view) spans() []span {
	if !slices.ContainsFunc(v.columns, func(l layout) bool { return l.group != "" }) {
		return nil
	}
	var spans []span
	for j, l := range v.columns {
		if j > 0 && l.group != "" && l.group == v.columns[j-1].group {
			spans[len(spans)-1].width++
		} else {
			spans = append(spans, span{oneLine(l.group), j, 1})
		}
	}
	return spans
}

// flattened returns the view with each upper header joined to those below it, for a format that has one row of headers.
func (v view) flattened() view {
	v.columns = slices.Clone(v.columns)
	for j, l := range v.columns {
		if l.group != "" {
			v.columns[j].name = oneLine(l.group) + ": " + l.name
		}
	}
	return v
}

// note returns the footnotes and then a table's own note.
func (v view) note(own string) string {
	if len(v.footnotes) == 0 {
		return own
	}
	return strings.TrimSpace("* " + strings.Join(v.footnotes, ", or ") + ". " + own)
}

// oneLine turns tabs, line breaks and other control characters into spaces.
func oneLine(s string) string {
	if isPrintableASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' || 0x7f <= r && r <= 0x9f || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, s)
}

func isPrintableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}
