package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/internal/word2vec"
)

// This file makes rankings, predictions and vectors from plain Go values, so that
// numbers from anywhere can be scored, compared and drawn like termhood's own.

// NewRanker returns a ranker that orders candidates by your scores, the highest first.
// Letter case and spaces do not matter in the terms. Candidates with no score come last,
// below the cut-off. The name is what tables and figures call it.
func NewRanker(name string, scores map[string]float64) (*Ranker, error) {
	model, err := rank.Given(name, scores)
	if err != nil {
		return nil, err
	}
	// Package fmt prints a map in the order of its keys.
	return &Ranker{id: recipe("NewRanker", name, digestID(fmt.Sprintf("%#v", scores))), model: model}, nil
}

// NewRanking orders candidates by your scores, as a ranker from [NewRanker] does.
func NewRanking(ctx context.Context, candidates *Candidates, scores map[string]float64) (*Ranking, error) {
	if err := needs(candidates); err != nil {
		return nil, err
	}
	ranker, err := NewRanker("your ranking", scores)
	if err != nil {
		return nil, err
	}
	return ApplyRanker(ctx, ranker, candidates)
}

// Phrases returns the text of each mention, in the order of [Mentions.List].
func (m *Mentions) Phrases() []string {
	phrases := make([]string, len(m.list))
	for i, mention := range m.list {
		phrases[i] = mention.Text
	}
	return phrases
}

// NewPredictions gives mentions your concepts. There is a map for each mention, in the
// order of [Mentions.Phrases], from the id of each predicted concept to its score. All
// the concepts of a map count as predicted, the highest first; an empty map abstains.
func NewPredictions(ontology *Ontology, mentions *Mentions, concepts []map[string]float64) (*Predictions, error) {
	if err := needs(ontology, mentions); err != nil {
		return nil, err
	}
	if len(concepts) != mentions.Len() {
		return nil, fault.Inputf("there are %d mentions, but concepts for %d", mentions.Len(), len(concepts))
	}
	p := &Predictions{ontology: ontology}
	for _, d := range mentions.documents {
		p.documents = append(p.documents, d.ID)
	}
	for i, scores := range concepts {
		predicted := predictedMention{mention: mentions.list[i]}
		higher := func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) }
		for _, id := range slices.SortedFunc(maps.Keys(scores), higher) {
			c, known := ontology.graph.Index(id)
			if !known {
				return nil, fault.Inputf("%q is given the concept %q, which is not an id in the ontology", predicted.mention.Text, id)
			}
			if math.IsNaN(scores[id]) {
				return nil, fault.Inputf("%q is given a score that is not a number", predicted.mention.Text)
			}
			predicted.concepts, predicted.scores = append(predicted.concepts, ontology.graph.Concept(c).ID), append(predicted.scores, scores[id])
		}
		p.list = append(p.list, predicted)
	}
	return p, nil
}

// NewVectors returns word vectors that are copies of yours, in single precision. All must have one length.
func NewVectors(byWord map[string][]float64) (*Vectors, error) {
	words := slices.Sorted(maps.Keys(byWord))
	if len(words) == 0 {
		return nil, fault.Inputf("there are no words to give vectors")
	}
	dim := len(byWord[words[0]])
	data := make([]float32, 0, len(words)*dim)
	for _, word := range words {
		if n := len(byWord[word]); n != dim {
			return nil, fault.Inputf("the vector of %q has %d numbers, and that of %q has %d", word, n, words[0], dim)
		}
		for _, x := range byWord[word] {
			data = append(data, float32(x))
		}
	}
	v, err := word2vec.New(words, dim, data)
	if err != nil {
		return nil, fault.Inputf("%w", err)
	}
	numbers := sha256.New()
	if err := binary.Write(numbers, binary.LittleEndian, data); err != nil {
		return nil, err
	}
	load := func(context.Context) (*word2vec.Vectors, error) { return v, nil }
	id := recipe("NewVectors", words, digestID(string(numbers.Sum(nil))))
	return &Vectors{id: id, title: "Word vectors", words: v.Len(), dim: dim, load: load}, nil
}
