package texts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// A table of mentions is annotated text if it has the columns start and end, and its
// documents' texts are known: from a column "text", or from .txt files that are read with it.

// placeColumns follow the other columns of a table of mentions.
var placeColumns = []textfile.Column{{Name: "start"}, {Name: "end"}, {Name: "status"}, {Name: "text", Verbatim: true}}

// A placing gathers what the rows of one document say of its text.
type placing struct {
	text     string
	several  bool // its rows give different texts, so none is the document's
	rejected []corpus.Span
	spans    map[string]corpus.Span // by mention id
	lines    map[string]int
}

// note reads a row's place columns. It reports whether that is all there is to the
// row, because it only gives the text or only rejects a span.
func (p *placing) note(row textfile.Row, mentionID string) (done bool) {
	cells := row.Cells
	if text := cells[textColumn]; text != "" && textfile.Clean(text) != cells[mentionColumn] {
		p.text, p.several = text, p.several || p.text != "" && p.text != text
	}
	// A program that read an empty cell in these columns writes 12 back as 12.0.
	span, placed := parseSpan(strings.TrimSuffix(cells[startColumn], ".0"), strings.TrimSuffix(cells[endColumn], ".0"))
	switch {
	case placed && strings.EqualFold(cells[statusColumn], "rejected"):
		p.rejected = append(p.rejected, span)
		return true
	case placed && cells[mentionColumn] != "":
		if p.spans == nil {
			p.spans, p.lines = map[string]corpus.Span{}, map[string]int{}
		}
		p.spans[mentionID], p.lines[mentionID] = span, row.Line
	}
	return cells[mentionColumn] == "" && cells[textColumn] != ""
}

// place gives a document of a table its offsets and, if it is known, its text.
func (r *reader) place(d *corpus.Document, p *placing, file string) error {
	if len(d.Mentions) > 0 && p.spans == nil {
		return nil
	}
	places := make([]place, len(d.Mentions))
	for i, m := range d.Mentions {
		if span, ok := p.spans[m.ID]; ok {
			d.Mentions[i].Spans, places[i] = []corpus.Span{span}, place{file, p.lines[m.ID]}
		}
	}
	d.Rejected = p.rejected

	if f, ok := r.beside[d.ID]; ok {
		r.named[d.ID] = true
		if err := r.withText(f, func(t *textfile.Text) error { return readWhole(d, t) }); err != nil {
			return err
		}
	} else if !p.several {
		d.Text = p.text
	}
	if d.Text != "" {
		r.checkOffsets(*d, places)
	}
	return nil
}

// setTextsAside takes the plain texts out of the units, if one of the others is a table with offsets into them.
func (r *reader) setTextsAside(units []unit) []unit {
	isText := func(u unit) bool { return u.file.Ext() == ".txt" && u.annotations == nil }
	hasOffsets := func(u unit) (found bool) {
		if slices.Contains([]string{".csv", ".xlsx", ".tsv", ".tab", ".json", ".jsonl"}, u.file.Ext()) {
			// A file that cannot be read is reported when its turn comes.
			_ = r.withText(u.file, func(t *textfile.Text) error {
				_, err := t.Table(progress.With(r.ctx, nil), r.opts.Mention(), placeColumns[0].Require(), placeColumns[1].Require())
				found = err == nil
				return err
			})
		}
		return found
	}
	if r.want != wantMentions || !slices.ContainsFunc(units, isText) || !slices.ContainsFunc(units, hasOffsets) {
		return units
	}

	r.beside, r.named = map[string]textfile.File{}, map[string]bool{}
	for _, u := range units {
		if isText(u) {
			r.beside[u.id] = u.file
		}
	}
	return slices.DeleteFunc(units, isText)
}

// readUnnamedTexts reads, as documents with no mention, the texts that no row of a table names.
// If most are so, the table was made for only some of the texts, and the others are passed over.
func (r *reader) readUnnamedTexts() error {
	if unnamed := len(r.beside) - len(r.named); unnamed > len(r.named) {
		progress.Warn(r.ctx, fmt.Sprintf("passed over the .txt files that no row of the table names as its document: %d of %d", unnamed, len(r.beside)))
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(r.beside)) {
		if r.named[id] {
			continue
		}
		d := corpus.Document{ID: id}
		if err := r.place(&d, &placing{}, ""); err != nil {
			return err
		}
		if err := r.emit(d); err != nil {
			return err
		}
	}
	return nil
}
