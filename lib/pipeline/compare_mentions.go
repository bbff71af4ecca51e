package pipeline

import (
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/link"
	"github.com/termhood/termhood/lib/internal/significance"
	"github.com/termhood/termhood/lib/tabular"
)

func (s *Scores) measures() []string { return []string{"wang", "accuracy", "strict"} }

func (s *Scores) score(measure string) float64 { return partOfScore(link.Mean(s.each), measure) }

func partOfScore(score link.Score, measure string) float64 {
	switch measure {
	case "accuracy":
		return score.Accuracy
	case "strict":
		return score.Strict
	}
	return score.Wang
}

func (s *Scores) pairWith(other Scored, measure string) (significance.Pair, string, error) {
	base := other.(*Scores)
	order, err := s.matchMentions(base)
	if err != nil {
		return significance.Pair{}, "", err
	}
	unitOf, units := independentUnits(s.gold)
	var ours, theirs significance.Tallies
	for i, unit := range unitOf {
		if unit == len(ours) {
			ours, theirs = append(ours, []float64{0, 0}), append(theirs, []float64{0, 0})
		}
		ours[unit][0] += partOfScore(s.each[i], measure)
		theirs[unit][0] += partOfScore(base.each[order[i]], measure)
		ours[unit][1]++
		theirs[unit][1]++
	}
	return significance.OfTallies(ours, theirs, significance.Mean), units, nil
}

// matchMentions returns the place that each of the gold mentions has in base.
func (s *Scores) matchMentions(base *Scores) ([]int, error) {
	places := make(map[mentionKey]int, len(base.gold))
	for i, m := range base.gold {
		places[keyOfMention(m)] = i
	}
	order := make([]int, len(s.gold))
	for i, m := range s.gold {
		place, ok := places[keyOfMention(m)]
		if !ok || len(s.gold) != len(base.gold) || m.Text != base.gold[place].Text || !slices.Equal(m.Concepts, base.gold[place].Concepts) {
			return nil, fault.Inputf("only scores of the same gold mentions can be compared")
		}
		order[i] = place
	}
	return order, nil
}

// independentUnits numbers, in order of appearance, the groups of mentions that
// rise and fall together, and names the groups. They are the documents. But a
// list of mentions is one document, so where documents are too few for any
// test, the groups are the mentions with the same text.
func independentUnits(mentions []corpus.Mention) (unitOf []int, units string) {
	const enoughDocuments = 6 // With fewer, no p-value can be as low as 0.05.
	number := func(key func(corpus.Mention) string) ([]int, int) {
		numbers, unitOf := map[string]int{}, make([]int, len(mentions))
		for i, m := range mentions {
			if _, ok := numbers[key(m)]; !ok {
				numbers[key(m)] = len(numbers)
			}
			unitOf[i] = numbers[key(m)]
		}
		return unitOf, len(numbers)
	}
	if unitOf, documents := number(func(m corpus.Mention) string { return m.Document }); documents >= enoughDocuments {
		return unitOf, "documents"
	}
	unitOf, _ = number(func(m corpus.Mention) string { return strings.ToLower(m.Text) })
	return unitOf, "distinct mentions"
}

// MentionResults has a row for each gold mention: its document, mention_id and
// mention, the labels of its gold and predicted concepts, and its wang and accuracy.
// If base is not nil, base_predicted, base_wang and base_accuracy are that
// system's, and disagree is 1 where the two give different concepts.
func MentionResults(s, base *Scores) (*tabular.Table, error) {
	if err := needs(s); err != nil {
		return nil, err
	}
	rows := make([]records.MentionResult, len(s.gold))
	for i, m := range s.gold {
		rows[i] = records.MentionResult{
			Document: m.Document, MentionID: m.ID, Mention: m.Text, Gold: s.ontology.labels(m.Concepts),
			Predicted: s.ontology.labels(s.predicted[i].concepts), Wang: s.each[i].Wang, Accuracy: s.each[i].Accuracy,
		}
	}
	if base == nil {
		return withoutColumns(tabular.FromRecords(rows...), aboutBase), nil
	}

	order, err := s.matchMentions(base)
	if err != nil {
		return nil, err
	}
	for i, place := range order {
		row, concepts := &rows[i], base.predicted[place].concepts
		row.BasePredicted, row.BaseWang, row.BaseAccuracy = base.ontology.labels(concepts), base.each[place].Wang, base.each[place].Accuracy
		row.Disagree = !slices.Equal(s.predicted[i].concepts, concepts)
	}
	return tabular.FromRecords(rows...), nil
}
