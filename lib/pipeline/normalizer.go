package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/tabular"
)

// NormalizerOptions choose a method of normalization. The zero value is the paper's CONTES.
type NormalizerOptions = link.Options

// BestMethod is the method of normalization that scores highest, with or without
// training mentions and word vectors. It is the commands' default.
const BestMethod = link.Rerank

// A Normalizer gives mentions their concepts.
type Normalizer struct {
	id       store.Recipe
	ontology *Ontology
	summary  normalizerSummary
	training *normalizerTraining // nil if it was not trained here

	// The model is built when it is first needed: a stored prediction needs none.
	build func(context.Context) (*link.Model, error)
	mutex sync.Mutex
	model *link.Model
}

// A normalizerSummary is what the store keeps of a training.
type normalizerSummary struct {
	Method             link.Method
	Concepts, Mentions int
	Weights            []float64
	Warnings           []string
}

func summarizeNormalizer(m *link.Model) normalizerSummary {
	return normalizerSummary{m.Options().Method, len(m.Concepts()), len(m.Mentions()), m.Weights(), m.Warnings()}
}

// TrainNormalizer learns to give mentions the ontology's concepts. If train is nil it
// learns from the labels and synonyms. Only the method contes cannot do without vectors.
func TrainNormalizer(ctx context.Context, ontology *Ontology, train *Mentions, vectors *Vectors, opts NormalizerOptions) (*Normalizer, error) {
	if err := needs(ontology); err != nil {
		return nil, err
	}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if ontology == nil {
		return nil, fault.Inputf("a normalizer needs an ontology")
	}
	if train == nil {
		train = NewMentions()
	} else if train.Len() == 0 && !slices.ContainsFunc(train.documents, func(d corpus.Document) bool { return d.Text != "" }) {
		progress.Warn(ctx, fmt.Sprintf("the training data %s holds no mentions, so only the labels and synonyms are learned from", train.from))
	}
	inputs := []store.Recipe{ontology.id, train.id}
	if !opts.ReadsVectors() {
		vectors = nil
	} else if vectors != nil {
		inputs = append(inputs, vectors.id)
	}
	n := &Normalizer{id: recipe("TrainNormalizer", opts, inputs...), ontology: ontology, training: &normalizerTraining{train, vectors, opts}}
	n.build = func(ctx context.Context) (_ *link.Model, err error) {
		t := link.Training{Ontology: ontology.graph, Mentions: train.forModel(), Weights: n.summary.Weights}
		if ontology.root >= 0 {
			t.Root = ontology.graph.Concept(ontology.root).ID
		}
		if vectors != nil {
			if t.Vectors, err = vectors.load(ctx); err != nil {
				return nil, err
			}
		}
		if opts.Method == link.CONTES {
			if t.Decomposition, err = decomposeOntology(ctx, ontology, opts.SpaceOptions); err != nil {
				return nil, err
			}
		}
		return link.Train(ctx, t, opts)
	}
	n.summary, err = stored(ctx, n.id, func() (normalizerSummary, error) {
		model, err := n.load(ctx)
		if err != nil {
			return normalizerSummary{}, err
		}
		return summarizeNormalizer(model), nil
	})
	if err != nil {
		return nil, err
	}
	progress.WarnOfSome(ctx, "the training mentions", n.summary.Warnings)
	return n, nil
}

func (m *Mentions) forModel() link.Mentions {
	return link.Mentions{List: m.list, Texts: m.texts}
}

// load returns the model, and builds it the first time.
func (n *Normalizer) load(ctx context.Context) (_ *link.Model, err error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.model == nil {
		n.model, err = n.build(ctx)
	}
	return n.model, err
}

// Write writes the model with all that it needs: its ontology, training mentions and word
// vectors and, if the mentions stood in texts, what [Annotate] learns from those.
func (n *Normalizer) Write(ctx context.Context, w io.Writer) error {
	model, err := n.load(ctx)
	if err != nil {
		return err
	}
	finder, err := n.finder(ctx)
	if err != nil {
		return err
	}
	return model.Write(w, finder)
}

// Save writes the model to a file for [LoadNormalizer]. Only a complete file replaces an old one.
func (n *Normalizer) Save(ctx context.Context, path string) error {
	return save(ctx, n.id, path, func(w io.Writer) error { return n.Write(ctx, w) })
}

// LoadNormalizer reads a model that [Normalizer.Save] wrote.
func LoadNormalizer(ctx context.Context, path string) (*Normalizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Inputf("%w", err)
	}
	model, err := link.Read(ctx, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	id := recipe("LoadNormalizer", struct{}{}, digestID(fmt.Sprintf("%x", sha256.Sum256(data))))
	ontology, err := rootedOntology(id, origin{}, model.Ontology(), model.Root())
	if err != nil {
		return nil, err
	}
	return &Normalizer{id: id, ontology: ontology, summary: summarizeNormalizer(model), model: model}, nil
}

// Ontology returns the ontology whose concepts the normalizer gives.
func (n *Normalizer) Ontology() *Ontology { return n.ontology }

// Projection returns the matrix B of CONTES's Equation 5, which has a row for each
// dimension of a term vector and a column for each axis of the concept space.
func (n *Normalizer) Projection(ctx context.Context) (*mat.Dense, error) {
	model, err := n.load(ctx)
	if err != nil {
		return nil, err
	}
	if model.Projection() == nil {
		return nil, fault.Inputf("the method %s has no projection; contes has one", n.summary.Method)
	}
	return model.Projection().Matrix(), nil
}

// Table has one row: the method, the concepts that it can give, and the mentions that it learned from.
func (n *Normalizer) Table() *tabular.Table {
	s := n.summary
	return titled("Normalizer", tabular.FromRecords(records.Normalizer{Method: string(s.Method), Concepts: s.Concepts, Mentions: s.Mentions}))
}

// MIMEBundle shows the normalizer in a notebook.
func (n *Normalizer) MIMEBundle() (map[string][]byte, error) { return n.Table().MIMEBundle() }
