package pipeline

import (
	"context"
	"fmt"
	"strconv"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/annotate"
	"github.com/termhood/termhood/lib/tabular"
)

// AnnotateOptions say what is marked, and which terms are listed as missing.
type AnnotateOptions struct {
	// Language is the language of the text; by default the dataset's own, or else the one whose common words it uses.
	Language string `key:"lang" choices:"en,fr"`
	// MinScore is the least score at which a term that is no known name is linked, with no annotated text to learn from.
	MinScore *float64 `key:"min_score" default:"0.7" min:"0" max:"1"`
	// MinConfidence is the least probability at which a span is marked, with annotated text to learn from.
	MinConfidence float64 `key:"min_confidence" default:"0.25" min:"0.01" max:"1"`
	// Scopes are those of the synonyms to look for. Labels are always looked for.
	Scopes []string `key:"scopes" default:"exact,narrow,broad,related" choices:"label,exact,narrow,broad,related"`
	// Keep lists the ids of the concepts at or under which to mark, if not all.
	Keep []string `key:"keep"`
	// Drop lists the ids of the concepts at or under which to mark nothing.
	Drop []string `key:"drop"`
	// Exclude names files of what never to mark: a name, a concept's id, or both, on each line.
	Exclude []string `key:"exclude" source:"true"`
	// Measure ranks the terms that the ontology lacks.
	Measure Measure `key:"measure" default:"contrast"`
	// Top is how many missing terms are listed with a parent of their own kind, and how many others.
	Top int `key:"top" default:"50" min:"1" max:"100000"`
}

// Annotations are the places in a corpus that refer to an ontology's concepts,
// and the corpus's strong terms that the ontology lacks.
type Annotations struct {
	text       *Corpus
	normalizer *Normalizer
	ontology   *Ontology
	found      annotated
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

// Annotate finds the places in raw text that refer to the normalizer's concepts.
//
// If the normalizer was trained on mentions that stand in texts, it has learned from what those
// mark and what they do not, and finds mentions that are in no list. Otherwise it marks every label,
// synonym and training mention, however it is spelt; the longer terms of the same kinds that the
// normalizer is sure enough of; and the acronyms that a document gives to either.
func Annotate(ctx context.Context, text *Corpus, normalizer *Normalizer, opts AnnotateOptions) (*Annotations, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if err := needs(text, normalizer); err != nil {
		return nil, err
	}
	excluded, err := readExclusions(ctx, normalizer.ontology, opts.Exclude)
	if err != nil {
		return nil, err
	}
	opts.Exclude = nil
	found, err := stored(ctx, recipe("Annotate", opts, text.id, normalizer.id, digestID(fmt.Sprintf("%#v", excluded))), func() (annotated, error) {
		return findAnnotations(ctx, text, normalizer, opts, excluded)
	})
	if err != nil {
		return nil, err
	}
	return &Annotations{text, normalizer, normalizer.ontology, found}, nil
}

func findAnnotations(ctx context.Context, text *Corpus, normalizer *Normalizer, opts AnnotateOptions, excluded []exclusion) (found annotated, err error) {
	candidates, err := ExtractCandidates(ctx, text, ExtractOptions{Language: opts.Language})
	if err != nil {
		return found, err
	}
	ranking, err := RankTerms(ctx, candidates, RankOptions{Measure: opts.Measure})
	if err != nil {
		return found, err
	}
	annotator, err := newAnnotator(ctx, candidates, normalizer, opts, excluded)
	if err != nil {
		return found, err
	}
	places, err := annotator.Annotate(ctx, text.documents(ctx))
	if err != nil {
		return found, err
	}
	for _, id := range candidates.set.Text.Documents {
		found.Documents, found.Places = append(found.Documents, id), append(found.Places, places[id])
	}
	if found.Missing, err = missingTerms(ctx, annotator, ranking, places, opts.Top); err != nil {
		return found, err
	}
	found.Opening, err = openingDocuments(ctx, text)
	return found, err
}

// missingTerms passes over the candidates to which the measure gives no termhood.
func missingTerms(ctx context.Context, annotator *annotate.Annotator, r *Ranking, places map[string][]annotate.Annotation, n int) ([]missingTerm, error) {
	var strong []int32
	for _, candidate := range r.ranking.Order {
		if r.ranking.Scores[candidate] > 0 {
			strong = append(strong, candidate)
		}
	}
	suggestions, err := annotator.Missing(ctx, strong, places, n)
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

// Ontology returns the ontology whose concepts the annotations have.
func (a *Annotations) Ontology() *Ontology { return a.ontology }

// Len returns the number of annotations.
func (a *Annotations) Len() int {
	n := 0
	for _, places := range a.found.Places {
		n += len(places)
	}
	return n
}

// Table has a row for each annotation: document, mention_id, mention, concept,
// label, score, start and end (in characters), basis (name, term, acronym or learned),
// nested (1 inside another annotation), confidence, and the name that matched with its scope.
func (a *Annotations) Table() *tabular.Table {
	var rows []records.Annotation
	for d, id := range a.found.Documents {
		for i, p := range a.found.Places[d] {
			c := a.ontology.graph.Concept(p.Concept)
			rows = append(rows, records.Annotation{
				Document: id, MentionID: "T" + strconv.Itoa(i+1), Mention: p.Text, Concept: c.ID, Label: c.Label,
				Score: p.Score, Start: p.Start, End: p.End, Basis: string(p.Basis), Nested: p.Nested,
				Confidence: p.Confidence, Matched: p.Matched, Scope: p.Scope,
			})
		}
	}
	return tabular.FromRecords(rows...)
}

// Mentions returns the annotations as mentions with offsets, to score them with [ScoreSpans].
func (a *Annotations) Mentions() *Mentions {
	documents := make([]corpus.Document, len(a.found.Documents))
	for d, id := range a.found.Documents {
		documents[d].ID = id
		for i, p := range a.found.Places[d] {
			documents[d].Mentions = append(documents[d].Mentions, corpus.Mention{
				Document: id, ID: "T" + strconv.Itoa(i+1), Text: p.Text,
				Spans: []corpus.Span{{Start: p.Start, End: p.End}}, Concepts: []string{a.ontology.graph.Concept(p.Concept).ID},
			})
		}
	}
	return newMentions(digestID(fmt.Sprint(documents)), documents)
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
