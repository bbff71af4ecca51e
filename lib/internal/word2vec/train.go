package word2vec

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/numeric/simd"
)

// A Model is a trained network. The probability that it gives word w in the
// context of word c is the logistic function of Outputs[w]·Vectors[c].
type Model struct {
	words   vocabulary
	dim     int
	in, out simd.Rows
}

// Vectors returns the word vectors: the network's input weights.
func (m *Model) Vectors() (*Vectors, error) { return m.export(m.in) }

// Outputs returns the network's output weights.
func (m *Model) Outputs() (*Vectors, error) { return m.export(m.out) }

func (m *Model) export(rows simd.Rows) (*Vectors, error) {
	data := make([]float32, 0, m.words.Len()*m.dim)
	for i := range m.words.Len() {
		data = append(data, rows.Row(i)[:m.dim]...)
	}
	v, err := newVectors(m.words, m.dim, data)
	if err != nil {
		return nil, fault.Inputf("the training diverged: lower the learning rate")
	}
	return v, nil
}

// maxWeights bounds words × dimensions, at 16 GB for the two matrices.
const maxWeights = 2_000_000_000

// Train fits a model to a corpus. It needs 8 bytes for each word and dimension.
func Train(ctx context.Context, c *Corpus, opts Options) (*Model, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	words := c.atLeast(opts.MinCount)
	switch {
	case c.Len() == 0:
		return nil, fault.Inputf("the corpus has no words to train on")
	case words.Len() == 0:
		return nil, fault.Inputf("no word occurs %d times: lower the minimum count", opts.MinCount)
	case words.Len() > maxWeights/opts.Dim:
		return nil, fault.Inputf("%d words of %d dimensions pass the limit of %d weights: lower the dimension or raise the minimum count",
			words.Len(), opts.Dim, maxWeights)
	}
	r := seeded(opts.Seed)
	m := newModel(words, opts.Dim, &r)
	examples, err := newTrainer(m, opts).learnAll(ctx, newSampler(c, words, opts, r))
	if err != nil {
		return nil, err
	}
	if examples == 0 {
		progress.Warn(ctx, "the word vectors are random: no sentence kept two words to learn from (a tiny corpus needs sample 1)")
	}
	return m, nil
}

// newModel draws the input weights from ±1/dim, and leaves the output weights zero.
func newModel(words vocabulary, dim int, r *random) *Model {
	m := &Model{words, dim, simd.NewRows(words.Len(), dim), simd.NewRows(words.Len(), dim)}
	scale := 0x1p-31 / float32(dim)
	for i := range words.Len() {
		row := m.in.Row(i)[:dim]
		for j := range row {
			row[j] = float32(int32(r.next())) * scale
		}
	}
	return m
}
