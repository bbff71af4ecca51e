package texts

import (
	"regexp"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

var (
	pubTatorPassage  = regexp.MustCompile(`^\s*([^|\s]+)\|([ta])\|`)
	pubTatorRelation = regexp.MustCompile(`^[A-Za-z][\w:-]+$`)
)

// readPubTator reads "id|t|title" and "id|a|abstract" lines, each pair followed
// by lines of id, start, end, text, type and concepts, separated by tabs.
func (r *reader) readPubTator(t *textfile.Text, _ string) error {
	var d corpus.Document
	var places []place
	flush := func() error {
		if d.ID == "" {
			return nil
		}
		r.checkOffsets(d, places)
		return r.emit(d)
	}
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		switch passage := pubTatorPassage.FindStringSubmatch(line.Text[:min(len(line.Text), 100)]); {
		case strings.TrimSpace(line.Text) == "", line.Text[0] == '#':
		case passage == nil && d.ID == "":
			r.warn(t.Name, line.Number, "this line stands before the first document, and is passed over")
		case passage == nil:
			m, ok, err := pubTatorMention(d, t.Name, line)
			if err != nil {
				return err
			} else if ok {
				d.Mentions, places = append(d.Mentions, m), append(places, place{t.Name, line.Number})
			}
		case passage[2] == "a" && passage[1] == d.ID && !strings.Contains(d.Text, "\n"):
			d.Text += "\n" + line.Text[len(passage[0]):]
		case passage[2] == "a":
			return fault.At(t.Name, line.Number, "the abstract of %s does not follow its title line", passage[1])
		default:
			if err := flush(); err != nil {
				return err
			}
			d, places = corpus.Document{ID: passage[1], Text: line.Text[len(passage[0]):]}, nil
		}
	}
	if d.ID == "" && strings.TrimSpace(t.Head) != "" {
		return fault.At(t.Name, 1, "a PubTator file starts with \"id|t|title\"")
	}
	return flush()
}

// pubTatorMention is not ok for a line that states a relation.
func pubTatorMention(d corpus.Document, file string, line textfile.Line) (m corpus.Mention, ok bool, err error) {
	fields := strings.Split(strings.TrimSpace(line.Text), "\t")
	if len(fields) < 4 || fields[0] != d.ID {
		return m, false, fault.At(file, line.Number, "a mention must give its document (%s), start, end, text, type and concepts, separated by tabs", d.ID)
	}
	if pubTatorRelation.MatchString(fields[1]) {
		return m, false, nil
	}
	span, ok := parseSpan(fields[1], fields[2])
	if !ok || textfile.Clean(fields[3]) == "" {
		return m, false, fault.At(file, line.Number, "a mention needs a start, an end after it, and a text")
	}
	fields = append(fields, "", "")
	m = corpus.Mention{ID: mentionID(len(d.Mentions)), Text: textfile.Clean(fields[3]), Type: textfile.Clean(fields[4]), Spans: []corpus.Span{span}}
	for _, id := range textfile.SplitIDs(strings.ReplaceAll(fields[5], "+", "|")) {
		if id != "-1" { // the mark for a mention that has no concept
			m.Concepts = append(m.Concepts, qualified(id, m.Type))
		}
	}
	addConcepts(&m)
	return m, true, nil
}

// qualified gives a bare number the prefix of the database in which PubTator numbers
// mentions of its type, so that the gene 672 is never taken for an ontology's concept 672.
func qualified(id, kind string) string {
	prefix := map[string]string{"gene": "NCBIGene:", "species": "NCBITaxon:"}[strings.ToLower(kind)]
	if strings.Trim(id, "0123456789") != "" {
		return id
	}
	return prefix + id
}
