package texts

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// maxAnnotated is the most bytes in a text that has standoff annotations.
const maxAnnotated = 64 << 20

// A place is a line of a file.
type place struct {
	file string
	line int
}

// A standoff is the annotations of one document, in BioNLP's or brat's spelling.
type standoff struct {
	mentions []corpus.Mention
	places   []place // of each mention
	index    map[string]int
	links    []standoffLink
}

type standoffLink struct {
	place
	mention, concept string
}

func (r *reader) readStandoff(u unit) error {
	s := standoff{index: map[string]int{}}
	for _, f := range u.annotations {
		if err := r.withText(f, s.read); err != nil {
			return err
		}
	}
	if err := s.link(); err != nil {
		return err
	}
	d := corpus.Document{ID: u.id, Text: s.layoutText()}
	if !u.file.IsAnnotation() {
		if err := r.withText(u.file, func(t *textfile.Text) error { return readWhole(&d, t) }); err != nil {
			return err
		}
	} else if d.Text == "" && r.want == wantText {
		return otherKindf(u.file.Name, "there is no .txt file for it")
	}
	var places []place
	for i, m := range s.mentions {
		if !isLayout(m) {
			m.Text = norm.NFC.String(strings.TrimSpace(m.Text))
			d.Mentions, places = append(d.Mentions, m), append(places, s.places[i])
		}
	}
	if d.Text != "" {
		r.checkOffsets(d, places)
	}
	return r.emit(d)
}

func (r *reader) withText(f textfile.File, read func(*textfile.Text) error) error {
	t, err := f.Text(r.ctx, r.opts)
	if err != nil {
		return err
	}
	defer func() { _ = t.Close() }()
	return read(t)
}

// readWhole reads a file as the text of d.
func readWhole(d *corpus.Document, t *textfile.Text) error {
	var text strings.Builder
	n, err := io.Copy(&text, io.LimitReader(t, maxAnnotated+1))
	if d.Text = text.String(); n > maxAnnotated {
		return fault.Inputf("%s: an annotated text is longer than the limit of %d MiB", t.Name, maxAnnotated>>20)
	}
	return err
}

func (s *standoff) read(t *textfile.Text) error {
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		at, text := place{t.Name, line.Number}, strings.TrimLeft(line.Text, " \t")
		id, rest := cutField(text)
		switch {
		case strings.TrimSpace(text) == "", text[0] == '#', id == "*":
		case len(id) < 2 || id[1] < '0' || id[1] > '9' && !strings.Contains(text, "\t") || !strings.Contains("TNREAMW", id[:1]):
			return fault.At(at.file, at.line, "this is not a standoff annotation, which starts with an id such as T1 or N1")
		case id[0] == 'T':
			err = s.addMention(at, id, rest)
		case id[0] == 'N':
			err = s.addLink(at, rest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cutField cuts at the first tab or space, for editors turn one into the other.
func cutField(s string) (field, rest string) {
	i := strings.IndexAny(s, " \t")
	if i < 0 {
		return s, ""
	}
	return s[:i], strings.TrimLeft(s[i:], " \t")
}

// addMention reads "Habitat 10 15;20 24<TAB>text".
func (s *standoff) addMention(at place, id, rest string) error {
	kind, rest := cutField(rest)
	offsets, text, tabbed := strings.Cut(rest, "\t")
	m := corpus.Mention{ID: id, Type: textfile.Clean(kind), Text: text}
	for pair := range strings.SplitSeq(offsets, ";") {
		start, end := cutField(strings.TrimSpace(pair))
		span, ok := parseSpan(start, end)
		if !ok || !tabbed || strings.TrimSpace(text) == "" {
			return fault.At(at.file, at.line, "a mention must read \"T1<tab>Type start end<tab>text\", with start before end")
		}
		m.Spans = append(m.Spans, span)
	}
	if i, again := s.index[id]; again {
		if before := s.mentions[i]; before.Text == m.Text && slices.Equal(before.Spans, m.Spans) {
			return nil
		}
		return fault.At(at.file, at.line, "%s is already defined at %s:%d", id, s.places[i].file, s.places[i].line)
	}
	s.index[id], s.mentions, s.places = len(s.mentions), append(s.mentions, m), append(s.places, at)
	return nil
}

func parseSpan(start, end string) (corpus.Span, bool) {
	from, err1 := strconv.Atoi(strings.TrimSpace(start))
	to, err2 := strconv.Atoi(strings.TrimSpace(end))
	return corpus.Span{Start: from, End: to}, err1 == nil && err2 == nil && 0 <= from && from <= to
}

// addLink reads "OntoBiotope Annotation:T1 Referent:X:1" or brat's "Reference T1 X:1<TAB>label".
func (s *standoff) addLink(at place, rest string) error {
	fields := strings.Fields(rest)
	if len(fields) < 3 {
		return fault.At(at.file, at.line, "a link must name a resource, a mention and a concept")
	}
	if strings.HasPrefix(fields[1], "Referent:") {
		fields[1], fields[2] = fields[2], fields[1]
	}
	concept := strings.TrimPrefix(fields[2], "Referent:")
	if fields[0] == "NCBI_Taxonomy" && !strings.Contains(concept, ":") {
		concept = "NCBITaxon:" + concept // a bare number could pass for an id of any ontology
	}
	s.links = append(s.links, standoffLink{at, strings.TrimPrefix(fields[1], "Annotation:"), textfile.Clean(concept)})
	return nil
}

func (s *standoff) link() error {
	concepts := make([][]string, len(s.mentions))
	for _, l := range s.links {
		if i, ok := s.index[l.mention]; ok {
			concepts[i] = append(concepts[i], l.concept)
		} else if !strings.HasPrefix(l.mention, "E") { // brat can also link an event
			return fault.At(l.file, l.line, "no .a1 or .ann file of this document defines %s", l.mention)
		}
	}
	for i := range s.mentions {
		addConcepts(&s.mentions[i], concepts[i]...)
	}
	return nil
}

// isLayout reports whether an annotation marks a part of the document and no mention.
func isLayout(m corpus.Mention) bool { return m.Type == "Title" || m.Type == "Paragraph" }

// layoutText rebuilds a text from its titles and paragraphs, for a document that has no .txt.
func (s *standoff) layoutText() string {
	const widestGap = 100
	var b builder
	for _, m := range s.mentions {
		if gap := m.Spans[0].Start - b.length; isLayout(m) && 0 <= gap && gap <= widestGap {
			b.write(strings.Repeat("\n", gap) + m.Text)
		}
	}
	return b.text.String()
}

// checkOffsets takes the spans from each mention that is not where they say.
func (r *reader) checkOffsets(d corpus.Document, places []place) {
	text, warned := []rune(d.Text), false
	for i, m := range d.Mentions {
		var parts []string
		for _, span := range m.Spans {
			if span.End <= len(text) && span.End-span.Start <= 2*len(m.Text)+maxPhrase {
				parts = append(parts, string(text[span.Start:span.End]))
			}
		}
		found := textfile.Clean(strings.Join(parts, " "))
		if found == textfile.Clean(m.Text) && len(parts) == len(m.Spans) {
			continue
		}
		if d.Mentions[i].Spans = nil; !warned {
			r.warn(places[i].file, places[i].line, "the text has %.40q at these offsets, not %.40q, which is read without them; "+
				"offsets count characters, and move if a text is saved with other line ends or accents", found, m.Text)
			warned = true
		}
	}
}
