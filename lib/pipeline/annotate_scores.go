package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/annotate"
	"github.com/termhood/termhood/lib/internal/significance"
	"github.com/termhood/termhood/lib/tabular"
)

// SpanScores rate the spans that an annotator found against gold mentions, document by document.
type SpanScores struct {
	ontology  *Ontology
	documents []string // the gold's ids
	tallies   []annotate.Tally
	mistakes  [][]annotate.Mistake
}

// ScoreSpans rates found mentions, such as those of [Annotations.Mentions], by exact match of their
// offsets. A span is also linked if its first concept is one of the gold ones. Only the gold's
// documents count, and only those types of gold mention that the ontology has concepts for.
func ScoreSpans(ctx context.Context, ontology *Ontology, found, gold *Mentions) (*SpanScores, error) {
	if err := needs(ontology, found, gold); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(gold.list, hasOffsets) {
		return nil, fault.Inputf("the gold mentions have no offsets to score against; give brat, BioNLP or PubTator files, or a table with the columns start and end")
	}
	truths := ontology.keepOwnTypes(ctx, gold.documents)
	byDocument, err := foundByDocument(ctx, found, truths)
	if err != nil {
		return nil, err
	}

	s := &SpanScores{ontology: ontology}
	for _, d := range truths {
		tally, mistakes := annotate.Score(ontology.graph, d, byDocument[d.ID])
		s.documents, s.tallies, s.mistakes = append(s.documents, d.ID), append(s.tallies, tally), append(s.mistakes, mistakes)
	}
	return s, ctx.Err()
}

func hasOffsets(m corpus.Mention) bool { return len(m.Spans) > 0 }

// keepOwnTypes returns the documents without the mentions of any type that belongs to another ontology,
// as the bacteria of a corpus of habitats do. If no type belongs to this one, it keeps them all.
func (o *Ontology) keepOwnTypes(ctx context.Context, documents []corpus.Document) []corpus.Document {
	own := map[string]bool{}
	for _, d := range documents {
		for _, m := range d.Mentions {
			if slices.ContainsFunc(m.Concepts, o.has) {
				own[m.Type] = true
			}
		}
	}
	if len(own) == 0 {
		return slices.Clone(documents)
	}

	var foreign []string
	kept := slices.Clone(documents)
	for i, d := range kept {
		kept[i].Mentions = slices.DeleteFunc(slices.Clone(d.Mentions), func(m corpus.Mention) bool {
			if !own[m.Type] && m.Type != "" && !slices.Contains(foreign, m.Type) {
				foreign = append(foreign, m.Type)
			}
			return !own[m.Type] && m.Type != ""
		})
	}
	if len(foreign) > 0 {
		progress.Warn(ctx, fmt.Sprintf("the ontology has no concept for the mentions of the types %.200q, so their spans are left out", foreign))
	}
	return kept
}

// foundByDocument returns the found mentions of each gold document, and refuses those that were made for other texts.
// If they have the gold's types, as another corpus file does, then those of other types are left out.
func foundByDocument(ctx context.Context, found *Mentions, gold []corpus.Document) (map[string][]corpus.Mention, error) {
	if len(found.list) > 0 && !slices.ContainsFunc(found.list, hasOffsets) {
		return nil, fault.Inputf("the annotations have no offsets; a table needs the columns document, mention, start and end, as \"termhood annotate\" writes them")
	}
	byDocument, types := map[string][]corpus.Mention{}, map[string]bool{}
	for _, d := range gold {
		byDocument[d.ID] = nil
		for _, m := range d.Mentions {
			types[m.Type] = true
		}
	}
	typed := slices.ContainsFunc(found.list, func(m corpus.Mention) bool { return types[m.Type] })

	var strays []corpus.Mention
	for _, m := range found.list {
		if list, ok := byDocument[m.Document]; !ok {
			strays = append(strays, m)
		} else if !typed || types[m.Type] || types[""] || m.Type == "" {
			byDocument[m.Document] = append(list, m)
		}
	}
	if len(strays) > 0 && len(strays) == len(found.list) {
		return nil, fault.Inputf("no annotation is in a gold document: the first is in %q, and the first gold document is %q", strays[0].Document, gold[0].ID)
	} else if len(strays) > 0 {
		progress.Warn(ctx, fmt.Sprintf("annotations of documents that the gold lacks are not scored: %d, the first being in %q", len(strays), strays[0].Document))
	}
	warnOfOtherOffsets(ctx, gold, byDocument)
	return byDocument, nil
}

