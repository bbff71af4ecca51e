// Package annotate finds the places in a text that refer to an ontology's
// concepts, and the terms that the ontology lacks.
//
// With no annotated text to learn from, a place is annotated if it spells a known name
// (names.go), or is a candidate term that the normalizer is sure enough of (terms.go).
// Given enough annotated text, a [Finder] learns where mentions are, and the normalizer
// links what that finds. Either way an acronym follows the long form that its document gives it.
package annotate

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Basis says why a phrase has its concept.
type Basis string

const (
	// ByName is for a label, a synonym or a training mention.
	ByName Basis = "name"
	// ByTerm is for a candidate term that the normalizer linked.
	ByTerm Basis = "term"
	// ByAcronym is for an acronym whose long form is annotated.
	ByAcronym Basis = "acronym"
	// ByLearning is for a phrase that is no name, and that the finder took for a mention.
	ByLearning Basis = "learned"
	// ByHead is for a term that the ontology lacks and whose head is a name.
	ByHead Basis = "head"
	// ByGuess is for any other such term, if the normalizer has a likely concept.
	ByGuess Basis = "guess"
	// ByRoot is for one that is put under the root for want of better.
	ByRoot Basis = "root"
)

// undecided stands for the concept of a phrase that the normalizer has yet to link.
const undecided = -1

// A Link is a concept for a phrase. Its score is 1 for a label or exact synonym, and else mostly the normalizer's.
type Link struct {
	Concept int
	Score   float64
	Basis   Basis
	// Matched is the concept's name that is nearest to the phrase, and Scope that name's kind.
	Matched, Scope string
}

// An Annotation links a place in a document to a concept.
type Annotation struct {
	Link
	// Start and End are offsets in characters.
	Start, End int
	// Text is the phrase, with composed accents and single spaces.
	Text string
	// Confidence is the finder's probability that the place is a mention. With no finder it is the score.
	Confidence float64
	// Nested says that it lies inside another annotation. None crosses another.
	Nested bool
}

// A place is an annotation of a page.
type place struct {
	Link
	extent
	confidence float64
}

// An Annotator annotates the documents of one corpus.
type Annotator struct {
	Settings
	set    *extract.Set
	model  *link.Model
	finder *Finder
	names  *nameIndex
	terms  map[int32]Link // the candidates that were linked
}

// New prepares to annotate the documents from which some candidates were extracted. The finder may be nil.
func New(ctx context.Context, set *extract.Set, model *link.Model, finder *Finder, settings Settings) (*Annotator, error) {
	a := &Annotator{Settings: settings, set: set, model: model, finder: cmp.Or(finder, new(Finder)), terms: map[int32]Link{}}
	a.names = newNameIndex(words.Language(set.Text.Language), model, a.finder.Spans == nil)
	if a.finder.Spans != nil {
		return a, ctx.Err()
	}
	all := make([]int32, len(set.Candidates))
	for i := range all {
		all[i] = int32(i)
	}
	return a, a.linkTerms(ctx, all)
}

// Annotate returns each document's annotations by its id, in the order of the text.
func (a *Annotator) Annotate(ctx context.Context, documents iter.Seq2[corpus.Document, error]) (map[string][]Annotation, error) {
	const batchBytes = 1 << 20
	all := map[string][]Annotation{}
	var batch []corpus.Document
	var numbers []int32
	number, size := int32(-1), 0
	flush := func() error {
		found, err := a.annotateBatch(ctx, batch, numbers)
		for i := range found {
			all[batch[i].ID] = append(all[batch[i].ID], found[i]...)
		}
		batch, numbers, size = nil, nil, 0
		return err
	}
	for d, err := range documents {
		if d.Offset == 0 {
			number++
		}
		if batch, numbers, size = append(batch, d), append(numbers, number), size+len(d.Text); err == nil && size > batchBytes {
			err = flush()
		}
		if err != nil {
			return nil, err
		}
	}
	return all, flush()
}

// annotateBatch finds the places of some documents side by side, and links all that are undecided at once.
func (a *Annotator) annotateBatch(ctx context.Context, documents []corpus.Document, numbers []int32) ([][]Annotation, error) {
	pages, places := make([]*page, len(documents)), make([][]place, len(documents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(documents) && ctx.Err() == nil; i++ {
		group.Go(fault.Guard(func() error {
			pages[i] = newPage(documents[i], a.set.Text, numbers[i])
			places[i] = a.findPlaces(pages[i], numbers[i])
			return nil
		}))
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	if err := a.linkUndecided(ctx, pages, places); err != nil {
		return nil, err
	}

	found := make([][]Annotation, len(pages))
	for i, p := range pages {
		if a.finder.Spans == nil {
			places[i] = a.prune(followAcronyms(p, a.prune(places[i]), a.names))
		}
		end := 0
		for _, at := range places[i] {
			if !a.forbids(p, at) {
				found[i] = append(found[i], Annotation{at.Link, p.characterAt(at.start), p.characterAt(at.end), p.phrase(at.extent), cmp.Or(at.confidence, at.Score), at.start < end})
				end = max(end, at.end)
			}
		}
	}
	return found, nil
}

func (a *Annotator) findPlaces(p *page, number int32) []place {
	var places []place
	if a.finder.Spans != nil {
		places = a.finder.find(p, a.names, a.MinConfidence)
	} else {
		places = append(a.findNames(p), a.findTerms(p, number)...)
	}
	return slices.DeleteFunc(places, func(at place) bool { return a.finder.rejects(p, at.extent) })
}

// linkUndecided asks the normalizer for the concepts that no name settles. What the
// finder found is linked within its document, whose acronyms and other mentions count.
func (a *Annotator) linkUndecided(ctx context.Context, pages []*page, places [][]place) error {
	mentions := link.Mentions{Texts: map[string]string{}}
	var open []*place
	for i, p := range pages {
		document := ""
		if a.finder.Spans != nil {
			document = strconv.Itoa(i)
			mentions.Texts[document] = p.Text
		}
		for k := range places[i] {
			if at := &places[i][k]; at.Concept == undecided {
				open, mentions.List = append(open, at), append(mentions.List, corpus.Mention{Document: document, Text: p.phrase(at.extent)})
			}
		}
	}
	predictions, err := a.model.Predict(ctx, mentions, link.PredictOptions{Top: 1})
	for i, p := range predictions {
		open[i].Link = linkOf(p, open[i].Basis)
	}
	return err
}

// linkOf returns the first concept of a prediction.
func linkOf(p link.Prediction, basis Basis) Link {
	l := Link{Concept: p.Concepts[0].Concept, Score: p.Concepts[0].Score, Basis: basis}
	if name := p.Names[0]; name.Text != "" {
		l.Matched, l.Scope = name.Text, name.Kind()
	}
	return l
}

// ask returns the model's best concept for each phrase of which it knows something.
func (a *Annotator) ask(ctx context.Context, phrases []string, basis Basis) (map[string]Link, error) {
	var mentions link.Mentions
	for _, phrase := range phrases {
		mentions.List = append(mentions.List, corpus.Mention{Text: phrase})
	}
	predictions, err := a.model.Predict(ctx, mentions, link.PredictOptions{Top: 1, Abstain: true})
	links := map[string]Link{}
	for i, p := range predictions {
		if len(p.Concepts) > 0 {
			links[phrases[i]] = linkOf(p, basis)
		}
	}
	return links, err
}
