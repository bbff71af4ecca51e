package link

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/registry"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/ontology"
)

// Mentions are phrases to learn from or to normalize.
type Mentions struct {
	List []corpus.Mention
	// Texts holds, by id, the text of each document that has one. It defines acronyms.
	Texts map[string]string
}

// Training is what a model is made from. Only the ontology is always needed.
type Training struct {
	Ontology *ontology.Ontology
	// Root is the id of the concept among whose descendants to predict, or empty for all.
	Root string
	// Mentions carry gold concepts. Without any, the model learns from the ontology's labels and synonyms.
	Mentions Mentions
	Vectors  *word2vec.Vectors

	// Decomposition and Weights spare work that was done before: they are what
	// [Decompose] and [Model.Weights] gave for the same inputs and options.
	Decomposition *Decomposition
	Weights       []float64
}

// A Model gives mentions their concepts. It is safe to share between goroutines.
type Model struct {
	// Finder is what the model's file holds for package annotate, if it was read from one.
	Finder json.RawMessage

	opts     Options
	ontology *ontology.Ontology
	vectors  *word2vec.Vectors
	root     int   // -1 for none
	allowed  []int // the concepts that it can predict, ascending
	// examples are the training mentions, with their acronyms expanded if the method does that.
	examples []example
	weights  []float64
	ranker   ranker
	warnings []string

	// These are computed when they are first needed.
	top        func() int
	dictionary func() *Dictionary
}

// An example is a text whose concepts are known: a training mention, a label or a synonym.
type example struct {
	Text     string `json:"text"`
	Concepts []int  `json:"concepts"`
	// Group numbers, from 1, the mentions that are held out together. A label or synonym has 0.
	Group int `json:"group"`
	scope ontology.Scope
}

// A ranker is a trained method.
type ranker interface {
	// rank answers the queries, among which is every query of their documents.
	// Each answer holds the method's own choice and at least top candidates, if it has them.
	rank(ctx context.Context, queries []query, top int) ([]answer, error)
	// explain says what speaks for a concept, as the answer to queries[0].
	explain(ctx context.Context, queries []query, concept int) ([]Reason, error)
}

// A Method is a way to normalize.
type Method string

type method struct {
	// fit makes the ranker from the model's examples. The queries are those
	// examples in their documents, or nil if the model is being read from a file.
	fit func(ctx context.Context, m *Model, t Training, queries []query) (ranker, error)
	// expands is set if acronyms are replaced by their long forms.
	expands bool
	// vectors is set if the method reads word vectors.
	vectors bool
	// names is set if a name that the mention spells overrules the method.
	names bool
}

// methods holds the methods. Each is defined in its own file.
var methods = registry.New[method]("method")

// Choices lists the methods.
func (Method) Choices() []string { return methods.Names() }

// ReadsVectors reports whether word vectors make a difference with these options.
func (opts Options) ReadsVectors() bool {
	return methods.Get(string(opts.Method)).vectors && !opts.Encoder.IsOwn()
}

// Train makes a model. Gold concepts that the ontology lacks, or that lie
// outside the root, are left out with a warning.
func Train(ctx context.Context, t Training, opts Options) (*Model, error) {
	m, err := newModel(t, opts)
	if err != nil {
		return nil, err
	}
	queries, err := m.collectExamples(ctx, t.Mentions)
	if err != nil {
		return nil, err
	}
	if m.ranker, err = methods.Get(string(m.opts.Method)).fit(ctx, m, t, queries); err != nil {
		return nil, err
	}
	return m, nil
}

func newModel(t Training, opts Options) (*Model, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if t.Ontology == nil || t.Ontology.Len() == 0 {
		return nil, fault.Inputf("the ontology has no concepts")
	}
	m := &Model{opts: opts, ontology: t.Ontology, root: -1, allowed: count(t.Ontology.Len()), weights: t.Weights}
	m.top = sync.OnceValue(m.findTop)
	m.dictionary = sync.OnceValue(func() *Dictionary { return NewDictionary(words.English, m.Names()) })
	if opts.ReadsVectors() {
		m.vectors = t.Vectors
	}
	if t.Root != "" {
		var ok bool
		if m.root, ok = t.Ontology.Index(t.Root); !ok {
			return nil, fault.Inputf("the root %s is not in the ontology", t.Root)
		}
		m.allowed = t.Ontology.Descendants(m.root)
	}
	return m, nil
}

