package normalize

import (
	"math"

	"github.com/termhood/termhood/lib/internal/exact"
	"github.com/termhood/termhood/lib/internal/linalg"
)

// A feature is one number by which rerank judges a T. Its prior is the weight
// that it has before training, and toward which training is shrunk.
type feature[T any] struct {
	name  string
	prior float64
	of    func(*T) float64
}

// candidateFeatures decide which candidate a mention means.
var candidateFeatures = []feature[evidence]{
	{"constant", -6, func(*evidence) float64 { return 1 }},
	{"regression: cosine", 4, func(x *evidence) float64 { return x.cosine }},
	{"regression: best cosine", 0, func(x *evidence) float64 { return x.bestCosine }},
	{"regression: place", 0, func(x *evidence) float64 { return 1 / float64(1+x.place) }},
	{"regression: vote", 2, func(x *evidence) float64 { return x.vote }},
	{"regression: root of vote", 0, func(x *evidence) float64 { return math.Sqrt(max(x.vote, 0)) }},
	{"regression: vote with descendants", 0, func(x *evidence) float64 { return x.mass }},
	{"regression: similarity to the first", 0, func(x *evidence) float64 { return x.likeFirst }},
	{"name: is the label", 1, func(x *evidence) float64 { return one(x.label) }},
	{"name: same words", 2, func(x *evidence) float64 { return one(x.names.same) }},
	{"name: characters", 2, func(x *evidence) float64 { return x.names.chars }},
	{"name: characters of the head", 1, func(x *evidence) float64 { return x.names.headChars }},
	{"name: meaning", 0, func(x *evidence) float64 { return x.names.meaning }},
	{"name: meaning of the head", 0, func(x *evidence) float64 { return x.names.headMeaning }},
	{"name: share in the mention", 1, func(x *evidence) float64 { return x.names.within }},
	{"name: share of the mention", 0, func(x *evidence) float64 { return x.names.covers }},
	{"name: both shares", 0, func(x *evidence) float64 { return x.names.both }},
	{"name: is part of the mention", 0, func(x *evidence) float64 { return one(x.names.part > 0) }},
	{"name: is the mention's core", 1, func(x *evidence) float64 { return one(x.names.core > 0) }},
	{"name: size of that core", 0, func(x *evidence) float64 { return x.names.core }},
	{"name: another number or letter", -1, func(x *evidence) float64 { return one(x.names.clash) }},
	{"training: same words", 2, func(x *evidence) float64 { return x.sameShare }},
	{"training: same head", 0, func(x *evidence) float64 { return x.headShare }},
	{"training: characters", 1, func(x *evidence) float64 { return x.mentions.chars }},
	{"training: characters of the head", 0, func(x *evidence) float64 { return x.mentions.headChars }},
	{"training: meaning", 0, func(x *evidence) float64 { return x.mentions.meaning }},
	{"training: meaning of the head", 0, func(x *evidence) float64 { return x.mentions.headMeaning }},
	{"training: both shares", 0, func(x *evidence) float64 { return x.mentions.both }},
	{"training: is the mention's core", 0, func(x *evidence) float64 { return x.mentions.core }},
	{"training: seen", 0, func(x *evidence) float64 { return one(x.uses > 0) }},
	{"training: how often", 0, func(x *evidence) float64 { return logCount(x.uses) }},
	{"ontology: ancestors", 0, func(x *evidence) float64 { return logCount(x.ancestors) }},
	{"ontology: children", 0.5, func(x *evidence) float64 { return logCount(x.children) }},
	{"document: holds a name", 0, func(x *evidence) float64 { return x.inText }},
	{"document: another mention has it", 0.5, func(x *evidence) float64 { return x.echo }},
	{"document: a like mention has it", 0.5, func(x *evidence) float64 { return x.echoAlike }},
}

// A pairing is a candidate as the second concept of a mention whose first is given.
type pairing struct {
	first, second   *evidence
	pFirst, pSecond float64 // their probabilities as the mention's concept
	wang            float64
	nested          bool    // one is the other's ancestor
	vote, anyVote   float64 // the neighbours' weight on uses with both; with any several concepts
	together        float64 // the share of the first's training mentions that have the second too
	firstRate       float64 // the share of them that have several concepts
	secondRate      float64
	newWords        float64 // the share of the mention that only the second's examples explain
	words           int
	conjunction     bool
}

// pairingFeatures decide whether a mention has a second concept, and which.
var pairingFeatures = []feature[pairing]{
	{"constant", -4, func(*pairing) float64 { return 1 }},
	{"second: log probability", 1, func(p *pairing) float64 { return exact.Log(p.pSecond+1e-4) / 3 }},
	{"second: probability", 0, func(p *pairing) float64 { return p.pSecond }},
	{"first: probability", 0, func(p *pairing) float64 { return p.pFirst }},
	{"first: same words", -1, func(p *pairing) float64 { return one(p.first.names.same) }},
	{"similarity", 0, func(p *pairing) float64 { return p.wang }},
	{"nested", -2, func(p *pairing) float64 { return one(p.nested) }},
	{"vote for both", 3, func(p *pairing) float64 { return p.vote }},
	{"vote for several", 0, func(p *pairing) float64 { return p.anyVote }},
	{"together in training", 2, func(p *pairing) float64 { return p.together }},
	{"ever together", 0, func(p *pairing) float64 { return one(p.together > 0) }},
	{"first: seldom alone", 0, func(p *pairing) float64 { return p.firstRate }},
	{"second: seldom alone", 0, func(p *pairing) float64 { return p.secondRate }},
	{"second: new words", 1, func(p *pairing) float64 { return p.newWords }},
	{"second: name in the mention", 0, func(p *pairing) float64 { return p.second.names.within }},
	{"second: name is part of the mention", 0, func(p *pairing) float64 { return one(p.second.names.part > 0) }},
	{"second: head of a name", 0, func(p *pairing) float64 { return p.second.names.headChars }},
	{"second: in training", 0, func(p *pairing) float64 { return logCount(p.second.uses) }},
	{"second: in the document", 0, func(p *pairing) float64 { return p.second.echo }},
	{"words", 0, func(p *pairing) float64 { return logCount(p.words) }},
	{"conjunction", 1, func(p *pairing) float64 { return one(p.conjunction) }},
}

// logCount brings a count to about the size of the other features.
func logCount(n int) float64 { return exact.Log(float64(1+n)) / 2 }

// describe returns a row of features for each item.
func describe[T any](features []feature[T], items []T) *linalg.Matrix {
	rows := linalg.New(len(items), len(features))
	for i := range items {
		for j, f := range features {
			rows.Set(i, j, f.of(&items[i]))
		}
	}
	return rows
}

func priors[T any](features []feature[T]) []float64 {
	weights := make([]float64, len(features))
	for j, f := range features {
		weights[j] = f.prior
	}
	return weights
}
