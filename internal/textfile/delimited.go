package textfile

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
)

// A body is the records under a header.
type body struct {
	ctx     context.Context
	header  header
	records recordReader
	warned  bool
}

func (b *body) next() (Row, error) {
	for {
		line, err := b.records.lines.next()
		if err != nil {
			return Row{}, err
		}
		if line.Number <= b.header.line || b.isComment(line.Text) {
			continue
		}
		cells, err := b.records.split(line)
		if err != nil {
			return Row{}, err
		}
		repeated := len(cells) > 1 && slices.Equal(cells, b.header.cells)
		ruled := len(b.header.cells) > 1 && strings.Trim(line.Text, "-=:|` \t,;") == "" // as Markdown draws
		if filled(cells) > 0 && !repeated && !ruled {
			return b.fit(Row{Cells: cells, Line: line.Number})
		}
	}
}

// isComment tells a comment from a row whose first cell starts with "#".
func (b *body) isComment(line string) bool {
	h := b.header
	return strings.HasPrefix(line, "#") && (h.comment || !strings.Contains(line, `"`) && len(splitLine(line, h.separator)) < len(h.cells))
}

// fit refuses a row that does not fit under the header, since its cells may have moved.
func (b *body) fit(row Row) (Row, error) {
	name, separator, width := b.records.lines.name, b.header.separator, len(b.header.cells)
	switch {
	case len(row.Cells) == 1 && width > 1 && strings.ContainsAny(row.Cells[0], strings.ReplaceAll("\t;", separator, "")) && separator != "\t":
		return row, fault.At(name, row.Line, "the row is not separated by %q as the header is", separator)
	case len(row.Cells) < filled(b.header.cells) && !b.warned:
		progress.Warn(b.ctx, fault.At(name, row.Line, "the row has only %d of %d cells separated by %q; the rest are read as empty", len(row.Cells), width, separator).Error())
		b.warned = true
	case len(row.Cells) <= width || filled(row.Cells[width:]) == 0:
	case width == 1 && separator == ",":
		row.Cells = []string{strings.Join(row.Cells, ",")}
	default:
		return row, fault.At(name, row.Line, "the row has %d cells and the header %d; put a cell that holds %q in double quotes", len(row.Cells), width, separator)
	}
	for i, cell := range row.Cells {
		// An apostrophe keeps a spreadsheet from reading a cell as a formula.
		if separator != "\t" && len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@", cell[1]) >= 0 {
			row.Cells[i] = cell[1:]
		}
	}
	return row, nil
}

// FirstCells reads a table that has no header, and gives the first filled cell
// of each line. A line that starts with "# " is a comment.
func (t *Text) FirstCells(separator string) *Table {
	r := &recordReader{lines: t.lines(), separator: separator, lenient: true, oneLine: true}
	return &Table{next: func() (Row, error) {
		for {
			line, err := r.lines.next()
			if err != nil {
				return Row{}, err
			}
			cells, err := r.split(line)
			for _, cell := range cells {
				if cell = Clean(cell); cell != "" && !strings.HasPrefix(line.Text, "# ") {
					return Row{Cells: []string{cell}, Line: line.Number, All: cells}, err
				}
			}
		}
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
	separated := false
	for b.Len() <= MaxLine {
		part, rest, found := strings.Cut(text, `"`)
		separated = separated || strings.Contains(part, r.separator)
		if r.lenient && separated && (len(taken) > 0 || !found) {
			break // these are rows, not the lines of a cell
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
		if errors.Is(err, io.EOF) {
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
