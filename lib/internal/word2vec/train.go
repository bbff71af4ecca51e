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
	in, out []float32 // one word's weights after another's
}

// Vectors returns the word vectors: the network's input weights.
func (m *Model) Vectors() (*Vectors, error) { return m.export(m.in) }

// Outputs returns the network's output weights.
func (m *Model) Outputs() (*Vectors, error) { return m.export(m.out) }

func (m *Model) export(weights []float32) (*Vectors, error) {
	v, err := newVectors(m.words, m.dim, weights)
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
	n := newNetwork(words.Len(), opts.Dim, &r)
	examples, err := newTrainer(n, opts).learnAll(ctx, newSampler(c, words, opts, r))
	if err != nil {
		return nil, err
	}
	if examples == 0 {
		progress.Warn(ctx, "the word vectors are random: no sentence kept two words to learn from (a tiny corpus needs sample 1)")
	}
	return &Model{words, opts.Dim, n.in.Pack(opts.Dim), n.out.Pack(opts.Dim)}, nil
}

// A network holds the weights while they are trained, laid out for the kernels.
type network struct{ in, out simd.Rows }

// newNetwork draws the input weights from ±1/dim, and leaves the output weights zero.
func newNetwork(words, dim int, r *random) network {
	n := network{simd.NewRows(words, dim), simd.NewRows(words, dim)}
	scale, stream := 0x1p-31/float32(dim), *r
	for i := range words {
		row := n.in.Row(i)[:dim]
		for j := range row {
			row[j] = float32(int32(stream.next())) * scale
		}
	}
	*r = stream
	return n
}
