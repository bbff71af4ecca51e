package load

import (
	_ "embed"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/corpus"
)

const sampleName = "sample"

var (
	//go:embed sample/ontology.obo
	sampleOntology string
	// sampleText has a line "== PART" before each document, then its title and
	// its abstract, a line each. A mention is written [text|12] for the concept
	// HAB:012, or [text|12 34] for two, and may hold other mentions.
	//
	//go:embed sample/documents.txt
	sampleText string
	// sampleTerms has the terms that are not mentions, one a line.
	//
	//go:embed sample/terms.txt
	sampleTerms string
)

// sampleDocuments returns the documents of a part, or with "" of all.
func sampleDocuments(part string) documents {
	return func(yield func(corpus.Document, error) bool) {
		for i, block := range strings.Split(sampleText, "\n== ")[1:] {
			in, marked, _ := strings.Cut(block, "\n")
			if (part == "" || part == in) && !yield(unmark(fmt.Sprintf("sample-%03d", i+1), strings.TrimSpace(marked)), nil) {
				return
			}
		}
	}
}

// unmark takes the mentions out of a marked text, in the order in which they open.
func unmark(id, marked string) corpus.Document {
	d := corpus.Document{ID: id}
	var open, starts []int // the open mentions, and their offsets in bytes
	for {
		i := strings.IndexAny(marked, "[|")
		if i < 0 {
			d.Text += marked
			return d
		}
		d.Text += marked[:i]
		at := utf8.RuneCountInString(d.Text)
		if marked[i] == '[' {
			open, starts, marked = append(open, len(d.Mentions)), append(starts, len(d.Text)), marked[i+1:]
			d.Mentions = append(d.Mentions, corpus.Mention{Document: id, ID: "T" + strconv.Itoa(len(d.Mentions)+1), Type: "Habitat", Spans: []corpus.Span{{Start: at}}})
			continue
		}
		last := len(open) - 1
		m := &d.Mentions[open[last]]
		m.Text, m.Spans[0].End = d.Text[starts[last]:], at
		numbers, rest, _ := strings.Cut(marked[i+1:], "]")
		for number := range strings.FieldsSeq(numbers) {
			m.Concepts = append(m.Concepts, fmt.Sprintf("HAB:%03s", number))
		}
		open, starts, marked = open[:last], starts[:last], rest
	}
}

// sampleTermList returns, sorted, the mentions and listed terms that a part holds.
func sampleTermList(part string) []string {
	var terms []string
	var text strings.Builder
	for d := range sampleDocuments(part) {
		text.WriteString(strings.ToLower(d.Text) + "\n")
		for _, m := range d.Mentions {
			terms = append(terms, strings.ToLower(m.Text))
		}
	}
	for line := range strings.Lines(sampleTerms) {
		if term := strings.TrimSpace(line); term != "" && strings.Contains(text.String(), term) {
			terms = append(terms, term)
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

const sampleNotice = `This is termhood's model-labelled teaching sample. A language model wrote its texts,
ontology and labels. Its findings are invented, and scores on it measure nothing.
`

// writeSample writes the sample in formats that users can copy for their own data.
func writeSample(folder string) error {
	files := map[string]string{"README.txt": sampleNotice, "ontology.obo": sampleOntology, "terms.txt": strings.Join(sampleTermList(""), "\n") + "\n"}
	for _, part := range splits {
		table := "document\tmention_id\tmention\tconcept\n"
		for d := range sampleDocuments(part) {
			files["texts/"+d.ID+".txt"] = d.Text + "\n"
			for _, m := range d.Mentions {
				table += strings.Join([]string{d.ID, m.ID, m.Text, strings.Join(m.Concepts, "|")}, "\t") + "\n"
			}
		}
		files[part+".tsv"] = table
	}
	for name, content := range files {
		err := outfile.Write(filepath.Join(folder, name), func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
