package texts

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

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
	var mentions []corpus.Mention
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
