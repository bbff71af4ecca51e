package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/tabular"
)

// NormalizeOptions say how many concepts a mention gets, and when it gets none.
type NormalizeOptions = link.PredictOptions

// Predictions are the concepts given to some mentions.
type Predictions struct {
	ontology  *Ontology
	method    link.Method // empty if they were read from a file
	documents []string
	sheets    []*corpus.Sheet // of the tables that the mentions came from
	list      []predictedMention
}

type predictedMention struct {
	mention  corpus.Mention
	concepts []string // ids, best first
	scores   []float64
	names    []link.Name // of each concept, the one that matched; nil for another system's predictions
	unknown  bool
}

// A mentionKey names a mention.
type mentionKey struct{ document, id string }

func keyOfMention(m corpus.Mention) mentionKey { return mentionKey{m.Document, m.ID} }

// Normalize gives each mention its concepts.
func Normalize(ctx context.Context, n *Normalizer, mentions *Mentions, opts NormalizeOptions) (*Predictions, error) {
	if err := needs(n, mentions); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if mentions == nil {
		return nil, fault.Inputf("there are no mentions to normalize")
	}
	found, err := stored(ctx, recipe("Normalize", opts, n.id, mentions.id), func() ([]link.Prediction, error) {
		return n.predict(ctx, mentions, opts)
	})
	if err != nil {
		return nil, err
	}
	return newPredictions(n.ontology, n.summary.Method, mentions, found), nil
}

// NormalizeText gives one phrase its concepts. It stores nothing, so it suits a text box.
func NormalizeText(ctx context.Context, n *Normalizer, phrase string, opts NormalizeOptions) (*Predictions, error) {
	if err := needs(n); err != nil {
		return nil, err
	}
	mentions := NewMentions(phrase)
	found, err := n.predict(progress.With(ctx, nil), mentions, opts)
	if err != nil {
		return nil, err
	}
	return newPredictions(n.ontology, n.summary.Method, mentions, found), nil
}

func (n *Normalizer) predict(ctx context.Context, mentions *Mentions, opts NormalizeOptions) ([]link.Prediction, error) {
	model, err := n.load(ctx)
	if err != nil {
		return nil, err
	}
	return model.Predict(ctx, mentions.forModel(), opts)
}

func newPredictions(ontology *Ontology, method link.Method, mentions *Mentions, found []link.Prediction) *Predictions {
	p := &Predictions{ontology: ontology, method: method, list: make([]predictedMention, len(found))}
	for _, d := range mentions.documents {
		if p.documents = append(p.documents, d.ID); d.Sheet != nil {
			p.sheets = append(p.sheets, d.Sheet)
		}
	}
	for i, f := range found {
		m := predictedMention{mention: mentions.list[i], names: f.Names, unknown: f.Unknown}
		for _, c := range f.Concepts {
			m.concepts, m.scores = append(m.concepts, ontology.graph.Concept(c.Concept).ID), append(m.scores, c.Score)
		}
		p.list[i] = m
	}
	return p
}

// LoadPredictions reads a table with the columns document, mention_id and concept,
// in which a mention's rows are its concepts, best first. An empty concept is no prediction.
// If there is a column mention, scoring checks it against the gold.
func LoadPredictions(ctx context.Context, ontology *Ontology, path string, opts FileOptions) (*Predictions, error) {
	if err := needs(ontology); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	p, index := &Predictions{ontology: ontology}, map[mentionKey]int{}
	known, unknown, first := 0, 0, ""
	var repeated []string
	text := opts.Mention()
	text.Required = false
	columns := []textfile.Column{opts.Document().Require(), opts.MentionID().Require(), opts.Concept().Require(), text, {Name: "score"}}
	err = textfile.ReadTable(ctx, path, opts, columns, func(file string, r textfile.Row) error {
		mention := corpus.Mention{Document: r.Cells[0], ID: r.Cells[1], Text: r.Cells[3]}
		if mention.Document+mention.ID+r.Cells[2] == "" {
			return nil // This is a row of the user's sheet that held no mention.
		}
		if mention.Document == "" || mention.ID == "" {
			return fault.At(file, r.Line, "a prediction needs both a document and a mention_id")
		}
		i, ok := index[keyOfMention(mention)]
		if !ok {
			i, index[keyOfMention(mention)], p.list = len(p.list), len(p.list), append(p.list, predictedMention{mention: mention})
		}
		for _, id := range textfile.SplitIDs(r.Cells[2]) {
			if _, ok := ontology.graph.Index(id); ok {
				known++
			} else if unknown++; unknown == 1 {
				first = fmt.Sprintf("%s:%d: %q", file, r.Line, id)
			}
			if slices.Contains(p.list[i].concepts, id) {
				repeated = append(repeated, fmt.Sprintf("%s for %s of %s", id, mention.ID, mention.Document))
				continue
			}
			p.list[i].concepts = append(p.list[i].concepts, id)
			if score, err := strconv.ParseFloat(r.Cells[4], 64); err == nil && score*0 == 0 {
				p.list[i].scores = append(p.list[i].scores, score)
			}
		}
		return nil
	})
	for i, m := range p.list {
		if len(m.scores) != len(m.concepts) {
			p.list[i].scores = nil
		}
	}
	if err == nil && repeated != nil {
		progress.Warn(ctx, fmt.Sprintf("%s repeats predictions, which count once: %s", path, fault.Examples(repeated)))
	}
	switch {
	case err != nil:
		return nil, err
	case unknown > 0 && known == 0:
		return nil, fault.Inputf("%s is not in the ontology, nor is any other predicted concept", first)
	case unknown > 0:
		progress.Warn(ctx, fmt.Sprintf("%s is not in the ontology, and counts as wrong; predictions like it: %d", first, unknown))
	}
	return p, nil
}

