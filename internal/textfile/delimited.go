package textfile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// maxTitleLines is how many lines that are neither blank nor comments may stand above a header.
const maxTitleLines = 20

// A header is the line of a file that best names the wanted columns.
type header struct {
	cells     []string
	separator string
	line      int
	matches   int  // wanted columns that it names
	complete  bool // it names all that are required
	above     int  // lines of text above it, comments aside
	widest    int  // the most filled cells in one of those
	comment   bool // it stands in a comment, as MEDIC's does
}

// findHeader returns the first complete header or, to show in a message, the best other.
func findHeader(t *Text, columns []Column) header {
	var best header
	var above []string
	lines := &lineReader{scanner: scanLines(strings.NewReader(t.Head))}
	for line, err := lines.next(); err == nil && len(above) <= maxTitleLines; line, err = lines.next() {
		if strings.Trim(line.Text, " \t,;") == "" {
			continue
		}
		h := readHeader(line, t.Ext, columns)
		h.above = len(above)
		for _, title := range above {
			h.widest = max(h.widest, filled(splitLine(title, h.separator)))
		}
		// A title may well be the one word "Terms": a wider header below it wins.
		if best.complete {
			if h.complete && len(h.cells) > 1 && filled(h.cells) > filled(best.cells) {
				return h
			}
		} else if h.complete || best.line == 0 || h.matches > best.matches || best.matches == 0 && best.comment || best.matches == 0 && filled(best.cells) == 1 && filled(h.cells) > 2 {
			best = h
		}
		if best.complete && filled(best.cells) > 1 {
			break
		}
		if !h.comment {
			above = append(above, line.Text)
		}
	}
	return best
}

// readHeader reads a line with the separator under which it names most columns.
func readHeader(line Line, ext string, columns []Column) header {
	var best header
	text, comment := strings.CutPrefix(line.Text, "#")
	for _, separator := range []string{"\t", ",", ";", "|"} {
		h := header{cells: splitLine(text, separator), separator: separator, line: line.Number, comment: comment, complete: true}
		folded := foldAll(h.cells)
		for _, c := range columns {
			if c.find(folded) >= 0 {
				h.matches++
			} else if c.Required {
				h.complete = false
			}
		}
		if best.line == 0 || h.matches > best.matches || h.matches == best.matches && len(h.cells) > len(best.cells) {
			best = h
		}
	}
	if len(best.cells) == 1 && ext == ".csv" {
		best.separator = ","
	}
	return best
}

func splitLine(text, separator string) []string {
	r := &recordReader{separator: separator, lines: &lineReader{}, lenient: true, oneLine: true}
	cells, _ := r.split(Line{Text: text}) // a lenient reader of one line cannot fail
	return cells
}

// HasHeader reports whether a file that might also be plain lines is a table
// with these columns: a line of a list may happen to read "term".
func (t *Text) HasHeader(columns ...Column) bool {
	h := findHeader(t, columns)
	return h.complete && (h.above == 0 || h.matches > 1 || filled(h.cells) > h.widest || t.IsDelimited() && h.widest == 1)
}

// NamesAny reports whether the best header has several cells and names any of the columns.
func (t *Text) NamesAny(columns ...Column) bool {
	h := findHeader(t, columns)
	return h.matches > 0 && len(h.cells) > 1 && h.above == 0
}

// NamesAll reports whether some line near the top names every one of the columns.
func (t *Text) NamesAll(columns ...Column) bool {
	return findHeader(t, columns).matches == len(columns)
}

// LooksLikeTable reports whether the first lines all have the same number of
// tabs, or of commas or semicolons that no space follows.
func (t *Text) LooksLikeTable() bool {
	lines := t.HeadLines(10)
	return len(lines) > 1 && slices.ContainsFunc([]string{"\t", ",", ";"}, func(separator string) bool {
		cells := len(splitLine(strings.TrimSpace(lines[0]), separator))
		return cells > 1 && !strings.Contains(lines[0], separator+" ") &&
			!slices.ContainsFunc(lines, func(l string) bool { return len(splitLine(strings.TrimSpace(l), separator)) != cells })
	})
}

// IsDelimited reports whether the file's extension is that of a table.
func (t *Text) IsDelimited() bool { return slices.Contains([]string{".csv", ".tsv", ".tab"}, t.Ext) }

