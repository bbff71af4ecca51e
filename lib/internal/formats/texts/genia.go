package texts

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// An openTerm is a term whose end has not been read.
type openTerm struct {
	class       string
	start, from int // in characters, and in bytes
}

// closeTerm returns the mention of a term that ends where b does.
func (b *builder) closeTerm(t openTerm, n int) corpus.Mention {
	return corpus.Mention{ID: mentionID(n), Type: t.class, Text: textfile.Clean(b.text.String()[t.from:]), Spans: []corpus.Span{{Start: t.start, End: b.length}}}
}

// readGENIA reads the GENIA term corpus, with a blank line after each sentence.
// Its <cons> elements nest; those without a class are fragments of a
// coordination, such as "B" in "B and T cells", and are no terms.
func (r *reader) readGENIA(t *textfile.Text, id string) error {
	var b builder
	var d corpus.Document
	var terms []openTerm
	return t.WalkXML(func(token xml.Token, open []string, _ int) error {
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "cons" {
				terms = append(terms, openTerm{strings.TrimPrefix(attribute(token, "sem"), "G#"), b.length, b.text.Len()})
			}
		case xml.CharData:
			if textfile.Within(open, "bibliomisc") {
				d.ID = strings.TrimPrefix(strings.TrimSpace(string(token)), "MEDLINE:")
			} else if slices.Contains(open, "sentence") {
				b.write(string(token))
			}
		case xml.EndElement:
			switch name := token.Name.Local; {
			case name == "cons":
				if m := b.closeTerm(terms[len(terms)-1], len(d.Mentions)); m.Type != "" && m.Text != "" {
					d.Mentions = append(d.Mentions, m)
				}
				terms = terms[:len(terms)-1]
			case name == "sentence":
				b.write("\n\n")
			case name == "article" && len(terms) == 0:
				done := d
				if done.Text, d = b.take("").Text, (corpus.Document{}); done.ID == "" {
					done.ID = id
					return r.emit(done)
				}
				return r.emitRecord(done)
			}
		}
		return nil
	})
}

func attribute(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

// readTagged reads a sentence a line of word/TAG. In GENIA's files a line
// "UI/LS -/: id/CD" starts each document.
func (r *reader) readTagged(t *textfile.Text, id string) error {
	var b builder
	emit, tagged := r.emit, false
	flush := func() error {
		if d := b.take(id); len(d.Sentences) > 0 {
			return emit(d)
		}
		return nil
	}
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		fields := strings.Fields(line.Text)
		if len(fields) > 2 && fields[0] == "UI/LS" {
			if err := flush(); err != nil {
				return err
			}
			id, emit = strings.TrimSuffix(fields[2], "/CD"), r.emitRecord
			continue
		}
		if len(fields) > 1 && (fields[0] == "TI/LS" || fields[0] == "AB/LS") {
			fields = fields[2:]
		}
		for _, field := range fields {
			word, tag := splitTagged(field)
			b.token(word, tag, "")
			tagged = tagged || tag != ""
		}
		if b.endSentence(); !tagged && len(fields) > 0 {
			return fault.At(t.Name, line.Number, "a .pos file must hold word/TAG pairs with Penn Treebank tags")
		}
	}
	return flush()
}

var pennTags = strings.Fields("CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH " +
	"VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : ( ) `` '' $ # -LRB- -RRB- HYPH NFP ADD AFX GW")

// splitTagged cuts at the last slash, and of "JJ|NN" takes the first. What has
// no valid tag is all word.
func splitTagged(field string) (word, tag string) {
	i := strings.LastIndexByte(field, '/')
	tag, _, _ = strings.Cut(field[i+1:], "|")
	if i > 0 && (slices.Contains(pennTags, tag) || tag == "") {
		return field[:i], tag
	}
	return field, ""
}
