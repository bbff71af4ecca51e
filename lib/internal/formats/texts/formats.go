package texts

import (
	"regexp"

	"github.com/termhood/termhood/internal/textfile"
)

// A format is a kind of file that its extension or its beginning gives away.
// What none recognises is a table or plain text.
type format struct {
	name       string
	extensions []string
	head       *regexp.Regexp
	// clue is a text that head needs. It is far quicker to look for, in each of thousands of files.
	clue string
	// read is nil for a format that is known only so as to refuse it.
	read      func(r *reader, t *textfile.Text, id string) error
	annotated bool // it holds mentions
	advice    string
}

// opening matches a file that has a line like this after at most a few others.
func opening(line string) *regexp.Regexp {
	return regexp.MustCompile(`\A\s*(?:[^\r\n]{1,200}[\r\n]\s*){0,3}?(?:` + line + `)`)
}

// markup matches a file whose first element is like this.
func markup(element string) *regexp.Regexp {
	return regexp.MustCompile(`\A\s*(?:<[?!][^>]*>\s*)*<(?:` + element + `)`)
}

var formats = []format{
	{name: "a PubMed export", extensions: []string{".nbib"}, head: opening(`PMID- *\d`), clue: "PMID-", read: (*reader).readMedline},
	{name: "a file of PubMed records", head: opening(`@SUMMARY\s|@PAPERS\s`), clue: "@", read: (*reader).readMedline},
	{name: "a file of PubMed records", head: opening(`PMID== `), clue: "PMID== ", read: (*reader).readMedline},
	{name: "PubTator", extensions: []string{".pubtator"}, head: opening(`[^|\s]+\|t\|`), clue: "|t|", read: (*reader).readPubTator, annotated: true},
	{name: "CoNLL-U", extensions: []string{".conllu"}, read: (*reader).readCoNLLU,
		head: regexp.MustCompile(`\A\s*(?:#[^\r\n]*\s+)*1(?:-\d)?(?:\t[^\t\r\n]+){5}\t(?:\d+|_)(?:\t[^\t\r\n]+){3}[ \t]*[\r\n]`)},
	{name: "tagged text", extensions: []string{".pos"}, head: regexp.MustCompile(`\A\s*UI/LS -/: `), read: (*reader).readTagged},
	{name: "a vertical file", extensions: []string{".vert"}, head: markup(`doc\s[^>]*>\s*<s[\s>]`), read: (*reader).readVertical, annotated: true},
	{name: "PubMed XML", head: markup(`Pubmed(?:Book)?Article|MedlineCitation`), read: (*reader).readPubMedXML},
	{name: "GENIA's XML", head: markup(`set>\s*(?:<import[^>]*>(?:</import>)?\s*)*<article`), read: (*reader).readGENIA, annotated: true},
	{name: "an article in JATS", extensions: []string{".nxml"}, head: markup(`article[\s>]|pmc-articleset`), read: (*reader).readJATS},
	{name: "an ontology", extensions: []string{".owl", ".ttl", ".rdf"}, head: markup(`rdf:RDF`), advice: "; name it where an ontology is asked for"},
	{name: "XML of a kind that termhood does not know", extensions: []string{".xml"},
		head: regexp.MustCompile(`(?i)\A\s*<(?:\?xml|!doctype)`), advice: "; save its text as plain text, for example with pandoc -t plain"},
	{name: "an ontology", extensions: []string{".obo"}, head: regexp.MustCompile(`\A\s*(?:format-version:|\[Term\]\s+id:)`), advice: "; name it where an ontology is asked for"},
	{name: "a list of references", extensions: []string{".ris", ".bib", ".enw"}, head: regexp.MustCompile(`\A\s*TY  - `),
		advice: "; export it as CSV with a column of abstracts, or from PubMed as .nbib"},
	{name: "an RTF document", head: regexp.MustCompile(`\A\{\\rtf`), advice: "; save it as .docx"},
	{name: "standoff annotation", head: regexp.MustCompile(`\AT\d+\t\S+ \d+ \d+[^\t]*\t`), advice: "; name it .ann or .a1, beside its .txt file"},
}