// Abstained returns the number of mentions that were given no concept.
func (p *Predictions) Abstained() int {
	n := 0
	for _, m := range p.list {
		if len(m.concepts) == 0 {
			n++
		}
	}
	return n
}

// label returns the label of the concept with an id, or "" if there is none.
func (o *Ontology) label(id string) string {
	if c, ok := o.graph.Index(id); ok {
		return o.graph.Concept(c).Label
	}
	return ""
}

// Table has a row for each predicted concept: document, mention_id, mention,
// concept, label and score; then matched, the concept's name that is nearest to the mention,
// and its scope. A mention with no concept has one row, which is empty from the concept on.
func (p *Predictions) Table() *tabular.Table {
	var rows []records.Prediction
	for _, m := range p.list {
		row := records.Prediction{Document: m.mention.Document, MentionID: m.mention.ID, Mention: m.mention.Text}
		if len(m.concepts) == 0 {
			rows = append(rows, row)
		}
		for i, id := range m.concepts {
			if row.Concept, row.Label = &id, new(p.ontology.label(id)); m.scores != nil {
				row.Score = &m.scores[i]
			}
			if row.Matched, row.Scope = nil, nil; m.names != nil && m.names[i].Text != "" {
				row.Matched, row.Scope = &m.names[i].Text, new(m.names[i].Kind())
			}
			rows = append(rows, row)
		}
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the predictions in a notebook.
func (p *Predictions) MIMEBundle() (map[string][]byte, error) { return p.Table().MIMEBundle() }

// CrossValidationOptions are a normalizer's options, and how to part the documents.
type CrossValidationOptions struct {
	NormalizerOptions
	// The number of parts, each of which is predicted from the others.
	Folds int `key:"folds" default:"5" min:"2" max:"1000"`
	// The seed that deals the documents into parts.
	Seed uint64 `key:"seed"`
}

// CrossValidateNormalizer predicts each document's mentions with a normalizer that
// has not seen that document. Score them against train to choose among methods.
func CrossValidateNormalizer(ctx context.Context, ontology *Ontology, train *Mentions, vectors *Vectors, opts CrossValidationOptions) (*Predictions, error) {
	if err := needs(ontology, train); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if len(train.documents) < opts.Folds {
		return nil, fault.Inputf("%d folds need as many documents, and the mentions are in %d", opts.Folds, len(train.documents))
	}
	all := &Predictions{ontology: ontology, method: opts.Method}
	places := link.Shuffle(len(train.documents), opts.Seed)
	for fold := range opts.Folds {
		inFold := func(d int) bool { return places[d]%opts.Folds == fold }
		n, err := TrainNormalizer(withoutWarnings(ctx), ontology, train.subset(func(d int) bool { return !inFold(d) }), vectors, opts.NormalizerOptions)
		if err != nil {
			return nil, err
		}
		p, err := Normalize(ctx, n, train.subset(inFold), NormalizeOptions{})
		if err != nil {
			return nil, err
		}
		all.documents, all.list = append(all.documents, p.documents...), append(all.list, p.list...)
	}
	return all, nil
}

// MentionSampleOptions say how many of some mentions' documents to keep.
type MentionSampleOptions struct {
	// The share of the documents to keep; at least one is.
	Share float64 `key:"share" default:"1" min:"0.000001" max:"1"`
	// The seed of the draw. With one seed, a larger share holds all of a smaller one.
	Seed uint64 `key:"seed"`
}

// SampleMentions keeps the mentions of a random share of the documents.
func SampleMentions(mentions *Mentions, opts MentionSampleOptions) (*Mentions, error) {
	if err := needs(mentions); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	places := link.Shuffle(len(mentions.documents), opts.Seed)
	kept := max(int(float64(opts.Share*float64(len(places)))+0.5), 1)
	return mentions.subset(func(d int) bool { return places[d] < kept }), nil
}

// subset keeps the documents whose numbers pass a test.
func (m *Mentions) subset(keep func(document int) bool) *Mentions {
	var documents []corpus.Document
	var numbers []int
	for i, d := range m.documents {
		if keep(i) {
			documents, numbers = append(documents, d), append(numbers, i)
		}
	}
	if len(documents) == len(m.documents) {
		return m
	}
	part := newMentions(store.NewRecipe("subset", m.id.String(), fmt.Sprint(numbers)), documents)
	part.from = m.from
	return part
}