// collectExamples keeps the mentions that have a usable gold concept, and
// returns the queries of all of them, with their gold.
func (m *Model) collectExamples(ctx context.Context, mentions Mentions) ([]query, error) {
	queries, of, err := m.prepare(ctx, mentions)
	if err != nil {
		return nil, err
	}
	groups, lost, first := holdOutGroups(mentions.List), 0, ""
	for i, mention := range mentions.List {
		e := example{Text: queries[of[i]].text, Group: groups[i]}
		for _, id := range mention.Concepts {
			if c, ok := m.ontology.Index(id); ok && m.allows(c) {
				e.Concepts = append(e.Concepts, c)
			} else if lost++; lost == 1 {
				first = id
			}
		}
		if slices.Sort(e.Concepts); len(e.Concepts) > 0 {
			e.Concepts = slices.Compact(e.Concepts)
			m.examples = append(m.examples, e)
			queries[of[i]].gold, queries[of[i]].group = e.Concepts, e.Group
		}
	}
	switch {
	case len(mentions.List) > 0 && len(m.examples) == 0 && lost == 0:
		return nil, fault.Inputf("none of the %d training mentions has a concept", len(mentions.List))
	case len(mentions.List) > 0 && len(m.examples) == 0:
		return nil, fault.Inputf("none of the training mentions' concepts, such as %s, is an id in the ontology%s", first, m.underRoot())
	case lost > 0:
		m.warnings = append(m.warnings, fmt.Sprintf("training leaves out gold concepts that are not in the ontology%s: %d, the first being %s", m.underRoot(), lost, first))
	}
	return queries, nil
}

func (m *Model) underRoot() string {
	if m.root < 0 {
		return ""
	}
	return " under " + m.Root()
}

// holdOutGroups numbers, from 1, what must be held out together: the mentions
// of one document or, where documents are too few to leave one out, each alone.
func holdOutGroups(mentions []corpus.Mention) []int {
	const enough = 5
	documents := groupBy(len(mentions), func(i int) string { return mentions[i].Document })
	groups := make([]int, len(mentions))
	for d, members := range documents {
		for _, i := range members {
			if groups[i] = d + 1; len(documents) < enough {
				groups[i] = i + 1
			}
		}
	}
	return groups
}

func (m *Model) allows(concept int) bool {
	_, ok := slices.BinarySearch(m.allowed, concept)
	return ok
}

// Top returns the concept that a mention gets when nothing is known of it: the
// root, or else the one of the ontology's roots that has most below it.
func (m *Model) Top() int { return m.top() }

func (m *Model) findTop() int {
	if m.root >= 0 {
		return m.root
	}
	best, most := 0, 0
	for _, root := range m.ontology.Roots() {
		if n := len(m.ontology.Descendants(root)); n > most {
			best, most = root, n
		}
	}
	return best
}

// Options returns the model's options, with their defaults filled in.
func (m *Model) Options() Options { return m.opts }

// Ontology returns the ontology whose concepts the model predicts.
func (m *Model) Ontology() *ontology.Ontology { return m.ontology }

// Root returns the id of the concept under which the model predicts, or "" if it has none.
func (m *Model) Root() string {
	if m.root < 0 {
		return ""
	}
	return m.ontology.Concept(m.root).ID
}

// Concepts returns the concepts that the model can predict, in ascending order.
func (m *Model) Concepts() []int { return slices.Clone(m.allowed) }

// Mentions returns the texts of the mentions that the model learned from.
func (m *Model) Mentions() []string {
	texts := make([]string, len(m.examples))
	for i, e := range m.examples {
		texts[i] = e.Text
	}
	return texts
}

// Warnings say what was doubtful in the training mentions.
func (m *Model) Warnings() []string { return slices.Clone(m.warnings) }

// Weights returns the part of the model that is slow to learn, if it has one.
func (m *Model) Weights() []float64 { return slices.Clone(m.weights) }
