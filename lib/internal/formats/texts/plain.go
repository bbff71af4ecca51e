package texts

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// partSize is the most bytes of a plain file that are held at once.
const partSize = 4 << 20

// readText reads a table's rows, or a whole plain file, as documents.
func (r *reader) readText(t *textfile.Text, id string) error {
	text, document := r.opts.Text(), r.opts.Document()
	document.Others = append(document.Others, "id")
	switch {
	case strings.TrimSpace(t.Head) == "":
	case t.IsDelimited(), t.IsJSON(), t.NamesAny(text), t.NamesAll(text, document):
		return r.readTextTable(t, id, text, document)
	case (r.opts.TextColumn != "" || t.HeadLines(1)[0] == text.Name) && t.HasHeader(text):
		return r.readTextTable(t, id, text, document)
	case t.LooksLikeTable():
		r.warn(t.Name, 1, "this looks like a table but is read as plain text; if it is one, name its column with ReadOptions.TextColumn")
	}
	return r.readPlain(t, id)
}

// table opens a table; one that lacks a column is a file of another kind.
func (r *reader) table(t *textfile.Text, columns ...textfile.Column) (*textfile.Table, error) {
	table, err := t.Table(r.ctx, columns...)
	if errors.Is(err, textfile.ErrNoColumn) {
		return nil, otherKind{err}
	}
	return table, err
}

func (r *reader) readTextTable(t *textfile.Text, id string, text, document textfile.Column) error {
	table, err := r.table(t, text, document)
	if err != nil {
		return err
	}
	for _, header := range table.Unused() {
		if strings.EqualFold(header, "title") {
			r.warn(t.Name, table.Line, "only one column of text is read, and not %q; join them, or choose with ReadOptions.TextColumn", header)
		}
	}
	rows, empty, firstEmpty := 0, 0, 0
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		if rows++; strings.TrimSpace(row.Cells[0]) == "" {
			empty, firstEmpty = empty+1, cmp.Or(firstEmpty, row.Line)
			continue
		}
		if err := r.emit(corpus.Document{ID: cmp.Or(row.Cells[1], id+"-"+strconv.Itoa(rows)), Text: row.Cells[0]}); err != nil {
			return err
		}
	}
	if empty > 0 {
		r.warn(t.Name, firstEmpty, "this row has no text (%d in all)", empty)
	}
	return nil
}

// readPlain reads a file as one document, in parts if it is long.
func (r *reader) readPlain(t *textfile.Text, id string) error {
	var held bytes.Buffer
	for offset, line := 0, 1; ; {
		_, err := io.CopyN(&held, t, int64(partSize-held.Len()))
		if errors.Is(err, io.EOF) && (held.Len() > 0 || offset == 0) {
			return r.emit(corpus.Document{ID: id, Text: held.String(), Offset: offset})
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		end := partEnd(held.Bytes())
		if end == 0 {
			return fault.At(t.Name, line, "the line runs on without white space for more than the limit of %d MiB", partSize>>20)
		}
		part := string(held.Next(end))
		if err := r.emit(corpus.Document{ID: id, Text: part, Offset: offset}); err != nil {
			return err
		}
		offset, line = offset+utf8.RuneCountInString(part), line+strings.Count(part, "\n")
	}
}

// partEnd returns the best place to cut text: late, and between paragraphs,
// lines, sentences or at least words. It returns 0 if there is none.
func partEnd(text []byte) int {
	for _, gap := range []string{"\n\n", "\n\r\n", "\n", ". "} {
		if i := bytes.LastIndex(text[len(text)/2:], []byte(gap)); i >= 0 {
			return len(text)/2 + i + len(gap)
		}
	}
	return bytes.LastIndexAny(text, " \t\r\n") + 1
}
