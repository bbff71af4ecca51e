package annotate

import (
	"fmt"
	"html"
	"io"
	"sort"
	"strings"
	"unicode"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/ontology"
)

// A Passage is a document, or a part of a long one, with the annotations that lie in it.
type Passage struct {
	corpus.Document
	ontology *ontology.Ontology
	runes    []rune
	places   []Annotation
	before   int // the document's annotations in earlier parts
}

// NewPassage picks a part's annotations from all those of its document.
func NewPassage(d corpus.Document, all []Annotation, o *ontology.Ontology) Passage {
	p := Passage{Document: d, ontology: o, runes: []rune(d.Text)}
	p.before = sort.Search(len(all), func(i int) bool { return all[i].Start >= d.Offset })
	for _, a := range all[p.before:] {
		if a.Start, a.End = a.Start-d.Offset, a.End-d.Offset; a.End > len(p.runes) {
			break
		}
		p.places = append(p.places, a)
	}
	return p
}

// mark writes the text through plain, with open and shut around each annotation.
func (p Passage) mark(plain func(string) string, open, shut func(Annotation) string) string {
	var b strings.Builder
	var inside []Annotation
	at := 0
	advance := func(to int) {
		for len(inside) > 0 && inside[len(inside)-1].End <= to {
			last := inside[len(inside)-1]
			b.WriteString(plain(string(p.runes[at:max(at, last.End)])) + shut(last))
			at, inside = max(at, last.End), inside[:len(inside)-1]
		}
		b.WriteString(plain(string(p.runes[at:max(at, to)])))
		at = max(at, to)
	}
	for _, a := range p.places {
		advance(a.Start)
		b.WriteString(open(a))
		inside = append(inside, a)
	}
	advance(len(p.runes))
	return b.String()
}

// Marked returns the text with each annotation written as [phrase → label].
func (p Passage) Marked() string {
	return p.mark(func(s string) string { return s }, func(Annotation) string { return "[" },
		func(a Annotation) string { return " → " + p.ontology.Concept(a.Concept).Label + "]" })
}

// The colours are translucent, to suit both light and dark pages. Names and
// terms differ in their underline too, for those who cannot tell the colours apart.
const (
	markStyle  = "color:inherit;border-radius:3px;padding:0 2px;"
	nameStyle  = markStyle + "background:rgba(0,114,178,.16);border-bottom:2px solid #0072b2"
	termStyle  = markStyle + "background:rgba(230,159,0,.2);border-bottom:2px dotted #d55e00"
	labelStyle = "font-size:.72em;opacity:.75;margin-left:.35em;user-select:none"
)

// Legend explains the marks of [Passage.HTML].
const Legend = `<p style="font-size:.85em"><mark style="` + nameStyle + `">a known name or its acronym</mark> <mark style="` + termStyle +
	`">another phrase that was linked</mark> A concept's label follows where it differs; point at a mark for its id and score.</p>` + "\n"

// HTML returns the text with its annotations highlighted. It needs no style sheet.
func (p Passage) HTML() string {
	open := func(a Annotation) string {
		c, style := p.ontology.Concept(a.Concept), nameStyle
		if a.Basis == ByTerm || a.Basis == ByLearning {
			style = termStyle
		}
		return fmt.Sprintf(`<mark style="%s" title="%s">`, style, html.EscapeString(fmt.Sprintf("%s %s (%.2f)", c.ID, c.Label, a.Score)))
	}
	shut := func(a Annotation) string {
		label := p.ontology.Concept(a.Concept).Label
		if a.Nested || strings.EqualFold(label, a.Text) || strings.EqualFold(label+"s", a.Text) {
			return "</mark>"
		}
		return `<small style="` + labelStyle + `">` + html.EscapeString(label) + "</small></mark>"
	}
	heading := ""
	if p.Offset == 0 {
		heading = `<h4 style="margin:1.2em 0 .2em">` + html.EscapeString(p.ID) + "</h4>"
	}
	// The classes keep a notebook from reading "$5 and $6" as mathematics.
	return `<div class="tex2jax_ignore mathjax_ignore">` + heading + `<div style="white-space:pre-line;line-height:1.9">` +
		p.mark(html.EscapeString, open, shut) + "</div></div>\n"
}

// WriteBrat writes the passage's lines of a brat .ann file. A phrase that spans
// lines becomes fragments, as brat requires, and an id with no prefix gets "concept:".
func (p Passage) WriteBrat(w io.Writer) error {
	for i, a := range p.places {
		var spans, texts []string
		for start := a.Start; start < a.End; {
			end := start
			for end < a.End && !isBreak(p.runes[end]) {
				end++
			}
			from, to := start, end
			for from < to && unicode.IsSpace(p.runes[from]) {
				from++
			}
			for from < to && unicode.IsSpace(p.runes[to-1]) {
				to--
			}
			if start = end + 1; from < to {
				spans, texts = append(spans, fmt.Sprint(p.Offset+from, p.Offset+to)), append(texts, string(p.runes[from:to]))
			}
		}
		c, n := p.ontology.Concept(a.Concept), p.before+i+1
		id := strings.ReplaceAll(c.ID, " ", "_")
		if !strings.Contains(id, ":") {
			id = "concept:" + id
		}
		_, err := fmt.Fprintf(w, "T%d\tTerm %s\t%s\nN%d\tReference T%d %s\t%s\n", n, strings.Join(spans, ";"), strings.Join(texts, " "), n, n, id, c.Label)
		if err != nil {
			return err
		}
	}
	return nil
}

func isBreak(r rune) bool { return strings.ContainsRune("\n\r\t\v\f\u0085\u2028\u2029", r) }
