package glossary

import (
	_ "embed"
	"html/template"
	"io"
	"strings"
)

//go:embed page.html
var pageText string

// mostLines is the most lines of one term's concordance that the page holds.
const mostLines = 40

// WriteHTML writes the entries that are not rejected as one page, with a search box and a concordance of each.
func (g *Glossary) WriteHTML(w io.Writer) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"variants": (*Entry).variantList,
		"names": func(e *Entry) string {
			return strings.Join(append(e.otherForms(), e.Term, e.Acronym, e.LongForm), "\n")
		},
		"concordance": g.spreadLines,
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return page.Execute(w, Glossary{Language: g.Language, Entries: g.accepted()})
}

// spreadLines returns lines of an entry's concordance from all over the texts.
func (g *Glossary) spreadLines(e *Entry) []Line {
	lines := make([]Line, min(len(e.occurrences), mostLines))
	for i := range lines {
		lines[i] = LineOf(g.set, e.occurrences[i*len(e.occurrences)/len(lines)])
	}
	return lines
}
