package pipeline

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/tabular"
)

// This file lists and writes inputs for methods outside termhood.

// List has a row for each candidate, with the columns of [Candidates.Table] and then gold.
// That is 1 or 0 in the training part and empty elsewhere, so a method can learn from it.
func (s *Split) List() *tabular.Table {
	type labelled struct {
		records.Candidate
		Gold *bool
	}
	rows := make([]labelled, s.candidates.Len())
	for i := range rows {
		rows[i] = labelled{s.candidates.record(i), s.split.TrainingLabel(i)}
	}
	return tabular.FromRecords(rows...)
}

// List has a row for each document, under the columns document and text, with none of
// its annotations. [LoadCorpus] reads such a table.
func (c *Corpus) List(ctx context.Context) (*tabular.Table, error) {
	type row struct{ Document, Text string }
	var rows []row
	for d, err := range c.documents(ctx) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{d.ID, d.Text})
	}
	return tabular.FromRecords(rows...), nil
}

// The signs that OBO 1.4 escapes in a plain value, and between quotes.
var (
	oboValue  = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "!", `\!`, "{", `\{`)
	oboQuoted = strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `\"`)
)

// WriteOBO writes the concepts that may be predicted, which are those under the root if
// there is one, with their ids, labels, definitions, synonyms and is_a links.
func (o *Ontology) WriteOBO(w io.Writer) error {
	under := map[int]bool{}
	for _, c := range o.predictable() {
		under[c] = true
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "format-version: 1.4")
	for i := range o.graph.Len() {
		if !under[i] {
			continue
		}
		c := o.graph.Concept(i)
		fmt.Fprintf(out, "\n[Term]\nid: %s\nname: %s\n", oboValue.Replace(c.ID), oboValue.Replace(c.Label))
		for _, id := range c.AltIDs {
			fmt.Fprintf(out, "alt_id: %s\n", oboValue.Replace(id))
		}
		if c.Definition != "" {
			fmt.Fprintf(out, "def: \"%s\" []\n", oboQuoted.Replace(c.Definition))
		}
		for _, synonym := range c.Synonyms {
			fmt.Fprintf(out, "synonym: \"%s\" %s []\n", oboQuoted.Replace(synonym.Text), strings.ToUpper(synonym.Scope.String()))
		}
		for _, parent := range o.graph.Parents(i) {
			if under[parent] {
				fmt.Fprintf(out, "is_a: %s\n", oboValue.Replace(o.graph.Concept(parent).ID))
			}
		}
	}
	return out.Flush()
}

// Blind returns the mentions without the gold concepts of the documents that are among
// the scored ones, whether by their id or by their text. With no scored mentions, it hides all.
func (m *Mentions) Blind(scored *Mentions) *Mentions {
	scored = cmp.Or(scored, m)
	texts := map[string]bool{}
	for _, text := range scored.texts {
		texts[text] = text != ""
	}
	documents := slices.Clone(m.documents)
	for i, d := range documents {
		if text, sameID := scored.texts[d.ID]; !texts[d.Text] && (!sameID || text != d.Text) {
			continue
		}
		documents[i].Mentions = slices.Clone(d.Mentions)
		for k := range d.Mentions {
			documents[i].Mentions[k].Concepts = nil
		}
	}
	return newMentions(store.NewRecipe("blind", m.id.String(), scored.id.String()), documents)
}

// Check refuses predictions that were made for other mentions than these. It
// warns of the mentions that have no row, and of the rows that have no mention.
func (p *Predictions) Check(ctx context.Context, mentions *Mentions) error {
	predicted := map[mentionKey]bool{}
	for _, m := range p.list {
		predicted[keyOfMention(m.mention)] = true
	}
	var missing []string
	for _, m := range mentions.list {
		if !predicted[keyOfMention(m)] {
			missing = append(missing, m.ID+" of "+m.Document)
		}
	}
	if len(p.list) == 0 || mentions.Len() == 0 {
		return fault.Inputf("there are %d predictions for %d mentions", len(p.list), mentions.Len())
	}
	if missing != nil {
		progress.Warn(ctx, "mentions that have no row get no concept: "+fault.Examples(missing))
	}
	return checkPairing(ctx, p, mentions)
}

// Write writes the vectors in word2vec's text format.
func (v *Vectors) Write(ctx context.Context, w io.Writer) error {
	vectors, err := v.load(ctx)
	if err != nil {
		return err
	}
	return vectors.WriteText(ctx, w)
}
