// Package nested learns which spans of a sentence are mentions, where one
// mention may lie inside another but none crosses another.
//
// The model is a semi-Markov conditional random field (Sarawagi and Cohen 2004)
// in which each span may hold a further such field. A span's score is the sum of
// the weights of its features, and a set of spans is as likely as the exponential
// of its total score. The package knows nothing of language: its caller supplies
// the features, as hashes.
//
// Training runs on one thread, adds in a fixed order and fuses no product with
// a sum, so the same examples give the same weights on every processor.
package nested

import "github.com/termhood/termhood/lib/internal/numeric/exact"

// MaxWords is the length of the longest span.
const MaxWords = 14

// A Feature is a well-mixed hash of something that is true of a word or a span.
type Feature uint32

// A Sentence is some words and the spans of them that could be mentions.
type Sentence struct {
	// Words holds each word's features. Such a feature has a weight for each
	// position that its word can have in a span or beside one.
	Words [][]Feature
	// Spans are in ascending order of From and then of To.
	Spans []Span
}

// A Span is the words from From up to, but not including, To.
type Span struct {
	From, To int32
	// Features count wherever the span stands. Nesting ones count only inside
	// another mention, and have a weight for ending it and one for not ending it.
	Features, Nesting []Feature
	// Marked says, in training, that the span is a mention.
	Marked bool
}

// The positions of a word with respect to a span.
const (
	first = iota
	last
	within // anywhere in the span
	alone  // the whole span
	before
	after
	twoBefore
	twoAfter
	positions
)

// The roles of a span among the other mentions.
const (
	outermost = iota
	inner     // inside another, and not at its end
	ending    // the end of another
	roles
)

// slots is the number of weights. Features share them by their hashes.
const slots = 1 << 22

// slot returns where a feature's weights start. A word's feature has one for
// each position, and a nesting feature one for each role.
func (f Feature) slot() uint32 { return uint32(f) % (slots - positions) }

// A Model gives each span its probability of being a mention. It is safe to share between goroutines.
type Model struct{ weights []float32 }

// Probabilities returns, for each span of a sentence, the probability that it is a mention.
func (m *Model) Probabilities(s *Sentence) []float64 {
	var c chart
	c.score(s, m.weights, dropout{})
	c.solve(s)
	p := make([]float64, len(s.Spans))
	for i, share := range c.shares {
		p[i] = min(share[outermost]+share[inner]+share[ending], 1)
	}
	return p
}

// A dropout hides a random share of the features from one step of training, so
// that the model cannot lean on a few of them. The zero value hides none.
type dropout struct{ salt, below uint32 }

func (d dropout) hides(f Feature) bool { return (uint32(f)^d.salt)*0x9e3779b1 < d.below }

// scale makes up for the hidden features.
func (d dropout) scale() float64 { return 1 / (1 - float64(d.below)/(1<<32)) }

// score gives each span its odds in each role: the exponential of its score.
func (c *chart) score(s *Sentence, weights []float32, d dropout) {
	c.words = zeros(c.words, len(s.Words)+2*margin)
	for i, features := range s.Words {
		sum := &c.words[i+margin]
		for _, f := range features {
			if !d.hides(f) {
				for position, w := range (*[positions]float32)(weights[f.slot():]) {
					sum[position] += w
				}
			}
		}
	}

	c.odds = zeros(c.odds, len(s.Spans))
	scale := d.scale()
	for i := range s.Spans {
		span := &s.Spans[i]
		var sum, ifInner, ifEnding float32
		c.eachPosition(span, func(weight *float32) { sum += *weight })
		for _, f := range span.Features {
			if !d.hides(f) {
				sum += weights[f.slot()]
			}
		}
		for _, f := range span.Nesting {
			if !d.hides(f) {
				ifInner, ifEnding = ifInner+weights[f.slot()+inner], ifEnding+weights[f.slot()+ending]
			}
		}
		for role, score := range [roles]float32{sum, sum + ifInner, sum + ifEnding} {
			c.odds[i][role] = exact.Exp(min(float64(float64(score)*scale), maxScore))
		}
	}
}

// maxScore bounds a score, so that the product of the odds of all the spans
// that fit in one span is a finite number.
const maxScore = 20

// margin is the number of empty words on each side of a sentence in a chart.
const margin = 2

// eachPosition visits the chart's entry for each word that has a position with respect to a span.
func (c *chart) eachPosition(span *Span, visit func(*float32)) {
	from, to := span.From+margin, span.To+margin
	visit(&c.words[from-2][twoBefore])
	visit(&c.words[from-1][before])
	visit(&c.words[from][first])
	visit(&c.words[to-1][last])
	visit(&c.words[to][after])
	visit(&c.words[to+1][twoAfter])
	if to-from == 1 {
		visit(&c.words[from][alone])
	}
	for i := from; i < to; i++ {
		visit(&c.words[i][within])
	}
}

// zeros returns n zero values, in the memory of old if they fit.
func zeros[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }
