package documents

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/words"
)

// These are the elements of JATS that hold an article's prose, those within them that do not, and those that end a paragraph.
var (
	jatsProse  = words.SetOf("article-title abstract body floats-group")
	jatsAside  = words.SetOf("back ref-list ref element-citation mixed-citation related-article label object-id table disp-formula inline-formula math tex-math permissions supplementary-material")
	jatsBlocks = words.SetOf("article-title p title list-item term def caption break fig table-wrap")
)

// JATS calls emit with the text of each article of a file from PubMed Central: its title, abstract,
// body and captions. It leaves out authors, references and their numbers, tables and formulas.
func JATS(t *textfile.Text, emit func(text string) error) error {
	var p prose
	inCitation := false
	return t.WalkXML(func(token xml.Token, open []string, _ int) error {
		switch token := token.(type) {
		case xml.StartElement:
			if jatsBlocks[token.Name.Local] {
				p.end()
			}
			if token.Name.Local == "xref" {
				inCitation = slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return strings.Contains("bibr fn aff", a.Value) })
			}
		case xml.CharData:
			has := func(set map[string]bool) bool {
				return slices.ContainsFunc(open, func(element string) bool { return set[element] })
			}
			if has(jatsProse) && !has(jatsAside) && (!inCitation || !slices.Contains(open, "xref")) {
				p.write(string(token))
			}
		case xml.EndElement:
			if jatsBlocks[token.Name.Local] {
				p.end()
			}
			if token.Name.Local == "article" && !slices.Contains(open, "article") {
				text := p.text()
				p = prose{}
				return emit(text)
			}
		}
		return nil
	})
}
