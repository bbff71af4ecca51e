// Package learn is the learned ranker. Boosted trees give each candidate its
// probability of being a term, from five kinds of evidence:
//
//   - its counts, spelling and tags, and those of its words (profile.go, features.go);
//   - context: what stands around it (usage.go);
//   - background: how common its words are in other corpora (background.go);
//   - words: a logistic regression over its words and their affixes (logistic.go);
//   - relatives: how many labelled candidates like it were terms (memory.go).
//
// The last two come from labels, so an example is always shown them as they are
// without its own fold. Given several corpora, a fold is a whole corpus: the trees
// then learn how far each kind of evidence can be trusted in a new domain.
package learn

import (
	"context"
	"slices"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/internal/hashing"
	"github.com/termhood/termhood/lib/internal/learn/boost"
)

// A Corpus is a set of candidates, some of them labelled.
type Corpus struct {
	Set      *extract.Set
	Examples []Example
}

// An Example is a labelled candidate.
type Example struct {
	Candidate int
	Gold      bool
}

// Options set the training.
type Options struct {
	// Without names a kind of evidence to leave out. It may also be "labels" for
	// both words and relatives, or "trees" for the logistic regression alone.
	Without string
	Seed    uint64
}

// A Model is a trained ranker. What it keeps of words is keyed by their hashes.
type Model struct {
	Without    string     `json:"without"`
	Background background `json:"background"`
	// Novelty is the share of unseen nouns to expect in more text like the first corpus.
	Novelty float64        `json:"novelty"`
	Memory  memory         `json:"memory"`
	Words   logistic       `json:"words"`
	Forests []boost.Forest `json:"forests"` // each blind to one fold
}

const (
	// folds is the most forests, and logistic regressions, that are trained.
	folds = 5
	// slivers is the number of parts into which one corpus is cut, so that an
	// example sees nearly as many relatives as a new candidate will.
	slivers = 4 * folds
)

// The forests' settings, chosen by cross-validation. Shallower trees that see
// fewer features carry over better to another domain.
var (
	atHome = boost.Settings{Trees: 200, Depth: 6, Rate: 0.08, L2: 10, Rows: 0.5, Features: 0.25}
	abroad = boost.Settings{Trees: 200, Depth: 5, Rate: 0.07, L2: 10, Rows: 0.5, Features: 0.15}
)

// mostRows bounds the examples that one tree sees.
const mostRows = 40000

// An example is an Example with its place in the training.
type example struct {
	Example
	profile      *profile
	corpus       int
	sliver, fold int
}

// Train returns a model and, for each corpus and candidate, the probability
// that it was given while held out; 0 if it is no example.
func Train(ctx context.Context, corpora []Corpus, reference *extract.Text, opts Options) (*Model, [][]float64, error) {
	m := &Model{Without: opts.Without, Background: newBackground(corpora, reference), Novelty: expectedNovelty(corpora[0].Set.Text)}
	examples, err := m.examples(ctx, corpora, opts.Seed)
	if err != nil {
		return nil, nil, err
	}
	k := folds
	if len(corpora) > 1 {
		k = min(k, len(corpora))
	}
	odds := make([]float64, len(examples))
	if m.uses("words") {
		if m.Words, odds, err = fitLogistic(ctx, examples, k, opts.Seed); err != nil {
			return nil, nil, err
		}
	}
	if m.uses("trees") {
		if odds, err = m.fitForests(ctx, examples, odds, k, opts.Seed); err != nil {
			return nil, nil, err
		}
	}
	heldOut := make([][]float64, len(corpora))
	for c, corpus := range corpora {
		heldOut[c] = make([]float64, len(corpus.Set.Candidates))
	}
	for i, e := range examples {
		heldOut[e.corpus][e.Candidate] = boost.Sigmoid(odds[i])
	}
	return m, heldOut, nil
}

func (m *Model) uses(evidence string) bool {
	return m.Without != evidence && (m.Without != "labels" || evidence != "words" && evidence != "relatives")
}

func (m *Model) examples(ctx context.Context, corpora []Corpus, seed uint64) ([]example, error) {
	var examples []example
	for c, corpus := range corpora {
		p, err := newProfile(ctx, corpus.Set, m.Background.without(c))
		if err != nil {
			return nil, err
		}
		for _, e := range corpus.Examples {
			sliver := c
			if len(corpora) == 1 {
				sliver = int(hashing.Of(corpus.Set.Candidates[e.Candidate].Term).With(hashing.Hash(seed)) % slivers)
			}
			examples = append(examples, example{Example: e, profile: p, corpus: c, sliver: sliver, fold: sliver % folds})
		}
	}
	return examples, nil
}

