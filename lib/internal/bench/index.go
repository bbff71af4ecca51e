package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/tabular"
)

// index normalizes 100,000 mentions against 500,000 concepts, which are renamed copies of Bacteria Biotope's.
// The peer compares each mention with each name, so it is given a sample, and its time is scaled up.
func (b *bench) index(ctx context.Context) error {
	const concepts, mentions, sample = 500_000, 100_000, 1000
	t, err := loadTask(ctx, "bb4-2019")
	if err != nil {
		return err
	}
	binary, err := b.build(ctx)
	if err != nil {
		return err
	}
	copies, ontologies := t.renamer(), concepts/t.ontology.Len()+1
	gold := copies.mentions(t.dev, mentions/len(t.dev)+1, ontologies).Head(mentions)
	if err := errors.Join(
		outfile.Write(b.path("ontology.tsv"), copies.concepts(t, ontologies).WriteTSV),
		outfile.Write(b.path("mentions.tsv"), gold.Rename("concept", "gold").WriteTSV),
	); err != nil {
		return err
	}

	var peerAccuracy, megabytes float64
	ours := func() (seconds float64, err error) {
		seconds, megabytes, err = b.measure(ctx, binary, strings.Fields("normalize mentions.tsv --ontology ontology.tsv --top 1 -o links.tsv"))
		return seconds, err
	}
	args := struct {
		Ontology, Mentions string
		Every              int
	}{b.path("ontology.tsv"), b.path("mentions.tsv"), mentions / sample}
	const work = "normalize, 500,000 concepts"
	if err := b.compare(work, "scikit-learn", target{1, 10}, ours, python(ctx, "nearest", args, &peerAccuracy)); err != nil {
		return err
	}

	links, err := tabular.Read(ctx, b.path("links.tsv"))
	if err != nil {
		return err
	}
	// A name with no rare word is the same in every copy, so any copy of the gold concept is right.
	original := func(id string) string { return strings.TrimLeft(id, "C0123456789") }
	right := 0
	for i := 0; i < len(links.Rows); i += args.Every {
		cell := func(column string) string { return links.Rows[i][links.Column(column)].String() }
		if slices.ContainsFunc(strings.Split(cell("gold"), "|"), func(id string) bool { return original(id) == original(cell("concept")) }) {
			right++
		}
	}
	b.quality.Add(tabular.Text(work), tabular.Text(fmt.Sprintf("accuracy; termhood takes %.0f MB", megabytes)), rounded(float64(right)/sample, 3), rounded(peerAccuracy, 3))
	return nil
}
