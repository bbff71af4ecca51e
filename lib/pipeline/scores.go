package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/tabular"
)

// ScoreOptions are the options of [ScorePredictions].
type ScoreOptions struct {
	// The seed of the bootstrap that gives the intervals.
	BootstrapSeed uint64 `key:"bootstrap_seed"`
}

// Scores rate predictions against gold concepts, mention by mention.
type Scores struct {
	ontology  *Ontology
	opts      ScoreOptions
	gold      []corpus.Mention
	predicted []predictedMention // for each gold mention
	each      []link.Score
}

// ScorePredictions rates predictions by the shared task's measures. A gold mention
// with no prediction scores 0. Mentions with no gold concept are left out, and
// so are the types of mention that the ontology has no concept for.
func ScorePredictions(ctx context.Context, p *Predictions, gold *Mentions, opts ScoreOptions) (*Scores, error) {
	if err := needs(p, gold); err != nil {
		return nil, err
	}
	s := &Scores{ontology: p.ontology, opts: opts}
	var err error
	if s.gold, err = scorableMentions(ctx, p.ontology, gold); err != nil {
		return nil, err
	}
	byKey := make(map[mentionKey]predictedMention, len(p.list))
	for _, m := range p.list {
		byKey[keyOfMention(m.mention)] = m
	}
	for _, m := range s.gold {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		predicted := byKey[keyOfMention(m)]
		s.predicted, s.each = append(s.predicted, predicted), append(s.each, link.Evaluate(p.ontology.graph, m.Concepts, predicted.concepts))
	}
	if err := checkPairing(ctx, p, gold); err != nil {
		return nil, err
	}
	return s, nil
}

// Wang returns the mean Wang score, which is the paper's measure.
func (s *Scores) Wang() float64 { return link.Mean(s.each).Wang }

// Strict returns the mean of the shared task's exact-match score.
func (s *Scores) Strict() float64 { return link.Mean(s.each).Strict }

// Accuracy returns the share of mentions whose first prediction is a gold concept.
func (s *Scores) Accuracy() float64 { return link.Mean(s.each).Accuracy }

// interval returns the 95% bootstrap interval of a mean, over documents.
func (s *Scores) interval(of func(mention int) float64) (low, high float64) {
	values, documents := make([]float64, len(s.gold)), make([]string, len(s.gold))
	for i, m := range s.gold {
		values[i], documents[i] = of(i), m.Document
	}
	return link.Interval(values, documents, s.opts.BootstrapSeed)
}

func (s *Scores) wangInterval() (low, high float64) {
	return s.interval(func(i int) float64 { return s.each[i].Wang })
}

// Table has one row. Its columns are wang with low and high, its 95% bootstrap
// interval over documents; strict; accuracy with accuracy_low and accuracy_high; and the
// numbers of mentions, of those of which the model knew nothing (unknown), and of those with no concept (abstained).
func (s *Scores) Table() *tabular.Table { return tabular.FromRecords(s.record()) }

func (s *Scores) record() records.Scores {
	unknown, abstained := 0, 0
	for _, m := range s.predicted {
		if m.unknown {
			unknown++
		}
		if len(m.concepts) == 0 {
			abstained++
		}
	}
	r := records.Scores{Wang: s.Wang(), Strict: s.Strict(), Accuracy: s.Accuracy(), Mentions: len(s.gold), Unknown: unknown, Abstained: abstained}
	r.Low, r.High = s.wangInterval()
	r.AccuracyLow, r.AccuracyHigh = s.interval(func(i int) float64 { return s.each[i].Accuracy })
	return r
}

// MIMEBundle shows the scores in a notebook.
func (s *Scores) MIMEBundle() (map[string][]byte, error) {
	t := s.Table().Select("wang", "low", "high", "strict", "accuracy", "mentions", "unknown")
	t.Note = "low and high bound the 95% bootstrap interval of the Wang score over documents."
	return t.MIMEBundle()
}

