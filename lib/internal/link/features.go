package link

import (
	"math"

	"github.com/termhood/termhood/lib/internal/numeric/exact"
	"github.com/termhood/termhood/lib/internal/numeric/linalg"
)

// A feature is one number by which rerank judges a T. Its prior is the weight
// that it has before training, and toward which training is shrunk. The
// order of the features is part of the model file's format.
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
	{"regression: similarity to the first", -0.5, func(x *evidence) float64 { return x.likeFirst }},
	{"name: is the label", 0.5, func(x *evidence) float64 { return one(x.label) }},
	{"name: same words", 1.5, func(x *evidence) float64 { return one(x.names.same) }},
	{"name: characters", 1.5, func(x *evidence) float64 { return x.names.chars }},
	{"name: characters of the head", 0.5, func(x *evidence) float64 { return x.names.headChars }},
	{"name: meaning", 0.5, func(x *evidence) float64 { return x.names.meaning }},
	{"name: share in the mention", 1, func(x *evidence) float64 { return x.names.within }},
	{"name: share of the mention", 0, func(x *evidence) float64 { return x.names.covers }},
	{"name: is part of the mention", 0, func(x *evidence) float64 { return one(x.names.part > 0) }},
	{"name: is the mention's core", 1, func(x *evidence) float64 { return one(x.names.core > 0) }},
	{"name: size of that core", -0.5, func(x *evidence) float64 { return x.names.core }},
	{"name: another number or letter", -1, func(x *evidence) float64 { return one(x.names.clash) }},
	{"training: same words", 1, func(x *evidence) float64 { return x.sameShare }},
	{"training: same head", 0, func(x *evidence) float64 { return x.headShare }},
	{"training: characters", 1.5, func(x *evidence) float64 { return x.mentions.chars }},
	{"training: characters of the head", 0, func(x *evidence) float64 { return x.mentions.headChars }},
	{"training: meaning", 0, func(x *evidence) float64 { return x.mentions.meaning }},
	{"training: both shares", 0, func(x *evidence) float64 { return x.mentions.both }},
	{"training: is the mention's core", 0, func(x *evidence) float64 { return x.mentions.core }},
	{"training: how often", 0, func(x *evidence) float64 { return logCount(x.uses) }},
	{"ontology: ancestors", 0.5, func(x *evidence) float64 { return logCount(x.ancestors) }},
	{"ontology: children", 0, func(x *evidence) float64 { return logCount(x.children) }},
	{"ontology: words of its lineage", 0.5, func(x *evidence) float64 { return x.lineage }},
	{"document: topic", 0.5, func(x *evidence) float64 { return x.topic }},
	{"document: holds a name", 1.5, func(x *evidence) float64 { return x.inText }},
	{"document: another mention has it", 0.5, func(x *evidence) float64 { return x.echo }},
	{"document: a like mention has it", 0, func(x *evidence) float64 { return x.echoAlike }},
}

// pairingFeatures decide whether a mention has a second concept, and which.
var pairingFeatures = []feature[pairing]{
	{"constant", -4, func(*pairing) float64 { return 1 }},
	{"second: log probability", 2, func(p *pairing) float64 { return exact.Log(p.probability+1e-4) / 3 }},
	{"first: same words", -1, func(p *pairing) float64 { return one(p.first.names.same) }},
	{"similarity", 0, func(p *pairing) float64 { return p.wang }},
	{"nested", -3, func(p *pairing) float64 { return one(p.nested) }},
	{"vote for both", 3, func(p *pairing) float64 { return p.vote }},
	{"vote for several", 0, func(p *pairing) float64 { return p.anyVote }},
	{"together in training", 2, func(p *pairing) float64 { return p.together }},
	{"ever together", 0, func(p *pairing) float64 { return one(p.together > 0) }},
	{"first: seldom alone", 0, func(p *pairing) float64 { return p.firstRate }},
	{"second: seldom alone", 0, func(p *pairing) float64 { return p.secondRate }},
	{"second: new words", 1, func(p *pairing) float64 { return p.newWords }},
	{"second: name is part of the mention", 0.5, func(p *pairing) float64 { return one(p.second.names.part > 0) }},
	{"second: in the document", 1, func(p *pairing) float64 { return p.second.echo }},
	{"words", 1, func(p *pairing) float64 { return logCount(p.words) }},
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
