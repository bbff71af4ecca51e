package tabular

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

var htmlNotation = notation{html.EscapeString, "<b>", "</b>", "<sup>*</sup>"}

// WriteHTML writes a table element, with the title as its caption and the note as its foot.
func (t *Table) WriteHTML(w io.Writer) error { return t.write(w, t.view().html(t.Title, t.Note)) }

func (v view) html(title, note string) string {
	var b strings.Builder
	// The classes stop Jupyter's MathJax from reading a text between dollar signs as a formula.
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore">` + "\n")
	if title != "" {
		fmt.Fprintf(&b, "<caption style=\"caption-side:top;text-align:left\">%s</caption>\n", html.EscapeString(title))
	}
	b.WriteString("<thead>\n")
	if spans := v.spans(); spans != nil {
		b.WriteString("<tr>")
		for _, s := range spans {
			fmt.Fprintf(&b, `<th colspan="%d" style="text-align:center">%s</th>`, s.width, html.EscapeString(s.header))
		}
		b.WriteString("</tr>\n")
	}
	lines := v.lines(htmlNotation)
	b.WriteString(v.htmlRow("th", lines[0]) + "</thead>\n<tbody>\n")
	for _, line := range lines[1:] {
		b.WriteString(v.htmlRow("td", line))
	}
	b.WriteString("</tbody>\n")
	if note = v.note(note); note != "" {
		fmt.Fprintf(&b, "<tfoot><tr><td colspan=\"%d\" style=\"text-align:left\"><em>%s</em></td></tr></tfoot>\n", len(v.columns), html.EscapeString(note))
	}
	return b.String() + "</table>\n"
}

func (v view) htmlRow(tag string, line []string) string {
	var b strings.Builder
	for j, field := range line {
		side := "left"
		if v.columns[j].right {
			side = "right"
		}
		fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, side, field)
	}
	return "<tr>" + b.String() + "</tr>\n"
}

// A notebook shows a table whole up to longestShown rows, and the first shortenedTo of a longer one.
// A click sorts one that has at least fewestSorted rows, and at most widestSorted columns.
const (
	longestShown, shortenedTo  = 60, 20
	fewestSorted, widestSorted = 3, 40
)

// MIMEBundle shows the table in a notebook, as HTML and as text. Of a table with more than
// 60 rows it shows the first 20. Where scripts run, a click on a header sorts the whole table by it.
func (t *Table) MIMEBundle() (map[string][]byte, error) {
	if t.err != nil {
		return nil, t.err
	}
	shown, note := len(t.Rows), t.Note
	if shown > longestShown {
		shown, note = shortenedTo, strings.TrimSpace(fmt.Sprintf("The first %d of %s rows. %s", shortenedTo, humanize.Comma(int64(shown)), note))
	}
	reachable := t.reachable(shown)
	all := reachable.view()
	first := all
	first.rows = all.rows[:shown]
	page := first.html(t.Title, note)
	if shown >= fewestSorted && len(t.Columns) <= widestSorted {
		page += reachable.sortScript(all, shown)
	}
	head := t.Head(shown)
	head.Note = note
	return map[string][]byte{"text/plain": []byte(head.String()), "text/html": []byte(page)}, nil
}

// reachable keeps the first n rows, and those that sorting by any one column would bring among the first n.
func (t *Table) reachable(n int) *Table {
	if n == len(t.Rows) {
		return t
	}
	kept := make([]bool, len(t.Rows))
	for j := range min(len(t.Columns), widestSorted) {
		for _, sign := range []int{1, -1} {
			for _, i := range t.firstBy(j, sign, n) {
				kept[i] = true
			}
		}
	}
	reachable := t.Head(n)
	for i := n; i < len(t.Rows); i++ {
		if kept[i] {
			reachable.Rows = append(reachable.Rows, t.Rows[i])
		}
	}
	return reachable
}

// firstBy returns the numbers of the n rows that sorting by a column would put first.
func (t *Table) firstBy(column, sign, n int) []int {
	var first []int
	for i, row := range t.Rows {
		at := len(first)
		for at > 0 && compareCells(cellAt(row, column), cellAt(t.Rows[first[at-1]], column), sign) < 0 {
			at--
		}
		if at < n {
			first = slices.Insert(first, at, i)
			first = first[:min(len(first), n)]
		}
	}
	return first
}

// sortScript returns the script that sorts the table before it. It holds the
// rows that are not shown at first, and their order for each column and direction.
func (t *Table) sortScript(v view, shown int) string {
	var data struct {
		More   [][]string `json:"more"`
		Orders [][2][]int `json:"orders"`
	}
	data.More = v.lines(htmlNotation)[1+shown:]
	for _, l := range v.columns {
		data.Orders = append(data.Orders, [2][]int{t.firstBy(l.place, 1, shown), t.firstBy(l.place, -1, shown)})
	}
	text, _ := json.Marshal(data) // Texts and numbers always encode, and with each < escaped.
	return `<script>(({more, orders}, table) => {
if (!table?.tBodies) return;
const body = table.tBodies[0], rows = [...body.rows], headers = [...table.tHead.lastElementChild.cells];
for (const cells of more) {
  const row = rows[0].cloneNode(true);
  cells.forEach((cell, j) => row.cells[j].innerHTML = cell);
  rows.push(row);
}
headers.forEach((header, j) => {
  const name = header.textContent;
  header.style.cursor = "pointer";
  header.title = "Sort by " + name;
  header.addEventListener("click", () => {
    const down = header.ariaSort == "ascending";
    for (const other of headers) { other.ariaSort = null; other.textContent = other.title.slice(8); }
    header.ariaSort = down ? "descending" : "ascending";
    header.textContent = name + (down ? " ▼" : " ▲");
    body.replaceChildren(...orders[j][+down].map(i => rows[i]));
  });
});
})(` + string(text) + ", document.currentScript?.previousElementSibling)</script>\n"
}
