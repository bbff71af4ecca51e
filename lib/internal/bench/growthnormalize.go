package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/tabular"
)

// growNormalize multiplies the mentions, then the ontology, and then both, which
// shows what part of the time goes as their product.
func (b *bench) growNormalize(ctx context.Context) error {
	t, err := loadTask(ctx, "bb4-2019")
	if err != nil {
		return err
	}
	copies := t.renamer()
	for _, g := range []struct {
		what               string
		concepts, mentions int // at the larger size
	}{{"mentions", 1, 10}, {"concepts", 10, 1}, {"both", 10, 10}} {
		err := b.grow(ctx, "normalize: "+g.what, func(scale int) ([]string, string, error) {
			size, err := b.writeTask(copies, t, min(scale, g.concepts), min(scale, g.mentions))
			return []string{"normalize", "dev.tsv", "--ontology", "ontology.tsv", "--train", "train.tsv"}, size, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// renamer renames the words that are rare among the ontology's labels.
func (t *task) renamer() renamer {
	var labels []string
	for i := range t.ontology.Len() {
		labels = append(labels, t.ontology.Concept(i).Label)
	}
	return newRenamer(labels)
}

// writeTask writes copies of a task's ontology and mentions, and describes their size.
func (b *bench) writeTask(copies renamer, t *task, ontologies, mentions int) (string, error) {
	concepts := copies.concepts(t, ontologies)
	train, dev := copies.mentions(t.train, mentions, ontologies), copies.mentions(t.dev, mentions, ontologies)
	return fmt.Sprintf("%d concepts, %d + %d mentions", len(concepts.Rows), len(train.Rows), len(dev.Rows)), errors.Join(
		outfile.Write(b.path("ontology.tsv"), concepts.WriteTSV),
		outfile.Write(b.path("train.tsv"), train.WriteTSV),
		outfile.Write(b.path("dev.tsv"), dev.WriteTSV))
}

// idsIn returns the ids of copy k, as one cell.
func idsIn(k int, ids ...string) tabular.Cell {
	renamed := make([]string, len(ids))
	for i, id := range ids {
		renamed[i] = fmt.Sprintf("C%d%s", k, id)
	}
	return tabular.Text(strings.Join(renamed, "|"))
}

func (counts renamer) concepts(t *task, copies int) *tabular.Table {
	table := tabular.New("id", "label", "parents", "synonyms")
	for k := range copies {
		for i := range t.ontology.Len() {
			c := t.ontology.Concept(i)
			var synonyms []string
			for _, s := range c.Synonyms {
				synonyms = append(synonyms, s.Text)
			}
			table.Add(idsIn(k, c.ID), tabular.Text(counts.rename(c.Label, k)), idsIn(k, c.Parents...),
				tabular.Text(counts.rename(strings.Join(synonyms, "|"), k)))
		}
	}
	return table
}

func (counts renamer) mentions(list []corpus.Mention, copies, ontologies int) *tabular.Table {
	table := tabular.New("document", "mention", "concept")
	for k := range copies {
		for _, m := range list {
			table.Add(idsIn(k, m.Document), tabular.Text(counts.rename(m.Text, k)), idsIn(k%ontologies, m.Concepts...))
		}
	}
	return table
}
