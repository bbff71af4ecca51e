package textfile

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

// A Column is a column that a reader wants. Headers match whatever their
// letter case, spaces and punctuation.
type Column struct {
	// Name is its usual header. An option, such as ReadOptions.TermColumn, gives another.
	Name string
	// Others are headers that serve as well, best first.
	Others []string
	// Chosen is the header that the user named, if any.
	Chosen string
	// Required makes a table without it an error.
	Required bool
	// IsList says that a cell holds several names, and keeps it verbatim.
	IsList bool
	// Verbatim keeps its cells as they are; other cells pass through [Clean].
	Verbatim bool
}

// Require returns the column, required.
func (c Column) Require() Column {
	c.Required = true
	return c
}

// option names, for a message, the option that gives the column another header.
func (c Column) option() string {
	name := "ReadOptions."
	for word := range strings.SplitSeq(c.Name, "_") {
		if word == "id" {
			word = "ID"
		}
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name + "Column"
}

func (c Column) clean(cell string) string {
	if c.Verbatim || c.IsList {
		return cell
	}
	return Clean(cell)
}

// headers lists the headers that serve for the column, the best first.
func (c Column) headers() []string { return slices.Concat([]string{c.Chosen, c.Name}, c.Others) }

// find returns the column's place among folded headers, or -1.
func (c Column) find(headers []string) int {
	for _, name := range c.headers() {
		if i := slices.Index(headers, fold(name)); i >= 0 && headers[i] != "" {
			return i
		}
	}
	return -1
}

func fold(header string) string {
	const longest = 200
	if len(header) > longest {
		return ""
	}
	return strings.Map(foldRune, norm.NFC.String(header))
}

// foldRune puts a letter or digit in lower case, and drops anything else.
func foldRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	return -1
}

// A Row holds a cell for each wanted column, empty if the table lacks it.
type Row struct {
	Cells []string
	Line  int
	// All are the cells under every header, as the file has them. Empty ones at the end may be missing.
	All []string
}

// At returns the cell at a place in the header, or "" if there is none.
func (r Row) At(place int) string {
	if place < 0 || place >= len(r.All) {
		return ""
	}
	return r.All[place]
}

// A Table is CSV, TSV or JSON records whose header has been found.
type Table struct {
	// Line is the header's line.
	Line int

	name    string
	header  []string
	columns []Column
	places  []int               // of each column in the header
	next    func() (Row, error) // the wanted cells of the next row, or io.EOF
}

// ErrNoColumn is wrapped by the error for a table that lacks a required column.
var ErrNoColumn = errors.New("no column")

// Table finds the header that names the required columns, and with it the
// separator: tab, comma, semicolon or bar. Titles and comments above it are
// passed over. JSON Lines and a JSON array of objects are tables too.
func (t *Text) Table(ctx context.Context, columns ...Column) (*Table, error) {
	table := &Table{name: t.Name, columns: columns}
	if t.IsJSON() {
		return table, table.startJSON(ctx, t)
	}
	h := findHeader(t, columns)
	if filled(h.cells) == 1 && h.above > 0 && h.complete {
		progress.Warn(ctx, fault.At(t.Name, h.line, "%q is taken for the header, and the lines above it are passed over", Clean(strings.Join(h.cells, ""))).Error())
	}
	records := &body{ctx: ctx, header: h, records: recordReader{lines: t.lines(), separator: h.separator, lenient: h.separator == "\t" && !t.IsSheet}}
	table.header, table.Line = h.cells, h.line
	table.next = func() (Row, error) {
		record, err := records.next()
		return table.pick(record), err
	}
	return table, table.place(ctx)
}

