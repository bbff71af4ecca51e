package learn

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/learn/boost"
)

// A logistic is a logistic regression: a weight for each cue.
type logistic map[key]float32

// cueSpace is the number of cues that are told apart.
const cueSpace = 1 << 20

func (l logistic) logOdds(cues []key) float64 {
	sum := 0.0
	for _, cue := range cues {
		sum += float64(l[cue])
	}
	return sum
}

// appendCues appends a candidate's words, affixes, tags and neighbours, and a
// coarse view of its counts, lest the words be credited with what those explain.
func (p *profile) appendCues(cues []key, candidate int) []key {
	tokens, u := p.set.Tokens(candidate), &p.usages[candidate]
	single := hashing.Hash(count(len(tokens) == 1))
	kind := hashing.Hash(0)
	add := func(values ...hashing.Hash) {
		for _, v := range values {
			kind++
			cues = append(cues, key(kind.With(v))%cueSpace)
		}
	}
	size := func(n int32) hashing.Hash { return hashing.Hash(bits.Len32(uint32(n))) }
	add(single, p.pattern(tokens), single.With(size(u.matches)).With(size(u.roles[extract.Root])),
		single.With(size(u.roles[extract.Head])).With(size(u.roles[extract.Modifier])).With(size(u.roles[extract.Root])),
		p.phrase(tokens[max(0, len(tokens)-2):]), p.phrase(tokens[:min(2, len(tokens))]))
	for _, token := range [...]extract.Token{tokens[0], tokens[len(tokens)-1]} {
		w, f := p.word(token), p.forms[token.Form]
		suffix := func(n int) hashing.Hash { return hashing.Of(w.text[max(0, len(w.text)-n):]) }
		add(w.hash, single.With(f.hash), single.With(suffix(2)), single.With(suffix(3)), suffix(4), suffix(5),
			hashing.Of(w.text[:min(3, len(w.text))]), hashing.Of(w.text[:min(5, len(w.text))]), w.parts[0], w.parts[len(w.parts)-1],
			single.With(hashing.Of(p.set.Text.Tags[token.Tag])).With(hashing.Hash(count(f.capital)+2*count(f.innerCapital))),
			single.With(size(w.count)).With(size(w.elsewhere)))
	}
	// From here on, a kind has any number of cues.
	inner, around := kind, kind+1
	for _, token := range tokens {
		kind = inner
		add(p.word(token).hash)
	}
	for _, s := range u.samples {
		for side, at := range s {
			var word, tag hashing.Hash
			if at != extract.None {
				token := p.set.Text.Tokens[at]
				word, tag = p.word(token).hash, hashing.Of(p.set.Text.Tags[token.Tag])
			}
			kind = around
			add(word.With(hashing.Hash(side)), tag.With(hashing.Hash(side)).With(single).With(size(int32(len(u.samples)))))
		}
	}
	return cues
}

const (
	passes       = 3
	learningRate = 0.07
)

// fitLogistic fits k regressions by AdaGrad, each blind to one fold. It returns
// their mean, and each example's log-odds in the one that was blind to it.
func fitLogistic(ctx context.Context, examples []example, k int, seed uint64) (logistic, []float64, error) {
	cues := make([][]key, len(examples))
	for i, e := range examples {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		cues[i] = e.profile.appendCues(make([]key, 0, 40), e.Candidate)
	}
	weights := make([]struct{ value, squares float32 }, cueSpace)
	logOdds := func(i int32) (sum float64) {
		for _, cue := range cues[i] {
			sum += float64(weights[cue].value)
		}
		return sum
	}
	mean, heldOut := logistic{}, make([]float64, len(examples))
	random := rand.New(rand.NewPCG(seed, 1))
	for fold := range k {
		clear(weights)
		train := outside(examples, fold)
		for range passes {
			random.Shuffle(len(train), func(i, j int) { train[i], train[j] = train[j], train[i] })
			for _, i := range train {
				slope := boost.Sigmoid(logOdds(i)) - float64(count(examples[i].Gold))
				for _, cue := range cues[i] {
					w := &weights[cue]
					w.squares += float32(slope * slope)
					w.value -= float32(float64(learningRate*slope) / math.Sqrt(float64(w.squares)+0.1))
				}
			}
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
		}
		for i, e := range examples {
			if e.fold == fold {
				heldOut[i] = logOdds(int32(i))
			}
		}
		for cue, w := range weights {
			if w.value != 0 {
				mean[key(cue)] += w.value / float32(k)
			}
		}
	}
	return mean, heldOut, nil
}
