package ontologies

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/ontology"
)

// synonymHeader matches the headers of further columns of synonyms, such as "synonym 2" and "Broad synonyms".
var synonymHeader = regexp.MustCompile(`(?i)^(?:has)?[ _-]*(exact|narrow|broad|related)?[ _-]*synonyme?s?[ _.-]*\d*$`)

// readSynonyms returns the synonyms of each row of a table. They are exact
// unless the header of their column names another scope.
func (d *Draft) readSynonyms(table *textfile.Table, rows []textfile.Row) [][]ontology.Name {
	names := make([][]ontology.Name, len(rows))
	for place, header := range table.Header() {
		match := synonymHeader.FindStringSubmatch(header)
		if place != table.Place(synonymsColumn) && (match == nil || d.Options.SynonymsColumn != "") {
			continue
		}
		var scope ontology.Scope
		if match != nil {
			_ = scope.UnmarshalText([]byte(match[1])) // A header that names no scope leaves it exact.
		}
		for i, texts := range d.splitColumn(rows, place) {
			for _, text := range texts {
				names[i] = append(names[i], ontology.Name{Text: text, Scope: scope})
			}
		}
	}
	return names
}

// splitColumn cuts each cell of a column into names.
//
// A bar or a line end always separates names. A semicolon does too, unless the
// column shows that its names hold semicolons by having one between two bars.
// A comma or a slash may be either, so the cell stays whole, with a warning.
func (d *Draft) splitColumn(rows []textfile.Row, place int) [][]string {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = splitCell(row.At(place))
	}
	inNames := func(mark string) bool {
		return slices.ContainsFunc(cells, func(names []string) bool {
			return len(names) > 1 && slices.ContainsFunc(names, func(name string) bool { return len(splitOutsideBrackets(name, mark)) > 1 })
		})
	}
	if !inNames(";") {
		for i, names := range cells {
			if len(names) == 1 {
				cells[i] = splitOutsideBrackets(names[0], ";")
			}
		}
	}
	for _, mark := range []struct{ text, name string }{{",", "commas"}, {" / ", "slashes"}, {" • ", "bullets"}} {
		i := slices.IndexFunc(cells, func(names []string) bool {
			return len(names) == 1 && len(splitOutsideBrackets(names[0], mark.text)) > 1
		})
		if i >= 0 && !inNames(mark.text) {
			d.warn(rows[i].Line, "synonyms are not cut at %s, so %.60q is one; if it is several, separate them with \"|\"", mark.name, cells[i][0])
		}
	}
	return cells
}

var (
	// printedList matches a list as Python, JSON or R prints it: ['a', 'b'] or c("a", "b").
	printedList = regexp.MustCompile(`^(?:[\[{(]|c\()\s*(?:(?:'[^']*'|"[^"]*")[\s,]*)+[\]})]$`)
	listItem    = regexp.MustCompile(`'[^']*'|"[^"]*"`)
)

// splitCell cuts a cell where it surely lists several names. A cell that says "nothing" has none.
func splitCell(cell string) []string {
	if cell = strings.TrimSpace(cell); textfile.IsNull(cell) {
		return nil
	}
	if names := []string(nil); strings.HasPrefix(cell, "[") && json.Unmarshal([]byte(cell), &names) == nil {
		return names
	}
	if !printedList.MatchString(cell) {
		return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("|\n\r\t\v", r) })
	}
	names := listItem.FindAllString(cell, -1)
	for i, name := range names {
		names[i] = name[1 : len(name)-1]
	}
	return names
}

// splitOutsideBrackets cuts text at a mark, except in brackets, as in
// "t(9;22)", and at a comma between digits, as in "2,4-D".
func splitOutsideBrackets(text, mark string) []string {
	var parts []string
	depth, start := 0, 0
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i := range len(text) {
		switch {
		case text[i] == '(' || text[i] == '[':
			depth++
		case text[i] == ')' || text[i] == ']':
			depth--
		case depth > 0 || i < start || text[i] == ',' && isDigit(i-1) && isDigit(i+1):
		case strings.HasPrefix(text[i:], mark):
			parts, start = append(parts, text[start:i]), i+len(mark)
		}
	}
	return append(parts, text[start:])
}
