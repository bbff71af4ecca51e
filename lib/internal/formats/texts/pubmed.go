package texts

import (
	"encoding/xml"
	"regexp"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
)

// A record is a PubMed citation. Its text is its title and abstract, as paragraphs.
type record struct {
	pmid            string
	title, abstract strings.Builder
}

func (r *reader) emitCitation(c *record) error {
	if c.pmid == "" {
		return nil
	}
	text := strings.TrimSpace(c.title.String()) + "\n\n" + strings.TrimSpace(c.abstract.String())
	return r.emitRecord(corpus.Document{ID: c.pmid, Text: strings.TrimSpace(text)})
}

// medlineTag matches "TI  - " as PubMed exports it, and the "TI  == " of pubmed-bacteria.
var medlineTag = regexp.MustCompile(`^([A-Z]{2,4})\pZ*(?:\p{Pd}|==)(?:\pZ|$)`)

// readMedline reads tagged lines, where an indented line continues the one before.
func (r *reader) readMedline(t *textfile.Text, _ string) error {
	c := &record{}
	var field *strings.Builder
	warned := false
	for line, err := range t.Lines() {
		if err != nil {
			return err
		}
		tag := medlineTag.FindStringSubmatch(line.Text[:min(len(line.Text), 16)])
		if tag == nil {
			if text := strings.TrimSpace(line.Text); field != nil && text != "" {
				if field.WriteString(" " + text); strings.HasPrefix(line.Text, text) && !warned {
					r.warn(t.Name, line.Number, "this line is neither tagged nor indented, and is read as part of the text before it")
					warned = true
				}
			}
			if field != nil && field.Len() > textfile.MaxLine {
				return fault.At(t.Name, line.Number, "the record is longer than the limit of %d MiB", textfile.MaxLine>>20)
			}
			continue
		}
		value := strings.TrimSpace(line.Text[len(tag[0]):])
		if tag[1] == "PMID" {
			if err := r.emitCitation(c); err != nil {
				return err
			}
			c = &record{pmid: value}
		}
		if field = c.field(tag[1]); field != nil && c.pmid == "" {
			return fault.At(t.Name, line.Number, "this record has no PMID line before it")
		} else if field != nil {
			field.WriteString("\n\n" + value)
		}
	}
	if c.pmid == "" && strings.TrimSpace(t.Head) != "" {
		return fault.At(t.Name, 1, "there is no PMID line; export the records from PubMed in the format \"PubMed\"")
	}
	return r.emitCitation(c)
}

// field returns where the value of a tag or an XML element goes, or nil.
func (c *record) field(name string) *strings.Builder {
	switch name {
	case "TI", "ArticleTitle":
		return &c.title
	case "AB", "AbstractText":
		return &c.abstract
	}
	return nil
}

// readPubMedXML keeps the text inside markup such as <i> and <sub>.
func (r *reader) readPubMedXML(t *textfile.Text, _ string) error {
	c := &record{}
	var field *strings.Builder
	return t.WalkXML(func(token xml.Token, open []string, line int) error {
		switch token := token.(type) {
		case xml.StartElement:
			// An OtherAbstract is a translation or a lay summary.
			if f := c.field(token.Name.Local); f != nil && !textfile.Within(open, "OtherAbstract") {
				field = f
				field.WriteString("\n\n")
			}
		case xml.CharData:
			if field != nil {
				field.Write(token)
			} else if c.pmid == "" && textfile.Within(open, "PMID") && !textfile.Within(open[:len(open)-1], "DeleteCitation") {
				c.pmid = strings.TrimSpace(string(token))
			}
		case xml.EndElement:
			if name := token.Name.Local; c.field(name) != nil {
				field = nil
			} else if name == "MedlineCitation" || name == "BookDocument" {
				done := c
				if c = (&record{}); done.pmid == "" {
					return fault.At(t.Name, line, "this record has no PMID")
				}
				return r.emitCitation(done)
			} else if name == "PubmedArticle" || name == "PubmedBookArticle" {
				c = &record{}
			}
		}
		return nil
	})
}
