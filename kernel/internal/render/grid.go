package render

import (
	"bytes"
	"fmt"
	"html"
	"reflect"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A larger grid is shown by its corners.
const maxRows, maxColumns = 20, 12

// A grid is anything with rows and columns. Only the cells shown are asked for.
type grid struct {
	rows, columns int
	header        func(j int) string
	cell          func(i, j int) string
	caption       string
}

// A matrix is gonum's mat.Matrix.
type matrix interface {
	Dims() (r, c int)
	At(i, j int) float64
}

func matrixBundle(m matrix) map[string][]byte {
	rows, columns := m.Dims()
	g := grid{
		rows: rows, columns: columns, header: strconv.Itoa,
		cell:    func(i, j int) string { return strconv.FormatFloat(m.At(i, j), 'g', 6, 64) },
		caption: fmt.Sprintf("%d×%d matrix", rows, columns),
	}
	return map[string][]byte{Plain: g.text(), HTML: g.html()}
}

// maxCell is the most bytes of one field of a record that are shown.
const maxCell = 200

// records reads a slice of plain structs as a table with a column for each field.
func records(v reflect.Value) (grid, bool) {
	if v.Kind() != reflect.Slice || v.Len() == 0 || describesItself(v) || describesItself(v.Index(0)) {
		return grid{}, false
	}
	record := v.Type().Elem()
	if record.Kind() != reflect.Struct || record.NumField() == 0 {
		return grid{}, false
	}
	return grid{
		rows: v.Len(), columns: record.NumField(),
		header:  func(j int) string { return record.Field(j).Name },
		cell:    func(i, j int) string { return format(v.Index(i).Field(j), maxCell) },
		caption: fmt.Sprintf("%s of length %d", v.Type(), v.Len()),
	}, true
}

// gap stands for the rows or columns that are left out.
const gap = -1

// ends lists the first and last of n indices, limit in all, around a gap.
func ends(n, limit int) []int {
	var indices []int
	for i := 0; i < n; i++ {
		if n > limit && i == limit/2 {
			indices = append(indices, gap)
			i = n - limit/2
		}
		indices = append(indices, i)
	}
	return indices
}

// shown returns the cells to show, under a header row and beside the rows' indices.
func (g grid) shown() [][]string {
	columns := ends(g.columns, maxColumns)
	line := func(first string, cell func(j int) string) []string {
		cells := []string{first}
		for _, j := range columns {
			if j == gap {
				cells = append(cells, ellipsis)
			} else {
				cells = append(cells, cell(j))
			}
		}
		return cells
	}
	lines := [][]string{line("", g.header)}
	for _, i := range ends(g.rows, maxRows) {
		if i == gap {
			lines = append(lines, line(ellipsis, func(int) string { return ellipsis }))
		} else {
			lines = append(lines, line(strconv.Itoa(i), func(j int) string { return g.cell(i, j) }))
		}
	}
	return lines
}

func (g grid) text() []byte {
	var b bytes.Buffer
	b.WriteString(g.caption + "\n")
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, line := range g.shown() {
		fmt.Fprintln(w, strings.Join(line, "\t")+"\t")
	}
	_ = w.Flush() // a buffer takes all
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func (g grid) html() []byte {
	// The classes keep MathJax from reading a user's dollar signs as mathematics.
	b := []byte(`<table class="tex2jax_ignore mathjax_ignore">`)
	b = fmt.Appendf(b, "<caption>%s</caption>\n", html.EscapeString(g.caption))
	for i, line := range g.shown() {
		b = append(b, "<tr>"...)
		for j, cell := range line {
			tag := "td"
			if i == 0 || j == 0 {
				tag = "th"
			}
			b = fmt.Appendf(b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
		}
		b = append(b, "</tr>\n"...)
	}
	return append(b, "</table>"...)
}