// warnOfOtherOffsets tells of found mentions that are not in the gold's text where they say.
func warnOfOtherOffsets(ctx context.Context, gold []corpus.Document, found map[string][]corpus.Mention) {
	var misplaced []corpus.Mention
	for _, d := range gold {
		if d.Text != "" {
			misplaced = append(misplaced, annotate.Misplaced(found[d.ID], d.Text)...)
		}
	}
	if len(misplaced) > 0 {
		progress.Warn(ctx, fmt.Sprintf("annotations whose words are not at their offsets in the gold's text: %d, the first being %.40q in %q; annotate the gold's own texts",
			len(misplaced), misplaced[0].Text, misplaced[0].Document))
	}
}

// Table has one row: span_precision, span_recall and span_f1; linked_precision,
// linked_recall and linked_f1; and the numbers of gold mentions and of annotations.
func (s *SpanScores) Table() *tabular.Table {
	var sum annotate.Tally
	for _, tally := range s.tallies {
		sum = sum.Add(tally)
	}
	r := records.SpanScores{Mentions: int(sum.Gold), Annotations: int(sum.Found)}
	r.SpanPrecision, r.SpanRecall, r.SpanF1 = sum.Measures(sum.Right)
	r.LinkedPrecision, r.LinkedRecall, r.LinkedF1 = sum.Measures(sum.Linked)
	return tabular.FromRecords(r)
}

func (s *SpanScores) measures() []string { return []string{"span_f1", "linked_f1"} }

func (s *SpanScores) score(measure string) float64 {
	values, _ := s.Table().Floats(measure) // Each measure is a column.
	return values[0]
}

// pairWith takes the documents as the units that two annotators may exchange.
func (s *SpanScores) pairWith(other Scored, measure string) (significance.Pair, string, error) {
	base := other.(*SpanScores)
	if !slices.Equal(s.documents, base.documents) || !slices.EqualFunc(s.tallies, base.tallies, func(a, b annotate.Tally) bool { return a.Gold == b.Gold }) {
		return significance.Pair{}, "", fault.Inputf("they were scored against different gold mentions")
	}
	// F1 is twice the hits, over the gold and the found spans together.
	talliesOf := func(scores *SpanScores) (tallies significance.Tallies) {
		for _, t := range scores.tallies {
			hits := map[string]float64{"span_f1": t.Right, "linked_f1": t.Linked}[measure]
			tallies = append(tallies, []float64{2 * hits, t.Gold + t.Found})
		}
		return tallies
	}
	f1 := func(sums []float64) float64 { return sums[0] / max(sums[1], 1) }
	return significance.OfTallies(talliesOf(s), talliesOf(base), f1), "documents", nil
}

// Mistakes has a row for each mistake, in the order of the text: its kind (missed, spurious or wrong
// concept), document, start, end and mention, and the labels of the gold and the predicted concepts.
func (s *SpanScores) Mistakes() *tabular.Table {
	var rows []records.SpanMistake
	for d, id := range s.documents {
		for _, m := range s.mistakes[d] {
			row := records.SpanMistake{Kind: m.Kind, Document: id, Mention: m.Text, Gold: s.ontology.labels(m.Gold), Predicted: s.ontology.labels(m.Found)}
			if m.Extent.End > 0 {
				row.Start, row.End = &m.Extent.Start, &m.Extent.End
			}
			rows = append(rows, row)
		}
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the scores in a notebook.
func (s *SpanScores) MIMEBundle() (map[string][]byte, error) { return s.Table().MIMEBundle() }
