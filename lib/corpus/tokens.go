package corpus

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// The fields of a CoNLL-U line that are read.
const (
	conlluID, conlluForm, conlluLemma, conlluUPOS, conlluXPOS = 0, 1, 2, 3, 4
	conlluMisc, conlluFields                                  = 9, 10
)

// A conllu is a CoNLL-U document being read.
type conllu struct {
	builder
	id        string
	offset    int
	universal []string // each token's UPOS
	penn      int      // tokens whose XPOS is a Penn Treebank tag
}

// readCoNLLU reads syntactic words, so "du" comes as "de" and "le".
func (r *reader) readCoNLLU(t *textfile.Text, id string) error {
	c := &conllu{id: id}
	documents := 0
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		text := strings.TrimSpace(line.Text)
		comment, isComment := strings.CutPrefix(text, "#")
		name, starts := strings.CutPrefix(strings.TrimSpace(comment), "newdoc")
		switch {
		case isComment && starts:
			err = c.flush(r)
			_, name, _ = strings.Cut(name, "=")
			documents++
			*c = conllu{id: cmp.Or(textfile.Clean(name), id+"-"+strconv.Itoa(documents))}
		case text == "" && c.text.Len() > partSize/4:
			err = c.flush(r)
		case text == "":
			c.endSentence()
		case !isComment:
			err = c.add(t.Name, line.Number, strings.Split(text, "\t"))
		}
		if err != nil {
			return err
		}
	}
	return c.flush(r)
}

func (c *conllu) add(file string, line int, fields []string) error {
	if len(fields) != conlluFields || strings.Trim(fields[conlluID], "0123456789.-") != "" {
		return fault.At(file, line, "a CoNLL-U line is a number and nine more fields, separated by tabs; this one has %d fields", len(fields))
	}
	if strings.ContainsAny(fields[conlluID], ".-") { // an empty node, or a range of the words that follow
		return nil
	}
	if fields[conlluID] == "1" {
		c.endSentence()
	}
	given := func(i int) string { return strings.TrimSuffix(fields[i], "_") }
	c.token(fields[conlluForm], given(conlluXPOS), given(conlluLemma))
	c.glued = strings.Contains(fields[conlluMisc], "SpaceAfter=No")
	if c.universal = append(c.universal, strings.ToUpper(given(conlluUPOS))); pennTags[given(conlluXPOS)] {
		c.penn++
	}
	return nil
}

// flush emits what has been read, with its universal tags unless most of the
// language's own are the Penn Treebank's.
func (c *conllu) flush(r *reader) error {
	c.endSentence()
	length := c.length
	d, universal, usePenn := c.take(c.id), c.universal, 5*c.penn > 4*len(c.universal)
	d.Offset, c.offset, c.universal, c.penn = c.offset, c.offset+length, nil, 0
	for _, sentence := range d.Sentences {
		for i := range sentence {
			if !usePenn {
				sentence[i].Tag = universal[0]
			}
			universal = universal[1:]
		}
	}
	if len(d.Sentences) == 0 {
		return nil
	}
	return r.emit(d)
}

var (
	verticalTag  = regexp.MustCompile(`^<(/?[A-Za-z]+)[^\t]*>$`)
	verticalName = regexp.MustCompile(`\b(?:id|class)="([^"]*)"`)
	brackets     = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}")
)

// readVertical reads ACL RD-TEC's files: a token a line as form, lemma and tag,
// between <doc>, <s> and <term> lines. A term that is still open when its
// sentence ends is dropped, since its end is unknown.
func (r *reader) readVertical(t *textfile.Text, id string) error {
	var b builder
	var mentions []Mention
	var terms []openTerm
	flush := func() error {
		d := b.take(id)
		if d.Mentions, mentions, terms = mentions, nil, nil; len(d.Sentences) == 0 {
			return nil
		}
		return r.emit(d)
	}
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		text := strings.TrimSpace(line.Text)
		switch tag, name := verticalElement(text); {
		case text == "":
		case tag == "doc":
			err = flush()
			id = cmp.Or(name, id)
		case tag == "/s":
			b.endSentence()
			terms = nil
		case tag == "g":
			b.glued = true
		case tag == "term":
			terms = append(terms, openTerm{name, -1, -1})
		case tag == "/term" && len(terms) > 0:
			if last := terms[len(terms)-1]; last.start >= 0 {
				mentions = append(mentions, b.closeTerm(last, len(mentions)))
			}
			terms = terms[:len(terms)-1]
		case tag == "":
			err = b.verticalToken(t.Name, line, terms)
		}
		if err != nil {
			return err
		}
	}
	return flush()
}

// verticalElement returns a line's tag, if it is one, and its first id or class.
func verticalElement(line string) (tag, name string) {
	match := verticalTag.FindStringSubmatch(line)
	if match == nil {
		return "", ""
	}
	if named := verticalName.FindStringSubmatch(line); named != nil {
		name = named[1]
	}
	return match[1], name
}

// verticalToken adds a token, at which the terms that have none yet start.
func (b *builder) verticalToken(file string, line textfile.Line, terms []openTerm) error {
	fields := strings.Split(strings.TrimSpace(line.Text), "\t")
	if len(fields) != 3 {
		return fault.At(file, line.Number, "a token's line must be its form, lemma and tag, separated by tabs")
	}
	token := b.token(brackets.Replace(html.UnescapeString(fields[0])), brackets.Replace(fields[2]), brackets.Replace(fields[1]))
	for i := len(terms) - 1; i >= 0 && terms[i].start < 0; i-- {
		terms[i].start, terms[i].from = token.Start, b.text.Len()-len(token.Text)
	}
	return nil
}
