package texts

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// maxPhrase is the most bytes in a mention or a term of a list or table.
const maxPhrase = 2000

// The columns of a table of mentions.
const (
	mentionColumn = iota
	conceptColumn
	documentColumn
	mentionIDColumn
	typeColumn
	startColumn
	endColumn
	statusColumn
	textColumn
)

func (r *reader) readMentions(t *textfile.Text, id string) error {
	o := r.opts
	columns := []textfile.Column{o.Mention(), o.Concept(), o.Document(), o.MentionID(), {Name: "type", Chosen: o.TypeColumn, Others: []string{"entity_type"}}}
	tabbed := slices.ContainsFunc(t.HeadLines(-1), hasInnerTab)
	if strings.TrimSpace(t.Head) == "" || !t.IsDelimited() && !t.IsJSON() && !tabbed && !t.HasHeader(columns...) && !t.NamesAny(columns...) {
		return r.readList(t, id, "\t")
	}
	table, err := r.table(t, append(columns, placeColumns...)...)
	if err != nil {
		return err
	}
	return r.readMentionTable(t.Name, id, table)
}

func hasInnerTab(line string) bool { return strings.Contains(strings.TrimSpace(line), "\t") }

// readMentionTable gathers rows by document. Rows that share a document and a
// mention id are one mention with several concepts.
func (r *reader) readMentionTable(file, id string, table *textfile.Table) error {
	var documents []corpus.Document
	documentAt, mentionAt := map[string]int{}, map[[2]string]int{}
	sheet, placings := newSheet(table), map[string]*placing{}
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		cells := row.Cells
		document := cmp.Or(cells[documentColumn], id)
		if _, ok := documentAt[document]; !ok {
			documentAt[document], documents, placings[document] = len(documents), append(documents, corpus.Document{ID: document}), new(placing)
		}
		d := &documents[documentAt[document]]
		key := [2]string{document, cmp.Or(cells[mentionIDColumn], mentionID(len(d.Mentions)))}
		if sheet.add(row); table.Place(startColumn) >= 0 && placings[document].note(row, key[1]) {
			continue
		}
		if cells[mentionColumn] == "" || isTotalRow(cells[mentionColumn], row) {
			r.warn(file, row.Line, "the row has no mention or holds totals, and gets no concept")
			continue
		}
		if err := checkPhrase(file, row.Line, cells[mentionColumn]); err != nil {
			return err
		}
		if _, ok := mentionAt[key]; !ok {
			mentionAt[key], d.Mentions = len(d.Mentions), append(d.Mentions, corpus.Mention{ID: key[1], Type: cells[typeColumn], Text: cells[mentionColumn]})
		}
		m := &d.Mentions[mentionAt[key]]
		sheet.name(document, m.ID)
		if m.Text != cells[mentionColumn] {
			return fault.At(file, row.Line, "mention %s of %s is %q here and %q before; give each mention an id of its own", m.ID, document, cells[mentionColumn], m.Text)
		}
		addConcepts(m, textfile.SplitIDs(cells[conceptColumn])...)
	}
	documents = slices.DeleteFunc(documents, func(d corpus.Document) bool {
		return len(d.Mentions) == 0 && placings[d.ID].text == "" && placings[d.ID].rejected == nil
	})
	if len(documents) > 0 && len(sheet.Header) > 0 {
		documents[0].Sheet = &sheet.Sheet
	}
	for _, d := range documents {
		if err := r.place(&d, placings[d.ID], file); err != nil {
			return err
		}
		if err := r.emit(d); err != nil {
			return err
		}
	}
	return nil
}

// mentionID names the mention that has n before it in a format that gives no ids.
func mentionID(n int) string { return "T" + strconv.Itoa(n+1) }

// addConcepts gives a mention more concepts, each of which it keeps once.
func addConcepts(m *corpus.Mention, ids ...string) {
	m.Concepts = append(m.Concepts, ids...)
	if len(m.Concepts) > 1 {
		seen := map[string]bool{}
		m.Concepts = slices.DeleteFunc(m.Concepts, func(id string) bool {
			again := seen[id]
			seen[id] = true
			return again
		})
	}
}

func checkPhrase(file string, line int, phrase string) error {
	if len(phrase) > maxPhrase {
		return fault.At(file, line, "a mention or term is longer than the limit of %d bytes; running text is for \"termhood annotate\" and \"termhood terms rank\"", maxPhrase)
	}
	return nil
}

