package rank

import (
	"context"
	"sort"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/genetic"
	"github.com/termhood/termhood/lib/internal/learn"
)

// Options choose a measure and how to fit it.
type Options struct {
	// Measure is the way to score candidates.
	Measure Measure `key:"measure" default:"m1"`
	// Reference is text in general language, such as ud-ewt, for weirdness and the learned ranker.
	//
	// Package pipeline loads it, and hands it to Train as Training.General.
	Reference []string `key:"reference" source:"true"`
	// Search is the genetic algorithm, or a random search of the same cost.
	Search string `key:"search" default:"genetic" choices:"genetic,random"`
	// Population is the number of individuals in a generation.
	Population int `key:"population" default:"200" min:"2" max:"100000"`
	// Generations is the number of generations, the first, random one included.
	Generations int `key:"generations" default:"20" min:"1" max:"100000"`
	// Mutation is the chance that a child's gene is replaced by a random one.
	Mutation *float64 `key:"mutation" default:"0.2" min:"0" max:"1"`
	// Total is what N counts in the fitness: the training candidates, or the gold terms among them.
	Total string `key:"total" default:"candidates" choices:"candidates,gold"`
	// Without leaves a kind of evidence out of the learned ranker, to show its worth.
	Without string `key:"without" default:"nothing" choices:"nothing,context,background,words,relatives,labels,trees"`
	// Seed draws the search and the order of ties.
	Seed uint64 `key:"seed"`
}

// Training is what a model is made from.
type Training struct {
	Options
	// Splits are the corpora whose training parts are learned from. A measure
	// that needs no gold takes only its cut-off from them, and may have none.
	Splits []*Split
	// General is general language: weirdness needs it, and the learned ranker gains by it.
	General *extract.Text
	// Observe, if not nil, follows the genetic algorithm.
	Observe func([]genetic.Generation)
}

// A Model is a measure with all that it was fitted to. It can rank any corpus.
type Model struct {
	Measure Measure `json:"measure"`
	Seed    uint64  `json:"seed"`
	// Language and Candidates say how the training corpus was read.
	Language   string          `json:"language,omitempty"`
	Candidates extract.Options `json:"candidates"`
	Cutoff     *Cutoff         `json:"cutoff,omitempty"`

	Parameters *cvalue.Parameters   `json:"parameters,omitempty"` // of C-Value*
	History    []genetic.Generation `json:"-"`                    // of their search
	Reference  map[string]int       `json:"reference,omitempty"`  // word counts, for weirdness
	Learned    *learn.Model         `json:"learned,omitempty"`
	// Cues are the weights of the measure "judged".
	Cues map[string]float64 `json:"cues,omitempty"`
	// Verdicts are those of the glossaries that it was trained on, for the next glossary to keep.
	Verdicts []Verdict `json:"verdicts,omitempty"`
	// Abroad, if not nil, ranks the corpora of domains that Learned does not know.
	Abroad *Model `json:"abroad,omitempty"`

	Fitted  []float64   `json:"-"` // the parameters of a user's [Formula]
	defined *definition // nil in a model that was read back, which finds its measure by name
}

// A Cutoff says where a ranking stops being terms. A candidate passes if it is
// within the top Share, or if Share is 0 and its score is at least Score.
type Cutoff struct {
	Share float64 `json:"share,omitempty"`
	Score float64 `json:"score,omitempty"`
}

// Train makes a model.
func Train(ctx context.Context, t Training) (*Model, error) {
	var err error
	if t.Options, err = option.Resolve(t.Options); err != nil {
		return nil, err
	}
	d, err := t.Measure.definition()
	if err != nil {
		return nil, err
	}
	if err := t.check(); err != nil {
		return nil, err
	}
	m := &Model{Measure: t.Measure, Seed: t.Seed, defined: &d}
	for _, s := range t.Splits {
		m.Verdicts = append(m.Verdicts, s.verdicts...)
	}
	if d.prepare != nil {
		if err := d.prepare(ctx, m, t); err != nil {
			return nil, err
		}
	}
	if len(t.Splits) == 0 {
		return m, nil
	}
	m.Language, m.Candidates = t.Splits[0].set.Text.Language, t.Splits[0].set.Options
	if m.Cutoff == nil {
		m.Cutoff, err = m.bestShare(ctx, t.Splits)
	}
	return m, err
}

func (t Training) check() error {
	if !t.Measure.NeedsGold() {
		return nil
	}
	if len(t.Splits) == 0 {
		return fault.Inputf("measure %s must first be trained on a list of gold terms", t.Measure)
	}
	for i, s := range t.Splits {
		switch candidates, gold := s.Count(TrainPart); {
		case s.verdicts != nil && candidates == 0:
			return fault.Inputf("no term that glossary %d keeps or rejects is in the text: check that the sheet belongs to it", i+1)
		case s.verdicts != nil && t.Measure == "judged": // It can learn from kept terms alone.
		case gold == 0 || gold == candidates:
			return fault.Inputf("%d of the %d training candidates of corpus %d are gold terms, and training needs both terms and others: check that the list belongs to the text", gold, candidates, i+1)
		}
		if first := t.Splits[0].set; s.set.Options != first.Options || s.set.Text.Language != first.Text.Language {
			return fault.Inputf("corpora 1 and %d differ in language or in the options that extracted their candidates", i+1)
		}
	}
	return nil
}

// cutSteps is the number of cut-offs tried.
const cutSteps = 200

// bestShare returns the share of the candidates with the best F-measure on the
// training parts. Scores grow with a corpus, so a share carries over better.
func (m *Model) bestShare(ctx context.Context, splits []*Split) (*Cutoff, error) {
	var judgements []Judgement
	for _, s := range splits {
		r, err := m.Rank(ctx, s.set)
		if err != nil {
			return nil, err
		}
		judgements = append(judgements, s.Judge(r, TrainPart))
	}
	step := bestCut(judgements, cutSteps, func(i, step int) int { return judgements[i].Len() * step / cutSteps })
	return &Cutoff{Share: float64(max(1, step)) / cutSteps}, nil
}

// Rank scores and orders a set of candidates.
func (m *Model) Rank(ctx context.Context, set *extract.Set) (*Ranking, error) {
	abroad := m.Abroad != nil && !m.Learned.Knows(set.Text)
	if abroad {
		m = m.Abroad
	}
	d, err := m.definition()
	if err != nil {
		return nil, err
	}
	scores, err := d.score(ctx, m, set)
	if err != nil {
		return nil, err
	}
	order := newRanking
	if d.own {
		order = sortByScore
	}
	r := order(set, scores, m.Seed)
	if r.Abroad = abroad; m.Cutoff != nil {
		r.Selected = m.Cutoff.rank(r)
	}
	return r, ctx.Err()
}

func (c Cutoff) rank(r *Ranking) int {
	if c.Share > 0 {
		return int(float64(c.Share*float64(len(r.Order))) + 0.5)
	}
	return sort.Search(len(r.Order), func(i int) bool { return r.Scores[r.Order[i]] < c.Score })
}

// Check returns an error if a model that was read from a file cannot be used.
func (m *Model) Check() error {
	d, err := m.Measure.definition()
	if err != nil {
		return err
	}
	badCutoff := m.Cutoff != nil && (m.Cutoff.Share < 0 || m.Cutoff.Share > 1)
	if badCutoff || d.complete != nil && !d.complete(m) || m.Abroad != nil && m.Measure != "learned" {
		return fault.Inputf("the model of measure %s is incomplete or damaged", m.Measure)
	}
	if m.Abroad != nil {
		return m.Abroad.Check()
	}
	return nil
}