// fitForests grows k forests, and returns each example's log-odds in the one
// that was blind to it.
func (m *Model) fitForests(ctx context.Context, examples []example, wordOdds []float64, k int, seed uint64) ([]float64, error) {
	settings := abroad
	if len(m.Background.Corpora) == 1 && m.Without != "labels" {
		settings = atHome
	}
	settings.Rows = min(settings.Rows, mostRows/float64(len(examples)))
	bar := progress.Start(ctx, "Growing trees", int64(k*settings.Trees))
	defer bar.Done()
	var bySliver map[int]memory
	if m.uses("relatives") {
		var err error
		if m.Memory, bySliver, err = remember(ctx, examples); err != nil {
			return nil, err
		}
	}
	rows, labels := make([]float32, 0, len(examples)*m.width()), make([]bool, len(examples))
	for i, e := range examples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows, labels[i] = m.appendRow(rows, e.profile, e.Candidate, wordOdds[i], bySliver[e.sliver]), e.Gold
	}
	x, err := boost.NewExamples(ctx, rows, labels)
	if err != nil {
		return nil, err
	}
	heldOut := make([]float64, len(examples))
	for fold := range k {
		settings.Seed = seed*folds + uint64(fold)
		forest, odds, err := boost.Fit(ctx, x, outside(examples, fold), settings, bar)
		if err != nil {
			return nil, err
		}
		m.Forests = append(m.Forests, forest)
		for i, e := range examples {
			if e.fold == fold {
				heldOut[i] = odds[i]
			}
		}
	}
	return heldOut, nil
}

// outside lists the examples that are not in a fold.
func outside(examples []example, fold int) []int32 {
	var rest []int32
	for i, e := range examples {
		if e.fold != fold {
			rest = append(rest, int32(i))
		}
	}
	return rest
}

// appendRow appends a candidate's features. Its relatives in hidden are not counted.
func (m *Model) appendRow(features []float32, p *profile, candidate int, wordOdds float64, hidden memory) []float32 {
	r := row(features)
	p.describe(&r, candidate)
	if m.uses("context") {
		p.describeContext(&r, candidate)
	}
	if m.uses("background") {
		p.describeBackground(&r, candidate)
	}
	if m.uses("words") {
		r.add(wordOdds)
	}
	if m.uses("relatives") {
		recollection{m.Memory, hidden}.describe(&r, p, candidate)
	}
	return r
}

// width returns the number of features, by describing a corpus of one word.
func (m *Model) width() int {
	first := extract.Occurrence{To: 1}
	p, _ := newProfile(context.Background(), &extract.Set{ // It fails only when cancelled.
		Text:        &extract.Text{Language: "en", Forms: []string{"a"}, Tags: []string{"NN"}, Tokens: make([]extract.Token, 1), Sentences: []int32{1}},
		Candidates:  []extract.Candidate{{Term: "a", Length: 1, Head: extract.None, Modifier: extract.None, First: first}},
		Occurrences: []extract.Occurrence{first},
	}, nil)
	return len(m.appendRow(nil, p, 0, 0, nil))
}

// Valid reports whether a model that was read from a file is safe to use.
func (m *Model) Valid() bool {
	width := m.width()
	return (m.Without == "trees") == (len(m.Forests) == 0) && m.Background.valid() && m.Memory.valid() &&
		!slices.ContainsFunc(m.Forests, func(f boost.Forest) bool { return !f.Valid(width) })
}

// Score returns each candidate's probability of being a term.
func (m *Model) Score(ctx context.Context, set *extract.Set) ([]float64, error) {
	bar := progress.Start(ctx, "Scoring candidates", int64(len(set.Candidates)))
	defer bar.Done()
	p, err := newProfile(ctx, set, m.Background.without(m.Background.nearest(set.Text)))
	if err != nil {
		return nil, err
	}
	const batch = 256 // candidates
	scores, width := make([]float64, 0, len(set.Candidates)), m.width()
	for len(scores) < len(set.Candidates) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		odds := m.logOdds(p, width, len(scores), min(len(scores)+batch, len(set.Candidates)))
		for _, x := range odds {
			scores = append(scores, boost.Sigmoid(x))
		}
		bar.Add(int64(len(odds)))
	}
	return scores, nil
}

// logOdds returns the log-odds of a range of candidates: the mean of the forests', or without trees the words' alone.
func (m *Model) logOdds(p *profile, width, from, to int) []float64 {
	odds := make([]float64, to-from)
	var cues []key
	for i := range odds {
		cues = p.appendCues(cues[:0], from+i)
		odds[i] = m.Words.logOdds(cues)
	}
	if len(m.Forests) == 0 {
		return odds
	}
	rows := make([]float32, 0, len(odds)*width)
	for i, wordOdds := range odds {
		rows = m.appendRow(rows, p, from+i, wordOdds, nil)
	}
	clear(odds)
	for f := range m.Forests {
		for i, x := range m.Forests[f].LogOdds(rows, width) {
			odds[i] += x / float64(len(m.Forests))
		}
	}
	return odds
}