func (r *reader) readTerms(t *textfile.Text, id string) error {
	term := r.opts.Term()
	term.Others = append(term.Others, "mention")
	if t.IsJSON() || t.HasHeader(term) || r.opts.TermColumn != "" {
		table, err := r.table(t, term)
		if err != nil {
			return err
		}
		return r.readPhrases(t.Name, id, table)
	}
	first, separator := strings.Join(t.HeadLines(1), ""), "\t"
	if t.Ext == ".csv" && !strings.Contains(first, "\t") {
		if separator = ","; strings.Count(first, ";") > 0 {
			separator = ";"
		}
	}
	cell, _, several := strings.Cut(first, separator)
	if several || t.IsDelimited() && first != "" {
		r.warn(t.Name, 1, "no column is headed \"term\", so the first is read, from %.40q on; to read another, name it with ReadOptions.TermColumn", cell)
	}
	return r.readList(t, id, separator)
}

// readList reads a phrase a line: the whole line, or up to its first separator.
func (r *reader) readList(t *textfile.Text, id, separator string) error {
	if separator == "\t" && !slices.ContainsFunc(t.HeadLines(-1), hasInnerTab) && t.LooksLikeTable() {
		r.warn(t.Name, 1, "each line is read whole, though this looks like a table; if it is one, give it a header row")
	}
	if title, line := t.LikelyTitle(); line > 0 {
		r.warn(t.Name, line, "%.40q is read as one of the %s; if it is a title, put \"# \" before it", title, r.want)
	}
	return r.readPhrases(t.Name, id, t.FirstCells(separator))
}

var spacedHeader = regexp.MustCompile(`(?i)^(\S+ )*(mention concepts?|mention_id mention|rank term|term score)( \S+)*$`)

// readPhrases makes a mention of the first wanted cell of each row.
func (r *reader) readPhrases(file, id string, table *textfile.Table) error {
	const sentence = 20 // words
	d, numbers, long, total := corpus.Document{ID: id}, 0, 0, 0
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		phrase := row.Cells[0]
		if err := checkPhrase(file, row.Line, phrase); err != nil {
			return err
		}
		if phrase == "" {
			continue
		}
		if len(d.Mentions) == 0 && spacedHeader.MatchString(phrase) {
			return fault.At(file, row.Line, "columns must be separated by tabs, commas or semicolons, not by spaces")
		}
		if !strings.ContainsFunc(phrase, unicode.IsLetter) {
			numbers++
		}
		if long == 0 && strings.Count(phrase, " ") >= sentence && strings.HasSuffix(phrase, ".") {
			long = row.Line
		}
		if total = 0; isTotalRow(phrase, row) {
			total = row.Line
		}
		d.Mentions = append(d.Mentions, corpus.Mention{ID: mentionID(len(d.Mentions)), Text: phrase})
	}
	if n := len(d.Mentions); total > 0 && n > 1 {
		r.warn(file, total, "the closing row %q holds totals, and is passed over", d.Mentions[n-1].Text)
		d.Mentions = d.Mentions[:n-1]
	}
	if numbers > 1 && 2*numbers > len(d.Mentions) {
		return otherKindf(file, "most of what stands first on its lines is numbers, not %s; give it a header row", r.want)
	}
	if long > 0 {
		r.warn(file, long, "this looks like running text, but each line is read as one of the %s", r.want)
	}
	return r.emit(d)
}

// isTotalRow reports whether a row is a spreadsheet's sums: a word such as "Total", with a number beside it.
func isTotalRow(phrase string, row textfile.Row) bool {
	return textfile.IsTotal(phrase) && slices.ContainsFunc(row.All, func(cell string) bool {
		_, err := textfile.ParseNumber(strings.TrimSpace(cell))
		return err == nil
	})
}

// A sheetBuilder keeps the columns of a table of mentions that do not name the mention.
type sheetBuilder struct {
	corpus.Sheet
	places []int
}

func newSheet(table *textfile.Table) *sheetBuilder {
	s := new(sheetBuilder)
	own := []int{table.Place(mentionColumn), table.Place(documentColumn), table.Place(mentionIDColumn)}
	for place, header := range table.Header() {
		if !slices.Contains(own, place) {
			s.Header, s.places = append(s.Header, header), append(s.places, place)
		}
	}
	return s
}

func (s *sheetBuilder) add(row textfile.Row) {
	kept := corpus.SheetRow{Mention: row.Cells[mentionColumn]}
	for _, place := range s.places {
		kept.Cells = append(kept.Cells, row.At(place))
	}
	s.Rows = append(s.Rows, kept)
}

// name says which mention the last row is.
func (s *sheetBuilder) name(document, id string) {
	s.Rows[len(s.Rows)-1].Document, s.Rows[len(s.Rows)-1].ID = document, id
}
