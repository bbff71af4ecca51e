package ontologies

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/ontology"
)

// The columns of a table, in the order of tableColumns.
const (
	idColumn = iota
	labelColumn
	parentsColumn
	synonymsColumn
	altIDsColumn
	obsoleteColumn
	statusColumn
	replacedByColumn
	definitionColumn
)

// tableColumns knows the headers of MEDIC and of BioPortal's CSV as well as ours.
func tableColumns(o textfile.Options) []textfile.Column {
	return []textfile.Column{
		{Name: "id", Chosen: o.IDColumn, Required: true, Others: []string{"concept_id", "DiseaseID", "class_id", "term_id", "identifier", "curie", "code", "concept"}},
		{Name: "label", Chosen: o.LabelColumn, Required: true, Others: []string{"name", "DiseaseName", "preferred_label", "pref_label", "preferred_name", "labels", "term"}},
		{Name: "parents", Chosen: o.ParentsColumn, IsList: true, Others: []string{"parent", "parent_ids", "parent_id", "is_a", "broader", "subclass_of"}},
		{Name: "synonyms", Chosen: o.SynonymsColumn, IsList: true, Others: []string{"synonym", "synonymes", "alt_labels", "alt_label", "aliases"}}, //nolint:misspell // One is French.
		{Name: "alt_ids", Others: []string{"alt_id", "AltDiseaseIDs"}},
		{Name: "obsolete", Others: []string{"is_obsolete", "obsolète", "deprecated", "is_deprecated", "retired"}},
		{Name: "status"},
		{Name: "replaced_by", Others: []string{"term_replaced_by", "replacement"}},
		{Name: "definition", Others: []string{"definitions", "def", "définition"}},
	}
}

// readTable reads a concept a row. Rows that share an id add to one concept.
func (d *Draft) readTable(ctx context.Context, t *textfile.Text) error {
	table, err := t.Table(ctx, tableColumns(d.Options)...)
	if err != nil {
		return err
	}
	// How a cell is cut depends on the other rows, so all are read first.
	var rows []textfile.Row
	labels := map[string]bool{}
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		rows, labels[row.Cells[labelColumn]] = append(rows, row), true
	}
	synonyms := d.readSynonyms(table, rows)

	linked := false
	for i, row := range rows {
		cells := row.Cells
		c := ontology.Concept{
			ID: cells[idColumn], Label: cells[labelColumn], Synonyms: synonyms[i], Parents: splitParents(cells[parentsColumn], cells[idColumn], labels),
			AltIDs: textfile.SplitIDs(cells[altIDsColumn]), Obsolete: d.isObsolete(row), ReplacedBy: textfile.SplitIDs(cells[replacedByColumn]),
		}
		if !textfile.IsNull(cells[definitionColumn]) {
			c.Definition = cells[definitionColumn]
		}
		if c.Label == "" && c.ID != "" && !c.Obsolete {
			d.warn(row.Line, "%s has no label", c.ID)
		}
		linked, d.byLabel = linked || c.Parents != nil, append(d.byLabel, len(d.concepts))
		d.add(c, d.at(row.Line), nil)
	}

	if len(rows) > 1 && !linked {
		d.warn(table.Line, "no concept has a parent; if a column other than \"parents\" holds them, name it with ReadOptions.ParentsColumn")
	}
	if unused := table.Unused(); unused != nil && !slices.ContainsFunc(synonyms, func(names []ontology.Name) bool { return names != nil }) {
		d.warn(table.Line, "no concept has a synonym; if one of the columns %.30q holds them, name it with ReadOptions.SynonymsColumn", unused)
	}
	return nil
}

// These are the words with which people, and spreadsheets in several
// languages, say that a concept is obsolete or is not.
var (
	obsoleteWords = strings.Fields("obsolete obsolète deprecated retired inactive withdrawn superseded")
	yesWords      = strings.Fields("true t yes y 1 1.0 x ✓ ✔ vrai oui wahr ja verdadero sí si vero sì waar verdadeiro sim")
	noWords       = strings.Fields("false f no n 0 0.0 active current faux non falsch nein falso onwaar nee não")
)

// isObsolete reads a row's obsolete and status cells, and warns of a word that it does not know.
func (d *Draft) isObsolete(row textfile.Row) bool {
	cell := strings.ToLower(row.Cells[obsoleteColumn])
	switch {
	case slices.Contains(yesWords, cell), slices.Contains(obsoleteWords, cmp.Or(cell, strings.ToLower(row.Cells[statusColumn]))):
		return true
	case !slices.Contains(noWords, cell) && !textfile.IsNull(row.Cells[obsoleteColumn]):
		d.warn(row.Line, "%.40q does not say whether %s is obsolete, so it is kept; write true or false", row.Cells[obsoleteColumn], row.Cells[idColumn])
	}
	return false
}

// splitParents cuts a cell of parents, but not inside a label: "cancer, lung" may be one.
func splitParents(cell, id string, labels map[string]bool) []string {
	if whole := textfile.Clean(cell); whole != "" && whole != id && labels[whole] {
		return []string{whole}
	}
	var parents []string
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' || r == ';' || r == '\n' }) {
		if part = textfile.Clean(part); part != "" && labels[part] {
			parents = append(parents, part)
		} else {
			parents = append(parents, textfile.SplitIDs(part)...)
		}
	}
	// Tables mark a root as its own parent, or as a child of owl:Thing.
	parents = slices.DeleteFunc(parents, func(p string) bool { return p == id || p == "owl:Thing" || strings.HasSuffix(p, "owl#Thing") })
	if len(parents) == 0 {
		return nil
	}
	return parents
}