// place finds each column in the header.
func (t *Table) place(ctx context.Context) error {
	folded := foldAll(t.header)
	for _, c := range t.columns {
		i := c.find(folded)
		t.places = append(t.places, i)
		switch wanted := c.wanted(); {
		case i < 0 && c.Required && len(t.header) == 0:
			return fault.Inputf("%s: %w %q: the file is empty", t.name, ErrNoColumn, wanted)
		case i < 0 && c.Required:
			return fault.At(t.name, t.Line, "%w %q among %s; add a header row, or name the column with %s", ErrNoColumn, wanted, quoteSome(t.header), c.option())
		case i >= 0 && slices.Contains(folded[i+1:], folded[i]):
			return fault.At(t.name, t.Line, "two columns are headed %q; rename one", t.header[i])
		case c.Chosen != "" && i < 0:
			progress.Warn(ctx, fault.At(t.name, t.Line, "%s: no column %q among %s", c.option(), wanted, quoteSome(t.header)).Error())
		case c.Chosen != "" && folded[i] != fold(c.Chosen):
			progress.Warn(ctx, fault.At(t.name, t.Line, "%s: no column %q, so %q is read", c.option(), wanted, t.header[i]).Error())
		}
	}
	return nil
}

func (c Column) wanted() string {
	if c.Chosen != "" {
		return c.Chosen
	}
	return c.Name
}

func foldAll(headers []string) []string {
	folded := make([]string, len(headers))
	for i, h := range headers {
		folded[i] = fold(h)
	}
	return folded
}

// Header returns the headers of all the table's columns.
func (t *Table) Header() []string {
	header := make([]string, len(t.header))
	for i, h := range t.header {
		header[i] = Clean(h)
	}
	return header
}

// Place returns where the wanted column with a number stands in the header, or -1.
func (t *Table) Place(column int) int {
	if column >= len(t.places) {
		return -1
	}
	return t.places[column]
}

// Unused returns the headers of the columns that were not wanted.
func (t *Table) Unused() []string {
	var unused []string
	for i, h := range t.header {
		if h = Clean(h); h != "" && !slices.Contains(t.places, i) {
			unused = append(unused, h)
		}
	}
	return unused
}

// Rows returns the rows under the header, but for those that are empty or repeat it.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for {
			row, err := t.next()
			if errors.Is(err, io.EOF) || !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (t *Table) pick(record Row) Row {
	row := Row{Cells: make([]string, len(t.columns)), Line: record.Line, All: record.Cells}
	for i, at := range t.places {
		row.Cells[i] = t.columns[i].clean(row.At(at))
	}
	return row
}

func filled(cells []string) int {
	n := 0
	for _, c := range cells {
		if strings.TrimSpace(c) != "" {
			n++
		}
	}
	return n
}

// ReadTable calls row for each row of the one table that path is or holds.
func ReadTable(ctx context.Context, path string, opts Options, columns []Column, row func(file string, r Row) error) error {
	t, err := OpenOne(ctx, path, opts)
	if err != nil {
		return err
	}
	defer func() { _ = t.Close() }()
	table, err := t.Table(ctx, columns...)
	if err != nil {
		return err
	}
	for r, err := range table.Rows() {
		if err == nil {
			err = row(t.Name, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// nullWords are what people, R, pandas, databases and spreadsheets write in an
// empty cell. Their letter case matters: "Na" is sodium.
var nullWords = strings.Fields(`- -- – — . ? NA <NA> N/A n/a N.A. n.a. #N/A #NA NULL null Null \N None none NONE (none) NaN nan nil [] character(0)`)

// IsNull reports whether a cell is empty or says "nothing", as "NA" and "-" do.
func IsNull(cell string) bool { return cell == "" || slices.Contains(nullWords, cell) }

// SplitIDs cuts a cell that lists ids, at bars, semicolons and commas, and at
// the spaces between prefixed ids. A cell that says "nothing" gives none.
func SplitIDs(cell string) []string {
	var ids []string
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' || r == ';' || r == ',' }) {
		words := strings.Fields(part)
		if slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(strings.Trim(w, ":"), ":") }) {
			words = []string{strings.Join(words, " ")}
		}
		for _, id := range words {
			if !IsNull(id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
