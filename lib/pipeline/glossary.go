package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/dataset"
	"github.com/termhood/termhood/lib/internal/glossary"
	"github.com/termhood/termhood/lib/internal/rank"
	"github.com/termhood/termhood/lib/ontology"
	"github.com/termhood/termhood/lib/tabular"
)

// GlossaryOptions say which entries a glossary has.
type GlossaryOptions struct {
	// Top is the number of terms to take from the ranking.
	Top int `key:"top" default:"200" min:"1" max:"100000"`
	// Judged names earlier sheets, whose marks, notes and added columns are kept.
	Judged []string `key:"judged" source:"true"`
	// Files says how to read those, and a sheet that [Glossary.Save] replaces.
	Files FileOptions
}

// A Glossary has an entry for each of the best terms of a ranking.
type Glossary struct {
	ranking  *Ranking
	ontology *Ontology
	opts     GlossaryOptions
	verdicts []rank.Verdict
	entries  *glossary.Glossary
}

// MakeGlossary gives each of the best terms its dictionary form, variants, acronym, example
// sentences and broader and narrower terms; and, unless the ontology is nil, its concept or a
// suggested parent. Extract the candidates with Variants and Wide, and rank them by "contrast".
func MakeGlossary(ctx context.Context, ranking *Ranking, ontology *Ontology, opts GlossaryOptions) (*Glossary, error) {
	opts, err := option.Resolve(opts)
	if err = cmp.Or(err, needs(ranking)); err != nil {
		return nil, err
	}
	g := &Glossary{ranking: ranking, ontology: ontology, opts: opts, verdicts: slices.Clone(ranking.model.Verdicts)}
	for _, path := range opts.Judged {
		verdicts, isSheet, err := glossary.ReadVerdicts(ctx, path, opts.Files)
		if err == nil && !isSheet {
			err = fault.Inputf("%s is no glossary: it needs the columns term and status, with kept or rejected in some rows", path)
		}
		if err != nil {
			return nil, err
		}
		g.verdicts = append(g.verdicts, verdicts...)
	}
	g.fill()
	return g, ctx.Err()
}

func (g *Glossary) fill() {
	g.entries = glossary.New(g.ranking.candidates.set, g.ranking.ranking, g.opts.Top, g.verdicts)
	if o := g.ontology; o != nil {
		var concepts []ontology.Concept
		for _, i := range o.predictable() {
			concepts = append(concepts, o.graph.Concept(i))
		}
		g.entries.LookUp(concepts)
	}
}

// readVerdicts is [glossary.ReadVerdicts] for any source. Only a file can be a glossary's sheet.
func readVerdicts(ctx context.Context, source string, opts FileOptions) (verdicts []rank.Verdict, isSheet bool, err error) {
	if info, err := os.Stat(source); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || dataset.Builtin(source) {
		return nil, false, nil
	}
	return glossary.ReadVerdicts(withoutWarnings(ctx), source, opts)
}

// Table has a row for each entry. Its columns status and note are for a terminologist to fill in.
func (g *Glossary) Table() *tabular.Table { return g.entries.Sheet() }

// MIMEBundle shows the first entries in a notebook.
func (g *Glossary) MIMEBundle() (map[string][]byte, error) {
	t := g.Table().Select("term", "frequency", "acronym", "broader", "sentence_1").Head(shownTerms)
	return titled(fmt.Sprintf("The first of %d entries", len(g.entries.Entries)), t).MIMEBundle()
}

// Write writes the glossary as a sheet ("xlsx", "csv", "tsv" or "json") or, without the terms
// that are rejected, as "tbx" (TBX-Basic), "skos" (in Turtle) or "html" (one page with a concordance).
func (g *Glossary) Write(w io.Writer, format string) error {
	sheet := g.Table()
	write, known := map[string]func(io.Writer) error{
		"xlsx": sheet.WriteXLSX, "csv": sheet.WriteCSV, "tsv": sheet.WriteTSV, "json": sheet.WriteJSON,
		"tbx": g.entries.WriteTBX, "skos": g.entries.WriteSKOS, "ttl": g.entries.WriteSKOS, "html": g.entries.WriteHTML, "htm": g.entries.WriteHTML,
	}[strings.ToLower(format)]
	if !known {
		return fault.Inputf("a glossary is written as xlsx, csv, tsv, json, tbx, skos (.ttl) or html, not as %q", format)
	}
	return write(w)
}

// Save writes the glossary in the format that the path's ending names. If the
// file is an earlier sheet, its marks, notes and added columns are kept.
func (g *Glossary) Save(ctx context.Context, path string) error {
	return g.SaveAs(ctx, path, strings.TrimPrefix(filepath.Ext(path), "."))
}

// SaveAs is [Glossary.Save] in a format of [Glossary.Write], whatever the path's ending.
func (g *Glossary) SaveAs(ctx context.Context, path, format string) error {
	isSheet := slices.Contains([]string{"xlsx", "csv", "tsv", "json"}, strings.ToLower(format))
	earlier, _, err := readVerdicts(ctx, path, g.opts.Files)
	if err != nil && isSheet {
		return fmt.Errorf("%w; it may hold your marks, so it is left as it is", err)
	}
	saved := *g
	if len(earlier) > 0 {
		if !isSheet {
			return fault.Inputf("%s holds marks that %s cannot keep; name another file", path, format)
		}
		saved.verdicts = slices.Concat(g.verdicts, earlier)
		saved.fill()
	}
	return save(ctx, g.ranking.candidates.id, path, func(w io.Writer) error { return saved.Write(w, format) })
}

// Concordance lists each occurrence of a term between the words that stand
// around it, under the columns document, left, term and right.
func (c *Candidates) Concordance(term string) (*tabular.Table, error) {
	candidate, err := c.find(term)
	if err != nil {
		return nil, err
	}
	var lines []glossary.Line
	for _, o := range c.set.Occurrences {
		if int(o.Candidate) == candidate {
			lines = append(lines, glossary.LineOf(c.set, o))
		}
	}
	return tabular.FromRecords(lines...), nil
}
