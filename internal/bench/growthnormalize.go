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

// growNormalize multiplies the ontology, the training mentions and the mentions
// to normalize all at once, which shows up any product of two of them.
func (b *bench) growNormalize(ctx context.Context) error {
	t, err := loadTask(ctx, "bb4-2019")
	if err != nil {
		return err
	}
	var labels []string
	for i := range t.ontology.Len() {
		labels = append(labels, t.ontology.Concept(i).Label)
	}
	copies := newRenamer(labels)
	return b.grow(ctx, "normalize", func(scale int) ([]string, string, error) {
		concepts, train, dev := copies.concepts(t, scale), copies.mentions(t.train, scale), copies.mentions(t.dev, scale)
		err := errors.Join(
			outfile.Write(b.path("ontology.tsv"), concepts.WriteTSV),
			outfile.Write(b.path("train.tsv"), train.WriteTSV),
			outfile.Write(b.path("dev.tsv"), dev.WriteTSV))
		size := fmt.Sprintf("%d concepts, %d + %d mentions", len(concepts.Rows), len(train.Rows), len(dev.Rows))
		return []string{"normalize", "dev.tsv", "--ontology", "ontology.tsv", "--train", "train.tsv"}, size, err
	})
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
			table.Add(idsIn(k, c.ID), tabular.Text(counts.rename(c.Label, k)), idsIn(k, c.Parents...),
				tabular.Text(counts.rename(strings.Join(c.Synonyms, "|"), k)))
		}
	}
	return table
}

func (counts renamer) mentions(list []corpus.Mention, copies int) *tabular.Table {
	table := tabular.New("document", "mention", "concept")
	for k := range copies {
		for _, m := range list {
			table.Add(idsIn(k, m.Document), tabular.Text(counts.rename(m.Text, k)), idsIn(k, m.Concepts...))
		}
	}
	return table
}
