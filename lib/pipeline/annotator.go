package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/annotate"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/ontology"
)

// This file prepares an annotator: what it has learned, and what it is told not to mark.

func newAnnotator(ctx context.Context, candidates *Candidates, n *Normalizer, opts AnnotateOptions, excluded []exclusion) (*annotate.Annotator, error) {
	settings := annotate.Settings{MinScore: *opts.MinScore, MinConfidence: opts.MinConfidence, Excluded: map[annotate.Exclusion]bool{}}
	for _, name := range opts.Scopes {
		var scope ontology.Scope
		_ = scope.UnmarshalText([]byte(name)) // The options allow only the names of scopes.
		settings.Scopes = append(settings.Scopes, scope)
	}
	for _, e := range excluded {
		key := ""
		if e.name != "" {
			key = candidates.set.Stem(e.name)
		}
		settings.Excluded[annotate.Exclusion{Key: key, Concept: e.concept}] = true
	}
	for i, id := range slices.Concat(opts.Keep, opts.Drop) {
		concept, ok := n.ontology.graph.Index(id)
		switch {
		case !ok:
			return nil, fault.Inputf("%q, to keep or to drop, is not the id of a concept in the ontology", id)
		case i < len(opts.Keep):
			settings.Keep = append(settings.Keep, concept)
		default:
			settings.Drop = append(settings.Drop, concept)
		}
	}

	model, err := n.load(ctx)
	if err != nil {
		return nil, err
	}
	saved, err := n.finder(ctx)
	if err != nil {
		return nil, err
	}
	var finder *annotate.Finder
	if len(saved) > 0 {
		if err := json.Unmarshal(saved, &finder); err != nil {
			return nil, fault.Inputf("the model is damaged: %w", err)
		}
		if language := candidates.set.Text.Language; finder.Language != language {
			progress.Warn(ctx, fmt.Sprintf("the annotator learned from text in lang %s, and this text is in lang %s", finder.Language, language))
		}
	}
	return annotate.New(ctx, candidates.set, model, finder, settings)
}

// finder returns, as JSON, what the normalizer's training texts teach of where mentions are. It is empty if there were none.
func (n *Normalizer) finder(ctx context.Context) (json.RawMessage, error) {
	model, err := n.load(ctx)
	if err != nil {
		return nil, err
	}
	if n.training == nil {
		return model.Finder, nil
	}
	return learnFinder(ctx, n.ontology, n.training.mentions, model)
}

func learnFinder(ctx context.Context, o *Ontology, train *Mentions, model *link.Model) (json.RawMessage, error) {
	// A text whose mentions have no offsets would teach that nothing in it is one.
	documents := slices.DeleteFunc(o.keepOwnTypes(withoutWarnings(ctx), train.documents), func(d corpus.Document) bool {
		return d.Text == "" || len(d.Mentions) > 0 && !slices.ContainsFunc(d.Mentions, hasOffsets)
	})
	if len(documents) == 0 {
		return nil, nil
	}
	return stored(ctx, recipe("learnFinder", struct{}{}, o.id, train.id), func() (json.RawMessage, error) {
		finder, err := annotate.Learn(ctx, documents, model)
		if err != nil {
			return nil, err
		}
		return json.Marshal(finder)
	})
}

// An exclusion is a name, a concept or a pair of them that is never to be marked.
type exclusion struct {
	name    string
	concept int
}

// readExclusions reads files that have a name, a concept's id, or both in two cells, on each line.
func readExclusions(ctx context.Context, o *Ontology, paths []string) (all []exclusion, err error) {
	for _, path := range paths {
		more, err := readExclusionFile(ctx, o, path)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}

var (
	exclusionHeaders = []string{"name", "mention", "term", "concept", "id"}
	// prefixedID matches what is surely meant as an id.
	prefixedID = regexp.MustCompile(`^[A-Za-z][\w.]*:\S+$`)
)

func readExclusionFile(ctx context.Context, o *Ontology, path string) (all []exclusion, err error) {
	t, err := textfile.OpenOne(ctx, path, textfile.Options{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = t.Close() }() // It was only read.
	separator := "\t"
	if t.Ext == ".csv" && !strings.Contains(t.Head, "\t") {
		if separator = ","; strings.Count(t.Head, ";") > strings.Count(t.Head, ",") {
			separator = ";"
		}
	}
	for row, err := range t.FirstCells(separator).Rows() {
		if err != nil {
			return nil, err
		}
		e := exclusion{concept: annotate.AnyConcept}
		for _, cell := range row.All {
			cell = textfile.Clean(cell)
			switch concept, isID := o.graph.Index(cell); {
			case cell == "", all == nil && len(row.All) > 1 && slices.Contains(exclusionHeaders, strings.ToLower(cell)):
			case isID && e.concept == annotate.AnyConcept:
				e.concept = concept
			case prefixedID.MatchString(cell) && !isID:
				return nil, fault.At(t.Name, row.Line, "%q is not the id of a concept in the ontology", cell)
			case e.name != "" || isID || slices.ContainsFunc(strings.FieldsFunc(cell, isListMark), prefixedID.MatchString):
				return nil, fault.At(t.Name, row.Line, "a line holds a name, a concept's id, or both with a tab between them")
			default:
				e.name = cell
			}
		}
		if e != (exclusion{concept: annotate.AnyConcept}) {
			all = append(all, e)
		}
	}
	return all, nil
}

func isListMark(r rune) bool { return r == ' ' || r == ',' || r == ';' }
