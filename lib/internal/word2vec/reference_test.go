package word2vec

import (
	"math"
	"testing"

	"github.com/termhood/termhood/internal/option"
)

// textbook is negative sampling as it is usually written down, in float64 with
// the true logistic function, on the examples that Train draws.
func textbook(c *Corpus, opts Options) [][]float64 {
	r := seeded(opts.Seed)
	m := newNetwork(c.Len(), opts.Dim, &r)
	in, out := make([][]float64, c.Len()), make([][]float64, c.Len())
	for i := range in {
		out[i] = make([]float64, opts.Dim)
		for _, x := range m.in.Row(i)[:opts.Dim] {
			in[i] = append(in[i], float64(x))
		}
	}
	for s := newSampler(c, c.vocabulary, opts, r); s.done < s.total; {
		var b batch
		if err := s.fill(&b); err != nil {
			panic(err)
		}
		for i, e := range b.examples {
			var context [][]float64
			for j := int(e.first); j <= int(e.last); j++ {
				if j != i {
					context = append(context, in[b.examples[j].word])
				}
			}
			noise := b.drawn[i*opts.Negatives:][:opts.Negatives]
			if opts.Arch == CBOW {
				descend(context, out, e, noise)
				continue
			}
			for j := range context {
				descend(context[j:j+1], out, e, noise)
			}
		}
	}
	return in
}

func descend(inputs, out [][]float64, e example, noise []uint32) {
	axpy := func(a float64, x, y []float64) {
		for i := range x {
			y[i] += a * x[i]
		}
	}
	mean, change := make([]float64, len(out[0])), make([]float64, len(out[0]))
	for _, input := range inputs {
		axpy(1/float64(len(inputs)), input, mean)
	}
	for k, word := range append([]uint32{e.word}, noise...) {
		label, logit := 0.0, 0.0
		if k == 0 {
			label = 1
		} else if word == e.word {
			continue
		}
		for i, x := range mean {
			logit += x * out[word][i]
		}
		step := float64(e.rate) * (label - 1/(1+math.Exp(-logit)))
		axpy(step, out[word], change)
		axpy(step, mean, out[word])
	}
	for _, input := range inputs {
		axpy(1, change, input)
	}
}

func TestTrainAgreesWithTheTextbook(t *testing.T) {
	c := topics(t)
	for _, arch := range []Arch{CBOW, SkipGram} {
		for _, negatives := range []int{3, 5, 11} {
			opts, err := option.Resolve(Options{Arch: arch, Dim: 20, Window: 4, Epochs: 1, Negatives: negatives, Rate: 0.01, Sample: 0.01})
			if err != nil {
				t.Fatal(err)
			}
			got, apart, size := train(t, c, opts), 0.0, 0.0
			for i, want := range textbook(c, opts) {
				for j, x := range got.Row(i) {
					apart, size = math.Hypot(apart, float64(x)-want[j]), math.Hypot(size, want[j])
				}
			}
			if apart > 0.01*size {
				t.Errorf("%s, %d negatives: the vectors are %.2g apart, and of size %.2g", arch, negatives, apart, size)
			}
		}
	}
}
