package pipeline

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/genetic"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/tabular"
)

type (
	// A Measure names a way to score candidates: "frequency", "cvalue", the
	// talk's "m1" to "m_a3b2c2", "learned", and others that its Choices lists.
	Measure = rank.Measure
	// RankerOptions are for training a Ranker, with [TrainRanker] or [Evolve]: they
	// choose a measure and how to fit it to gold terms. To rank at once, with no
	// training, see [RankOptions]. The zero value is the talk's M1.
	RankerOptions = rank.Options
	// Parameters are the α, β and c of C-Value*, for root, head and modifier terms.
	Parameters = cvalue.Parameters
)

// A Ranker is a measure with all that it was fitted to. It can rank any corpus.
type Ranker struct {
	id       store.Recipe
	model    *rank.Model
	training *rankerTraining // nil if it was not trained here
}

// TrainRanker fits a measure, and a cut-off, to the training parts of splits.
// Give the learned ranker a split for each domain that you have: it then learns
// what carries over from one to another. A measure that needs no gold may have none.
func TrainRanker(ctx context.Context, opts RankerOptions, splits ...*Split) (*Ranker, error) {
	return trainRanker(ctx, opts, splits, nil)
}

// Evolve is TrainRanker for one split, and calls watch after each generation of
// the genetic algorithm. It always runs, even if its result is in the store.
func Evolve(ctx context.Context, split *Split, opts RankerOptions, watch func(*Fitness)) (*Ranker, error) {
	if err := needs(split); err != nil {
		return nil, err
	}
	opts.Measure = cmp.Or(opts.Measure, "m_a3c")
	return trainRanker(ctx, opts, []*Split{split}, watch)
}

func trainRanker(ctx context.Context, opts RankerOptions, splits []*Split, watch func(*Fitness)) (*Ranker, error) {
	given := &rankerTraining{splits, opts}
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	var training rank.Training
	var inputs []store.Recipe
	for _, s := range splits {
		if err := needs(s); err != nil {
			return nil, err
		}
		training.Splits, inputs = append(training.Splits, s.split), append(inputs, s.id)
	}
	if len(opts.Reference) > 0 {
		general, err := readReference(ctx, opts.Reference)
		if err != nil {
			return nil, err
		}
		opts.Reference, training.General, inputs = nil, general.set.Text, append(inputs, general.id)
	}
	if training.Options = opts; watch != nil {
		training.Observe = func(history []genetic.Generation) { watch(&Fitness{history}) }
	}
	id := recipe("trainRanker", opts, inputs...)
	model, err := storedIf(ctx, opts.Measure.NeedsGold() && watch == nil, id, func() (*rank.Model, error) { return rank.Train(ctx, training) })
	if err != nil {
		return nil, err
	}
	return &Ranker{id: id, model: model, training: given}, nil
}

func readReference(ctx context.Context, sources []string) (*Candidates, error) {
	text, err := LoadCorpus(ctx, sources...)
	if err != nil {
		return nil, err
	}
	return ExtractCandidates(ctx, text, ExtractOptions{})
}

// storedIf keeps a result only if it is costly.
func storedIf[T any](ctx context.Context, costly bool, id store.Recipe, compute func() (T, error)) (T, error) {
	if costly {
		return stored(ctx, id, compute)
	}
	return compute()
}

// RankerWithParameters returns C-Value* with its parameters given, not fitted.
func RankerWithParameters(p Parameters) (*Ranker, error) {
	model, err := rank.WithParameters(p)
	if err != nil {
		return nil, err
	}
	return &Ranker{id: recipe("RankerWithParameters", p), model: model}, nil
}

var rankerFormat = jsonFormat{"termhood ranker", 1}

// Write writes the ranker in the format that [LoadRanker] reads.
func (r *Ranker) Write(w io.Writer) error {
	if r.model.IsOwn() {
		return fault.Inputf("a file cannot hold the code or the scores of %s: keep those, and save its ranking as a table", r.model.Label())
	}
	return writeJSONModel(w, rankerFormat, r.model)
}

// Save writes the ranker to a file.
func (r *Ranker) Save(path string) error { return save(context.Background(), r.id, path, r.Write) }

// LoadRanker reads a saved ranker.
func LoadRanker(ctx context.Context, path string) (*Ranker, error) {
	model, digest, err := readJSONModel[rank.Model](ctx, path, rankerFormat)
	if err != nil {
		return nil, err
	}
	return &Ranker{id: recipe("LoadRanker", struct{}{}, digest), model: model}, nil
}

// ExtractOptions returns those that gave the candidates it was trained on.
func (r *Ranker) ExtractOptions() ExtractOptions {
	return extractOptionsOf(r.model.Language, r.model.Candidates)
}

func extractOptionsOf(language string, o extract.Options) ExtractOptions {
	return ExtractOptions{Language: language, NoPrepositions: o.NoPrepositions, Variants: o.Variants, Spans: o.Spans, Wide: o.Wide}
}

// Parameters returns those of C-Value*, or zeros for another measure.
func (r *Ranker) Parameters() Parameters { return *cmp.Or(r.model.Parameters, &Parameters{}) }

// Table has one record, with the columns measure and label; for C-Value*,
// alpha_r, alpha_h, alpha_m, beta_h, beta_m, c_h, c_m and the fitness reached;
// and the cut-off, as cutoff_share of the candidates or as cutoff_score.
func (r *Ranker) Table() *tabular.Table {
	m := r.model
	row := records.Ranker{Measure: string(m.Measure), Label: m.Label()}
	if p := m.Parameters; p != nil {
		row.AlphaR, row.AlphaH, row.AlphaM = &p.AlphaR, &p.AlphaH, &p.AlphaM
		row.BetaH, row.BetaM, row.CH, row.CM = &p.BetaH, &p.BetaM, &p.CH, &p.CM
	}
	if n := len(m.History); n > 0 {
		row.Fitness = &m.History[n-1].Best
	}
	if m.Cutoff != nil && m.Cutoff.Share > 0 {
		row.CutoffShare = &m.Cutoff.Share
	} else if m.Cutoff != nil {
		row.CutoffScore = &m.Cutoff.Score
	}
	t := tabular.FromRecords(row)
	t.Note = m.Formula()
	return withoutColumns(t, func(column string) bool { return t.Rows[0][t.Column(column)].IsEmpty() })
}

// MIMEBundle shows the ranker's parameters in a notebook.
func (r *Ranker) MIMEBundle() (map[string][]byte, error) { return r.Table().MIMEBundle() }

// Fitness is the course of the genetic algorithm.
type Fitness struct{ history []genetic.Generation }

// Fitness returns the course of the search that fitted the ranker. It is empty
// if there was none, or if the ranker was loaded from a file.
func (r *Ranker) Fitness() *Fitness { return &Fitness{slices.Clip(r.model.History)} }

// Table has a record for each generation, counted from 1, with the best and the mean fitness.
func (f *Fitness) Table() *tabular.Table {
	var rows []records.Generation
	for i, g := range f.history {
		rows = append(rows, records.Generation{Generation: i + 1, Best: g.Best, Mean: g.Mean})
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the generations in a notebook.
func (f *Fitness) MIMEBundle() (map[string][]byte, error) { return f.Table().MIMEBundle() }
