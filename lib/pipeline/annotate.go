package pipeline

import (
	"context"
	"strconv"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/annotate"
	"github.com/termhood/termhood/lib/tabular"
)

// AnnotateOptions say which terms are linked, and which are listed as missing.
type AnnotateOptions struct {
	// Language is the language of the text; by default the dataset's own, or else English.
	Language string `key:"lang" choices:"en,fr"`
	// MinScore is the least score at which a term that is not a known name is linked.
	MinScore *float64 `key:"min_score" default:"0.7" min:"0" max:"1"`
	// Measure ranks the terms that the ontology lacks.
	Measure Measure `key:"measure" default:"m1"`
	// Top is how many missing terms are listed with a parent of their own kind, and how many others.
	Top int `key:"top" default:"50" min:"1" max:"100000"`
}

// Annotations are the places in a corpus that refer to an ontology's concepts,
// and the corpus's strong terms that the ontology lacks.
type Annotations struct {
	text     *Corpus
	ontology *Ontology
	found    annotated
}

// annotated is what the store keeps of Annotations.
type annotated struct {
	Documents []string // their ids, in order
	Places    [][]annotate.Annotation
	Missing   []missingTerm
	Opening   []corpus.Document // the first documents, to show
}

type missingTerm struct {
	Term      string
	Score     float64
	Frequency int
	Parent    annotate.Link
}

// Annotate finds the terms of raw text and links them to the normalizer's
// concepts. It marks every label, synonym and training mention, whatever its
// letter case and number; the longer terms of the same kinds that the normalizer
// is sure enough of; and the acronyms that a document gives to either.
func Annotate(ctx context.Context, text *Corpus, normalizer *Normalizer, opts AnnotateOptions) (*Annotations, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	found, err := stored(ctx, recipe("Annotate", opts, text.id, normalizer.id), func() (annotated, error) {
		return findAnnotations(ctx, text, normalizer, opts)
	})
	if err != nil {
		return nil, err
	}
	return &Annotations{text, normalizer.ontology, found}, nil
}

func findAnnotations(ctx context.Context, text *Corpus, normalizer *Normalizer, opts AnnotateOptions) (found annotated, err error) {
	candidates, err := ExtractCandidates(ctx, text, ExtractOptions{Language: opts.Language})
	if err != nil {
		return found, err
	}
	ranking, err := RankTerms(ctx, candidates, RankOptions{Measure: opts.Measure})
	if err != nil {
		return found, err
	}
	model, err := normalizer.load(ctx)
	if err != nil {
		return found, err
	}
	annotator, err := annotate.New(ctx, candidates.set, model, *opts.MinScore)
	if err != nil {
		return found, err
	}
	places := annotator.Annotations()
	for _, id := range candidates.set.Text.Documents {
		found.Documents, found.Places = append(found.Documents, id), append(found.Places, places[id])
	}
	if found.Missing, err = missingTerms(ctx, annotator, ranking, opts.Top); err != nil {
		return found, err
	}
	found.Opening, err = openingDocuments(ctx, text)
	return found, err
}

// missingTerms passes over the candidates to which the measure gives no termhood.
func missingTerms(ctx context.Context, annotator *annotate.Annotator, r *Ranking, n int) ([]missingTerm, error) {
	var strong []int32
	for _, candidate := range r.ranking.Order {
		if r.ranking.Scores[candidate] > 0 {
			strong = append(strong, candidate)
		}
	}
	suggestions, err := annotator.Missing(ctx, strong, n)
	missing := make([]missingTerm, len(suggestions))
	for i, s := range suggestions {
		c := r.candidates.set.Candidates[s.Candidate]
		missing[i] = missingTerm{c.Term, r.ranking.Scores[s.Candidate], c.Frequency, s.Parent}
	}
	return missing, err
}

// openingDocuments returns as much of a corpus as a notebook shows.
func openingDocuments(ctx context.Context, text *Corpus) ([]corpus.Document, error) {
	const documents, characters = 3, 3000
	var opening []corpus.Document
	for d, err := range text.documents(ctx) {
		if err != nil {
			return nil, err
		}
		if runes := []rune(d.Text); len(runes) > characters {
			d.Text = string(runes[:characters]) + "…"
		}
		if d.Offset == 0 {
			opening = append(opening, corpus.Document{ID: d.ID, Text: d.Text})
		}
		if len(opening) == documents {
			break
		}
	}
	return opening, nil
}

// Len returns the number of annotations.
func (a *Annotations) Len() int {
	n := 0
	for _, places := range a.found.Places {
		n += len(places)
	}
	return n
}

// Table has a row for each annotation: document, mention_id, mention, concept,
// label, score, start and end (in characters), basis (name, term or acronym) and
// nested, which is 1 inside another annotation.
func (a *Annotations) Table() *tabular.Table {
	var rows []records.Annotation
	for d, id := range a.found.Documents {
		for i, p := range a.found.Places[d] {
			c := a.ontology.graph.Concept(p.Concept)
			rows = append(rows, records.Annotation{
				Document: id, MentionID: "T" + strconv.Itoa(i+1), Mention: p.Text, Concept: c.ID, Label: c.Label,
				Score: p.Score, Start: p.Start, End: p.End, Basis: string(p.Basis), Nested: p.Nested,
			})
		}
	}
	return tabular.FromRecords(rows...)
}

// Missing lists the strongest terms that the ontology lacks: term, score and
// frequency, then a suggested parent with its label, confidence and basis. First
// come those that were linked (term) or whose head is a name (head); then the
// others, under a likely concept (guess) or the root (root).
func (a *Annotations) Missing() *tabular.Table {
	t := tabular.New("term", "score", "frequency", "parent", "label", "confidence", "basis")
	t.Title = "Strong terms that the ontology lacks"
	for _, m := range a.found.Missing {
		c := a.ontology.graph.Concept(m.Parent.Concept)
		t.Add(tabular.Text(m.Term), tabular.Number(m.Score), tabular.Int(m.Frequency),
			tabular.Text(c.ID), tabular.Text(c.Label), tabular.Number(m.Parent.Score), tabular.Text(string(m.Parent.Basis)))
	}
	return t
}
