package ontology

import (
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
)

// The columns of a table, in the order of tableColumns.
const (
	idColumn = iota
	labelColumn
	parentsColumn
	synonymsColumn
	altIDsColumn
	obsoleteColumn
)

// tableColumns knows the headers of MEDIC and of BioPortal's CSV as well as ours.
func tableColumns(o Options) []textfile.Column {
	return []textfile.Column{
		{Name: "id", Chosen: o.IDColumn, Required: true, Others: []string{"concept_id", "DiseaseID", "class_id", "term_id", "identifier", "curie", "code", "concept"}},
		{Name: "label", Chosen: o.LabelColumn, Required: true, Others: []string{"name", "DiseaseName", "preferred_label", "pref_label", "preferred_name", "labels", "term"}},
		{Name: "parents", Chosen: o.ParentsColumn, Others: []string{"parent", "parent_ids", "parent_id", "is_a", "broader", "subclass_of"}},
		{Name: "synonyms", Chosen: o.SynonymsColumn, Others: []string{"synonym", "alt_labels", "alt_label", "aliases"}},
		{Name: "alt_ids", Others: []string{"alt_id", "AltDiseaseIDs"}},
		{Name: "obsolete", Others: []string{"is_obsolete", "deprecated"}},
	}
}

// readTable reads a row a concept; rows that share an id add to one concept.
func readTable(ctx context.Context, t *textfile.Text, opts Options) (*draft, error) {
	table, err := t.Table(ctx, tableColumns(opts)...)
	if err != nil {
		return nil, err
	}
	d := &draft{file: t.Name, byLabel: true}
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		cells := row.Cells
		e := entry{line: row.Line, Concept: Concept{
			ID: cells[idColumn], Label: cells[labelColumn], Synonyms: []Name{{Text: cells[synonymsColumn]}}, AltIDs: textfile.SplitIDs(cells[altIDsColumn]),
		}}
		e.Obsolete = slices.Contains([]string{"true", "yes", "1"}, strings.ToLower(cells[obsoleteColumn]))
		if e.Label == "" && e.ID != "" && !e.Obsolete {
			d.warn(row.Line, "%s has no label", e.ID)
		}
		e.links = []link{{cells[parentsColumn], row.Line}}
		d.entries = append(d.entries, e)
	}
	d.splitParents()
	d.splitSynonyms()
	if len(d.entries) > 1 && !slices.ContainsFunc(d.entries, func(e entry) bool { return e.links != nil }) {
		d.warn(table.Line, "no concept has a parent; if a column other than \"parents\" holds them, name it with --parents-column")
	}
	if unused := table.Unused(); unused != nil && !slices.ContainsFunc(d.entries, func(e entry) bool { return len(e.Synonyms) > 0 }) {
		d.warn(table.Line, "no concept has a synonym; if one of the columns %.30q holds them, name it with --synonyms-column", unused)
	}
	return d, nil
}

// splitParents cuts each entry's one cell of parents, but not inside a label: "cancer, lung" may be one.
func (d *draft) splitParents() {
	labels := map[string]bool{}
	for _, e := range d.entries {
		labels[e.Label] = true
	}
	for i := range d.entries {
		e := &d.entries[i]
		cell := e.links[0].to
		e.links = nil
		for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' || r == ';' && !labels[cell] }) {
			parents := []string{strings.TrimSpace(part)}
			if !labels[parents[0]] || parents[0] == "" {
				parents = textfile.SplitIDs(part)
			}
			for _, parent := range parents {
				if parent != e.ID && !strings.HasSuffix(parent, "owl#Thing") { // two ways to mark a root
					e.links = append(e.links, link{parent, e.line})
				}
			}
		}
	}
}

// splitSynonyms cuts each entry's one cell of synonyms at "|" or, in a file
// that never uses it, at the semicolons outside brackets: "t(9;22)" is one name.
func (d *draft) splitSynonyms() {
	piped := slices.ContainsFunc(d.entries, func(e entry) bool { return strings.Contains(e.Synonyms[0].Text, "|") })
	commas := 0
	for i := range d.entries {
		e, depth := &d.entries[i], 0
		if strings.Contains(e.Synonyms[0].Text, ",") && commas == 0 {
			commas = e.line
		}
		texts := strings.FieldsFunc(e.Synonyms[0].Text, func(r rune) bool {
			switch r {
			case '(', '[':
				depth++
			case ')', ']':
				depth--
			}
			return r == '|' || r == ';' && !piped && depth <= 0
		})
		e.Synonyms = nil
		for _, text := range texts {
			e.Synonyms = append(e.Synonyms, Name{Text: text})
		}
	}
	if commas > 0 && !slices.ContainsFunc(d.entries, func(e entry) bool { return len(e.Synonyms) > 1 }) {
		d.warn(commas, "synonyms are not cut at commas; if this cell holds several, separate them with \"|\"")
	}
}
