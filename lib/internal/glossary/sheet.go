package glossary

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/tabular"
)

// This file writes the sheet in which a terminologist judges the entries, and reads it back.

// Sheet has a row for each entry, and ends in the columns that the terminologist added to earlier sheets.
func (g *Glossary) Sheet() *tabular.Table {
	rows := make([]records.GlossaryEntry, len(g.Entries))
	for i, e := range g.Entries {
		rows[i] = e.record()
	}
	t := tabular.FromRecords(rows...)
	for i, e := range g.Entries {
		for _, own := range e.Verdict.Others {
			if t.Column(own.Header) < 0 {
				t.Columns = append(t.Columns, own.Header)
			}
			t.Rows[i] = append(t.Rows[i], make([]tabular.Cell, len(t.Columns)-len(t.Rows[i]))...)
			t.Rows[i][t.Column(own.Header)] = tabular.Text(own.Text)
		}
	}
	return t.Select(slices.DeleteFunc(slices.Clone(t.Columns), func(column string) bool {
		return !g.HasOntology && slices.Contains([]string{"concept", "concept_label", "suggested_parent", "suggested_parent_label"}, column)
	})...)
}

func (e *Entry) record() records.GlossaryEntry {
	r := records.GlossaryEntry{
		Term: e.Term, Status: string(e.Verdict.Status), Note: e.Verdict.Note, Frequency: e.Frequency, Documents: e.Documents,
		Variants: e.variantList(), Acronym: e.Acronym, LongForm: e.LongForm, Narrower: termList(e.Narrower), Related: termList(e.Related),
	}
	if e.Rank > 0 {
		r.Rank, r.Score = &e.Rank, &e.Score
	}
	if e.Broader != nil {
		r.Broader = e.Broader.Term
	}
	if e.Concept != nil {
		r.Concept, r.ConceptLabel = e.Concept.ID, e.Concept.Label
	}
	if e.Parent != nil {
		r.SuggestedParent, r.SuggestedParentLabel = e.Parent.ID, e.Parent.Label
	}
	var s [MostSentences]Sentence
	copy(s[:], e.Sentences)
	r.Sentence1, r.Source1, r.Sentence2, r.Source2, r.Sentence3, r.Source3 = s[0].Text, s[0].Source, s[1].Text, s[1].Source, s[2].Text, s[2].Source
	return r
}

func (e *Entry) variantList() string {
	var list []string
	for _, v := range e.Variants {
		list = append(list, fmt.Sprintf("%s (%d)", v.Form, v.Count))
	}
	return strings.Join(list, "; ")
}

func termList(entries []*Entry) string {
	var list []string
	for _, e := range entries {
		list = append(list, e.Term)
	}
	return strings.Join(list, "; ")
}

// The columns that hold a verdict, and the words by which people keep and reject a term.
var (
	verdictColumns = []textfile.Column{
		{Name: "term", Required: true},
		{Name: "status", Others: []string{"decision", "verdict", "mark", "keep"}, Required: true},
		{Name: "note", Others: []string{"notes"}, Verbatim: true},
	}
	keeping   = words.SetOf("kept keep accepted accept yes y 1 true ok oui gardé garder")
	rejecting = words.SetOf("rejected reject no n 0 false non rejeté rejeter")
)

// ReadVerdicts reads the rows of a sheet in which somebody has written. It reports whether the file is such a
// sheet: one that [Glossary.Sheet] made, or any table whose terms have a status that keeps or rejects them.
func ReadVerdicts(ctx context.Context, path string, opts textfile.Options) (verdicts []rank.Verdict, isSheet bool, err error) {
	text, err := textfile.OpenOne(ctx, path, opts)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = text.Close() }() // It was only read.
	if !text.IsJSON() && !text.NamesAll(verdictColumns[:2]...) {
		return nil, false, nil
	}
	table, err := text.Table(ctx, verdictColumns...)
	if text.IsJSON() && err != nil {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}

	ours := slices.Contains(table.Header(), "narrower")
	var unclear error // It matters only if this is such a sheet, which a later row may show.
	computed, judged := tabular.FromRecords[records.GlossaryEntry]().Columns, false
	for row, err := range table.Rows() {
		if err != nil {
			return nil, ours || judged, err
		}
		v := rank.Verdict{Term: row.Cells[0], Note: strings.TrimSpace(row.Cells[2])}
		switch mark := strings.ToLower(row.Cells[1]); {
		case keeping[mark]:
			v.Status, judged = rank.Kept, true
		case rejecting[mark]:
			v.Status, judged = rank.Rejected, true
		case mark != "":
			unclear = cmp.Or(unclear, fault.At(text.Name, row.Line, "the status of %q is %q; write kept or rejected, or leave it empty", v.Term, row.Cells[1]))
		}
		for place, header := range table.Header() {
			if wanted := place == table.Place(0) || place == table.Place(1) || place == table.Place(2); !wanted && row.At(place) != "" && !slices.Contains(computed, header) {
				v.Others = append(v.Others, rank.Remark{Header: header, Text: row.At(place)})
			}
		}
		if v.Term != "" && (v.Status != "" || v.Note != "" || v.Others != nil) {
			verdicts = append(verdicts, v)
		}
	}
	if !ours && !judged {
		return nil, false, nil
	}
	return verdicts, true, unclear
}