// records returns a function that reads the next record under the header.
func (h header) records(t *Text) func() (Row, error) {
	r := &recordReader{lines: t.lines(), separator: h.separator, lenient: h.separator == "\t"}
	return func() (Row, error) {
		for {
			line, err := r.lines.next()
			if err != nil {
				return Row{}, err
			}
			remark := strings.HasPrefix(line.Text, "#") && (h.comment || len(h.cells) > 1 && !strings.Contains(line.Text, h.separator))
			if line.Number <= h.line || remark {
				continue
			}
			cells, err := r.split(line)
			if err != nil {
				return Row{}, err
			}
			return h.check(t.Name, Row{cells, line.Number})
		}
	}
}

// check refuses a row that does not fit under the header, since its cells may have moved.
func (h header) check(name string, row Row) (Row, error) {
	width := len(h.cells)
	switch {
	case len(row.Cells) <= width || filled(row.Cells[width:]) == 0:
	case width == 1 && h.separator == ",":
		row.Cells = []string{strings.Join(row.Cells, ",")}
	default:
		return row, fault.At(name, row.Line, "the row has %d cells and the header %d; put a cell that holds %q in double quotes", len(row.Cells), width, h.separator)
	}
	if len(row.Cells) == 1 && width > 1 && h.separator != "\t" && strings.ContainsAny(row.Cells[0], "\t;") {
		return row, fault.At(name, row.Line, "the row is not separated by %q as the header is", h.separator)
	}
	for i, cell := range row.Cells {
		// An apostrophe keeps a spreadsheet from reading a cell as a formula.
		if h.separator != "\t" && len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@", cell[1]) >= 0 {
			row.Cells[i] = cell[1:]
		}
	}
	return row, nil
}

// FirstCells returns the first cell of each row of a table that has no header.
func (t *Text) FirstCells(separator string) *Table {
	r := &recordReader{lines: t.lines(), separator: separator, lenient: true, oneLine: true}
	return &Table{name: t.Name, columns: make([]Column, 1), places: []int{0}, next: func() (Row, error) {
		line, err := r.lines.next()
		if err != nil {
			return Row{}, err
		}
		cells, err := r.split(line)
		return Row{cells, line.Number}, err
	}}
}

// A recordReader cuts lines into cells. Unlike encoding/csv it reads both the
// quoted cells that spreadsheets write and the bare quotes that people type,
// without letting a stray quote swallow the rows after it.
type recordReader struct {
	lines     *lineReader
	separator string
	lenient   bool // a quote that never closes is an ordinary character
	oneLine   bool // no cell spans lines
}

func (r *recordReader) split(line Line) ([]string, error) {
	var cells []string
	for rest, more := line.Text, true; more; {
		var cell string
		if inner, opens := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); opens {
			quoted, after, ok, err := r.quoted(inner, line.Number)
			if err != nil {
				return nil, err
			}
			if ok {
				rest, more = strings.CutPrefix(after, r.separator)
				cells = append(cells, quoted)
				continue
			}
		}
		cell, rest, more = strings.Cut(rest, r.separator)
		cells = append(cells, cell)
	}
	return cells, nil
}

// quoted reads a cell from after its opening quote, and returns what follows
// it on its last line. It is not ok if the quote was only part of a bare cell.
func (r *recordReader) quoted(text string, start int) (cell, after string, ok bool, err error) {
	var b strings.Builder
	var taken []Line
	for b.Len() <= MaxLine {
		part, rest, found := strings.Cut(text, `"`)
		if len(taken) > 0 && r.lenient && strings.Contains(part, r.separator) {
			break // this is the next row
		}
		b.WriteString(part)
		if found && strings.HasPrefix(rest, `"`) {
			b.WriteByte('"')
			text = rest[1:]
			continue
		}
		if found {
			if rest = strings.TrimLeft(rest, " "); rest == "" || strings.HasPrefix(rest, r.separator) {
				return b.String(), rest, true, nil
			}
			if len(taken) == 0 {
				return "", "", false, nil
			}
			break
		}
		if r.oneLine {
			break
		}
		line, err := r.lines.next()
		if err == io.EOF {
			break
		} else if err != nil {
			return "", "", false, err
		}
		b.WriteByte('\n')
		taken, text = append(taken, line), line.Text
	}
	if !r.lenient {
		return "", "", false, fault.At(r.lines.name, start, "a double quote opens a cell that does not close; write a quote inside a cell twice")
	}
	r.lines.unread(taken)
	return "", "", false, nil
}

// quoteSome lists the first few cells, shortened, for a message.
func quoteSome(cells []string) string {
	const most = 12
	var quoted []string
	for _, c := range cells[:min(len(cells), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", Clean(c)))
	}
	if len(cells) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
