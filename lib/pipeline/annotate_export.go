package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/internal/annotate"
)

// passages reads the corpus again, with each document's annotations.
func (a *Annotations) passages(ctx context.Context) iter.Seq2[annotate.Passage, error] {
	return func(yield func(annotate.Passage, error) bool) {
		places := a.byDocument()
		for d, err := range a.text.documents(ctx) {
			if !yield(annotate.NewPassage(d, places[d.ID], a.ontology.graph), err) {
				return
			}
		}
	}
}

func (a *Annotations) byDocument() map[string][]annotate.Annotation {
	places := make(map[string][]annotate.Annotation, len(a.found.Documents))
	for i, id := range a.found.Documents {
		places[id] = a.found.Places[i]
	}
	return places
}

func (a *Annotations) summary() string {
	return fmt.Sprintf("Annotations: %d. Documents: %d.", a.Len(), a.text.size.Documents)
}

// MIMEBundle shows the first documents in a notebook, with their terms highlighted.
func (a *Annotations) MIMEBundle() (map[string][]byte, error) {
	summary := a.summary()
	if len(a.found.Opening) < a.text.size.Documents {
		summary += fmt.Sprintf(" The first %d are shown.", len(a.found.Opening))
	}
	plain, page, places := summary, "<p><b>"+summary+"</b></p>"+annotate.Legend, a.byDocument()
	for _, d := range a.found.Opening {
		p := annotate.NewPassage(d, places[d.ID], a.ontology.graph)
		plain, page = plain+"\n\n"+d.ID+"\n"+strings.TrimSpace(p.Marked()), page+p.HTML()
	}
	return map[string][]byte{"text/plain": []byte(plain), "text/html": []byte(page)}, nil
}

// WriteHTML writes one offline page for reviewing the annotations. A curator searches and filters
// them there, rejects or corrects them, and downloads a file to train on. It ends with the terms that the ontology lacks.
func (a *Annotations) WriteHTML(ctx context.Context, w io.Writer) error {
	review := annotate.Review{Ontology: a.ontology.graph, Credits: origin{sources: slices.Concat(a.text.from.sources, a.ontology.from.sources)}.credits()}
	for p, err := range a.passages(ctx) {
		if err != nil {
			return err
		}
		review.Passages = append(review.Passages, p)
	}
	var table strings.Builder
	err := a.Missing().WriteHTML(&table)
	if review.Missing = table.String(); err == nil {
		review.Others, err = a.otherConcepts(ctx)
	}
	if err != nil {
		return err
	}
	return review.Write(w)
}

// otherConcepts returns the normalizer's best few concepts for each annotated phrase.
func (a *Annotations) otherConcepts(ctx context.Context) (map[string][]int, error) {
	const offered = 8
	var phrases []string
	for _, places := range a.found.Places {
		for _, p := range places {
			phrases = append(phrases, p.Text)
		}
	}
	predictions, err := a.normalizer.predict(ctx, NewMentions(phrases...), NormalizeOptions{Top: offered, Abstain: true})
	others := map[string][]int{}
	for i, p := range predictions {
		others[phrases[i]] = nil
		for _, c := range p.Concepts {
			others[phrases[i]] = append(others[phrases[i]], c.Concept)
		}
	}
	return others, err
}

// WriteBrat writes the .ann file of a corpus that has one document.
func (a *Annotations) WriteBrat(ctx context.Context, w io.Writer) error {
	if n := a.text.size.Documents; n > 1 {
		return fault.Inputf("an .ann file holds one document, and there are %d; name a folder for them with -o", n)
	}
	for p, err := range a.passages(ctx) {
		if err == nil {
			err = p.WriteBrat(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// SaveBrat writes into a folder a .txt and an .ann file for each document, and
// the annotation.conf that lets brat open them. No id can lead out of the folder.
// If one of these files was edited, or is not termhood's, nothing is written.
func (a *Annotations) SaveBrat(ctx context.Context, folder string) error {
	call := outfile.Call{Inputs: pathsBehind(a.text.id, a.ontology.id), Editable: true}
	return outfile.Guard(ctx, call, func(ctx context.Context) error { return a.saveBrat(ctx, folder) })
}

func (a *Annotations) saveBrat(ctx context.Context, folder string) error {
	var name string
	var text, lines bytes.Buffer
	save := func(name string, content *bytes.Buffer) error {
		return outfile.Save(ctx, filepath.Join(folder, name), func(w io.Writer) error { _, err := content.WriteTo(w); return err })
	}
	flush := func() error {
		if name == "" {
			return nil
		}
		return errors.Join(save(name+".txt", &text), save(name+".ann", &lines))
	}
	taken := map[string]int{}
	for p, err := range a.passages(ctx) {
		if err == nil && p.Offset == 0 {
			err = flush()
			name = freeFileName(p.ID, taken)
		}
		if text.WriteString(p.Text); err == nil {
			err = p.WriteBrat(&lines)
		}
		if err != nil {
			return err
		}
	}
	if err := flush(); err != nil {
		return err
	}
	return save("annotation.conf", bytes.NewBufferString("[entities]\nTerm\n\n[relations]\n<OVERLAP>\tArg1:Term, Arg2:Term, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n"))
}

// freeFileName turns an id into a plain file name that differs, in more than letter case, from those taken.
func freeFileName(id string, taken map[string]int) string {
	const longest = 60 // characters, of up to four bytes
	runes := []rune(id)
	runes = runes[:min(len(runes), longest)]
	for i, r := range runes {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !strings.ContainsRune(" ._-+,()", r)) {
			runes[i] = '_'
		}
	}
	name := cmp.Or(string(runes), "_")
	key := strings.ToLower(name)
	if taken[key]++; taken[key] > 1 {
		name += "~" + strconv.Itoa(taken[key])
	}
	return name
}
