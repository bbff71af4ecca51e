package rank

import (
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/internal/extract"
)

// Gold is a list of true terms. Two terms are the same if they have one [extract.Key].
type Gold struct {
	keys []string
	ids  map[string]int32
}

// NewGold returns the distinct terms of a list.
func NewGold(terms []string) *Gold {
	g := &Gold{ids: map[string]int32{}}
	for _, term := range terms {
		key := extract.Key(term)
		if _, listed := g.ids[key]; !listed && key != "" {
			g.ids[key], g.keys = int32(len(g.keys)), append(g.keys, key)
		}
	}
	return g
}

// Len returns the number of distinct terms.
func (g *Gold) Len() int { return len(g.keys) }

func (g *Gold) appendMatches(matches []int32, terms ...string) []int32 {
	for _, term := range terms {
		if id, ok := g.ids[extract.Key(term)]; ok {
			matches = append(matches, id)
		}
	}
	return matches
}

// SplitOptions divide candidates. The zero value is the talk's 60/40 split.
type SplitOptions struct {
	// Train is the share of the candidates to train on; the rest are the test part.
	Train float64 `key:"train" default:"0.6" min:"0.001" max:"1"`
	// Folds, if above 1, cross-validates instead, with one fold as the test part.
	Folds int `key:"folds" default:"1" min:"1" max:"1000"`
	// Fold is that fold, counted from 1.
	Fold int `key:"fold" default:"1" min:"1" max:"1000"`
	// Keep is the share of the training part that is used, for a learning curve.
	Keep float64 `key:"keep" default:"1" min:"0.0001" max:"1"`
	// Seed draws the split.
	Seed uint64 `key:"seed"`
}

// A Part is one side of a Split.
type Part uint8

// The parts.
const (
	TrainPart Part = iota
	TestPart
	AllParts
	unused
)

func (p Part) String() string { return [...]string{"train", "test", "all", "unused"}[p] }

func (p Part) holds(q Part) bool { return p == q || p == AllParts }

// A Split is a set of candidates, each known to be gold or not, and divided into
// a training and a test part. Their statistics are those of the whole corpus.
type Split struct {
	set       *extract.Set
	matches   [][]int32 // by candidate, the gold terms that it stands for
	parts     []Part    // by candidate
	goldParts []Part    // by gold term
	verdicts  []Verdict // if the labels come from a glossary
}

// NewSplit divides candidates and gold terms by a seeded hash of each term, so
// that a term lies in the same part whatever the extractor.
func NewSplit(set *extract.Set, gold *Gold, opts SplitOptions) (*Split, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	if opts.Fold > opts.Folds {
		return nil, fault.Inputf("there is no fold %d among %d folds", opts.Fold, opts.Folds)
	}
	s := &Split{set: set, matches: make([][]int32, len(set.Candidates)), parts: make([]Part, len(set.Candidates))}
	for _, key := range gold.keys {
		s.goldParts = append(s.goldParts, opts.partOf(key))
	}
	for i, c := range set.Candidates {
		s.parts[i] = opts.partOf(extract.Key(c.Term))
		s.matches[i] = gold.appendMatches(gold.appendMatches(nil, c.Term), c.Variants...)
		for _, g := range s.matches[i] {
			s.goldParts[g] = s.parts[i]
		}
	}
	return s, nil
}

func (o SplitOptions) partOf(key string) Part {
	drawn := lot(key, o.Seed, forSplit)
	place, keep := float64(drawn>>32)/(1<<32), float64(uint32(drawn))/(1<<32)
	switch {
	case o.Folds > 1 && int(place*float64(o.Folds)) == o.Fold-1, o.Folds == 1 && place >= o.Train:
		return TestPart
	case keep >= o.Keep:
		return unused
	}
	return TrainPart
}

// Count returns the number of candidates in a part, and of gold terms among them.
func (s *Split) Count(part Part) (candidates, gold int) {
	for i, p := range s.parts {
		if part.holds(p) {
			candidates++
			gold += min(1, len(s.matches[i]))
		}
	}
	return candidates, gold
}

// Judge compares the candidates of one part, in the order of r, with the gold terms.
func (s *Split) Judge(r *Ranking, part Part) Judgement {
	gold := len(slices.DeleteFunc(slices.Clone(s.goldParts), func(p Part) bool { return !part.holds(p) }))
	j := newJudge(gold, len(s.goldParts))
	for rank, i := range r.Order {
		if part.holds(s.parts[i]) {
			j.add(s.matches[i])
			if rank < r.Selected {
				j.Selected++
			}
		}
	}
	return j.Judgement
}