// CompareScores has one row: by how much s is above base on the same mentions, in
// wang (with low and high) and in accuracy (with accuracy_low and accuracy_high).
// The bootstrap is paired, so its intervals are narrower than either score's.
func CompareScores(s, base *Scores) (*tabular.Table, error) {
	if err := needs(s, base); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(s.gold, base.gold, func(a, b corpus.Mention) bool { return keyOfMention(a) == keyOfMention(b) }) {
		return nil, fault.Inputf("only scores of the same gold mentions can be compared")
	}
	r := records.ScoreDifference{Wang: s.Wang() - base.Wang(), Accuracy: s.Accuracy() - base.Accuracy()}
	r.Low, r.High = s.interval(func(i int) float64 { return s.each[i].Wang - base.each[i].Wang })
	r.AccuracyLow, r.AccuracyHigh = s.interval(func(i int) float64 { return s.each[i].Accuracy - base.each[i].Accuracy })
	return titled("Differences: the first system's scores minus the second's", tabular.FromRecords(r)), nil
}

// ScoreAbstaining shows what is gained by answering only where the score is high.
// It has a row for each percent, from 10 to 100, of the mentions that are answered:
// the least score among them (min_score), their mean_score, and their wang and accuracy.
func ScoreAbstaining(s *Scores) *tabular.Table {
	type answer struct {
		score  float64
		rating link.Score
	}
	answers := make([]answer, len(s.each))
	for i, m := range s.predicted {
		if answers[i].rating = s.each[i]; len(m.scores) > 0 {
			answers[i].score = m.scores[0]
		}
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return cmp.Compare(b.score, a.score) })
	var rows []records.Abstaining
	for percent := 10; percent <= 100; percent += 10 {
		kept := answers[:(len(answers)*percent+99)/100]
		sum, ratings := 0.0, make([]link.Score, len(kept))
		for i, a := range kept {
			sum, ratings[i] = sum+a.score, a.rating
		}
		mean := link.Mean(ratings)
		rows = append(rows, records.Abstaining{
			Percent: percent, MinScore: kept[len(kept)-1].score, MeanScore: sum / float64(len(kept)), Wang: mean.Wang, Accuracy: mean.Accuracy,
		})
	}
	return tabular.FromRecords(rows...)
}

// ListMistakes has a row for each distinct mistake, the costliest first: the
// mention, the labels of its gold and predicted concepts, the kind of mistake,
// its wang score, and how many times it was made.
func ListMistakes(s *Scores) *tabular.Table {
	type mistake struct {
		mention, gold, predicted, kind string
		wang                           float64
	}
	var mistakes []mistake
	times := map[mistake]int{}
	for i, m := range s.gold {
		if predicted := s.predicted[i]; s.each[i].Wang < 1 {
			k := mistake{m.Text, s.ontology.labels(m.Concepts), s.ontology.labels(predicted.concepts), s.mistakeKind(i), s.each[i].Wang}
			if times[k]++; times[k] == 1 {
				mistakes = append(mistakes, k)
			}
		}
	}
	cost := func(k mistake) float64 { return float64(times[k]) * (1 - k.wang) }
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(cost(b), cost(a)) })
	var rows []records.Mistake
	for _, k := range mistakes {
		rows = append(rows, records.Mistake{Mention: k.mention, Gold: k.gold, Predicted: k.predicted, Kind: k.kind, Wang: k.wang, Times: times[k]})
	}
	return tabular.FromRecords(rows...)
}

func (o *Ontology) labels(ids []string) string {
	labels := make([]string, len(ids))
	for i, id := range ids {
		labels[i] = cmp.Or(o.label(id), id)
	}
	return strings.Join(labels, "; ")
}

// mistakeKind says how mention i's first prediction stands to its gold concepts.
func (s *Scores) mistakeKind(i int) string {
	predicted, graph := s.predicted[i], s.ontology.graph
	switch {
	case predicted.unknown:
		return "no known word"
	case len(predicted.concepts) == 0:
		return "no answer"
	case s.each[i].Strict == 1:
		return "a concept too many"
	case s.each[i].Strict > 0:
		return "a concept missing"
	}
	p, ok := graph.Index(predicted.concepts[0])
	for _, id := range s.gold[i].Concepts {
		switch g, known := graph.Index(id); {
		case !ok || !known:
		case s.ontology.isAbove(p, g):
			return "too general"
		case s.ontology.isAbove(g, p):
			return "too specific"
		case slices.ContainsFunc(graph.Parents(g), func(parent int) bool { return slices.Contains(graph.Parents(p), parent) }):
			return "a sibling"
		}
	}
	return "another branch"
}

func (o *Ontology) isAbove(a, b int) bool {
	for _, ancestor := range o.graph.Ancestors(b) {
		if ancestor.Index == a {
			return true
		}
	}
	return false
}
