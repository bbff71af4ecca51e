package glossary

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/rank"
)

// These types are the elements of TBX-Basic as ISO 30042:2008 has them, which is the edition that most translation tools read.
type (
	martif struct {
		Type     string      `xml:"type,attr"`
		Language string      `xml:"xml:lang,attr"`
		Source   string      `xml:"martifHeader>fileDesc>sourceDesc>p"`
		Encoding typed       `xml:"martifHeader>encodingDesc>p"`
		Entries  []termEntry `xml:"text>body>termEntry"`
	}
	termEntry struct {
		ID         string   `xml:"id,attr"`
		Notes      []string `xml:"note"`
		References []typed  `xml:"ref"`
		Terms      langSet  `xml:"langSet"`
	}
	langSet struct {
		Language string `xml:"xml:lang,attr"`
		Terms    []tig  `xml:"tig"`
	}
	tig struct {
		Term     string       `xml:"term"`
		Notes    []typed      `xml:"termNote"`
		Contexts []descripGrp `xml:"descripGrp"`
	}
	descripGrp struct {
		Text   typed `xml:"descrip"`
		Source typed `xml:"admin"`
	}
	typed struct {
		Type   string `xml:"type,attr"`
		Target string `xml:"target,attr,omitempty"`
		Text   string `xml:",chardata"`
	}
)

// ID returns a name for the entry that depends on its term alone, so that it stays the same in the next glossary.
func (e *Entry) ID() string { return fmt.Sprintf("t%016x", uint64(hashing.Of(e.Term))) }

// WriteTBX writes the entries that are not rejected as TBX-Basic.
func (g *Glossary) WriteTBX(w io.Writer) error {
	file := martif{
		Type: "TBX-Basic", Language: g.Language, Source: "Terms that termhood found in a collection of texts.",
		Encoding: typed{Type: "XCSURI", Text: "TBXBasicXCSV02.xcs"},
	}
	for _, e := range g.accepted() {
		entry := termEntry{ID: e.ID(), Terms: langSet{g.Language, e.tigs()}}
		if e.Verdict.Note != "" {
			entry.Notes = append(entry.Notes, e.Verdict.Note)
		}
		if e.Concept != nil {
			entry.Notes = append(entry.Notes, fmt.Sprintf("Concept: %s (%s)", e.Concept.Label, e.Concept.ID))
		}
		if e.Broader != nil {
			entry.References = []typed{{"crossReference", e.Broader.ID(), "Broader term: " + e.Broader.Term}}
		}
		file.Entries = append(file.Entries, entry)
	}
	data, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}

// tigs returns the entry's term with its sentences, and then its other names.
func (e *Entry) tigs() []tig {
	named := func(term, kind string) tig {
		return tig{Term: term, Notes: []typed{{Type: "partOfSpeech", Text: "noun"}, {Type: "termType", Text: kind}}}
	}
	main := named(e.Term, "fullForm")
	if e.LongForm != "" {
		main = named(e.Term, "acronym")
	}
	if e.Verdict.Status == rank.Kept {
		main.Notes = append(main.Notes, typed{Type: "administrativeStatus", Text: "preferredTerm-admn-sts"})
	}
	for _, s := range e.Sentences {
		main.Contexts = append(main.Contexts, descripGrp{typed{Type: "context", Text: s.Text}, typed{Type: "source", Text: s.Source}})
	}

	all := []tig{main}
	if e.Acronym != "" {
		all = append(all, named(e.Acronym, "acronym"))
	}
	if e.LongForm != "" {
		all = append(all, named(e.LongForm, "fullForm"))
	}
	for _, form := range e.otherForms() {
		all = append(all, named(form, "variant"))
	}
	return all
}

// otherForms returns the variants but for the dictionary form.
func (e *Entry) otherForms() []string {
	var forms []string
	for _, v := range e.Variants {
		if !strings.EqualFold(v.Form, e.Term) {
			forms = append(forms, v.Form)
		}
	}
	return forms
}
