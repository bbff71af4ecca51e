package annotate

import (
	"crypto/sha256"
	_ "embed" // for the page
	"fmt"
	"html"
	"html/template"
	"io"
	"strings"

	"github.com/termhood/termhood/lib/ontology"
)

//go:embed review.html
var reviewPage string

// A Review is one offline page on which a curator checks annotations, and from which they download their corrections.
type Review struct {
	Ontology *ontology.Ontology
	Credits  string
	Passages []Passage
	// Others holds, by phrase, the concepts that a curator may choose in place of ours.
	Others map[string][]int
	// Missing is a table in HTML, of the terms that the ontology lacks.
	Missing string
}

// A reviewedSpan is an annotation as the page's script sees it.
type reviewedSpan struct {
	Start      int     `json:"start"`
	End        int     `json:"end"`
	Text       string  `json:"text"`
	Concept    string  `json:"concept"`
	Score      float64 `json:"score"`
	Confidence float64 `json:"confidence"`
	Basis      Basis   `json:"basis"`
	Matched    string  `json:"matched"`
	Scope      string  `json:"scope"`
}

// reviewedDocument is a document with all its parts.
type reviewedDocument struct {
	ID   string
	Text template.HTML
}

// Write writes the page.
func (r Review) Write(w io.Writer) error {
	var data struct {
		Key    string              `json:"key"`
		Spans  []reviewedSpan      `json:"spans"`
		Labels map[string]string   `json:"labels"`
		Others map[string][]string `json:"others"`
	}
	data.Spans, data.Labels, data.Others = []reviewedSpan{}, map[string]string{}, map[string][]string{}
	id := func(concept int) string {
		c := r.Ontology.Concept(concept)
		data.Labels[c.ID] = c.Label
		return c.ID
	}
	for phrase, concepts := range r.Others {
		for _, c := range concepts {
			data.Others[phrase] = append(data.Others[phrase], id(c))
		}
	}

	// A parser drops a plain carriage return, which would move the offsets in the text that the page hands back.
	escape := func(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\r", "&#13;") }
	var documents []reviewedDocument
	texts := sha256.New()
	for _, p := range r.Passages {
		text := p.mark(escape, func(a Annotation) string {
			data.Spans = append(data.Spans, reviewedSpan{p.Offset + a.Start, p.Offset + a.End, a.Text, id(a.Concept), a.Score, a.Confidence, a.Basis, a.Matched, a.Scope})
			return fmt.Sprintf(`<mark tabindex="0" role="button" class="%s">`, a.Basis)
		}, func(Annotation) string { return "</mark>" })
		if fmt.Fprintf(texts, "%q%q", p.ID, p.Text); p.Offset == 0 {
			documents = append(documents, reviewedDocument{ID: p.ID})
		}
		documents[len(documents)-1].Text += template.HTML(text) //nolint:gosec // It was escaped above.
	}
	// Corrections are kept under the texts' hash, so they outlive a page that is written again for the same texts.
	data.Key = fmt.Sprintf("termhood-review-1-%.12x", texts.Sum(nil))

	return template.Must(template.New("").Parse(reviewPage)).Execute(w, map[string]any{
		"Data": data, "Documents": documents, "Credits": r.Credits, "Missing": template.HTML(r.Missing), //nolint:gosec // Package tabular wrote it.
	})
}
