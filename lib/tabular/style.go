package tabular

import (
	"maps"

	"github.com/termhood/termhood/internal/fault"
)

// This file holds the verbs that say how people see a table. The formats for programs ignore them.

// A style says how one column is shown.
type style struct {
	digits  *int
	percent bool
	best    int    // 1 if the greatest value is bold, -1 if the least is
	group   string // the header above its own
	label   string // its own header, if that is not its name
	// deviation, aside and pValue name the columns that are shown within this one.
	deviation, aside, pValue string
	level                    float64
}

// styled returns the table with a change to the style of some columns or, if none is named, of all.
func (t *Table) styled(columns []string, change func(*style)) *Table {
	if _, err := t.places(columns...); err != nil {
		return failed(err)
	}
	if len(columns) == 0 {
		columns = t.Columns
	}
	changed := t.with(t.Rows)
	changed.styles = map[string]style{}
	maps.Copy(changed.styles, t.styles)
	for _, name := range columns {
		s := changed.styles[name]
		change(&s)
		changed.styles[name] = s
	}
	return changed
}

// Digits shows the numbers of some columns, or of all, with this many decimals.
func (t *Table) Digits(decimals int, columns ...string) *Table {
	if t.err == nil && (decimals < 0 || decimals > 17) {
		return failed(fault.Inputf("a number is shown with 0 to 17 decimals, not %d", decimals))
	}
	return t.styled(columns, func(s *style) { s.digits = &decimals })
}

// Percent shows the numbers of some columns, or of all, as percentages with this many decimals.
func (t *Table) Percent(decimals int, columns ...string) *Table {
	return t.Digits(decimals, columns...).styled(columns, func(s *style) { s.percent = true })
}

// BoldMax sets the greatest value of some columns, or of each, in bold. Values that look equal are all bold.
func (t *Table) BoldMax(columns ...string) *Table {
	return t.styled(columns, func(s *style) { s.best = 1 })
}

// BoldMin is [Table.BoldMax] for the least value.
func (t *Table) BoldMin(columns ...string) *Table {
	return t.styled(columns, func(s *style) { s.best = -1 })
}

// Header sets a second header above some columns that stand side by side.
func (t *Table) Header(header string, columns ...string) *Table {
	return t.styled(columns, func(s *style) { s.group = header })
}

// Label shows a column under another header than its name. Two columns may have the same label.
func (t *Table) Label(column, label string) *Table {
	return t.styled([]string{column}, func(s *style) { s.label = label })
}

// Beside shows the text of the column aside, such as an interval, after a column's value and in the same cell.
func (t *Table) Beside(column, aside string) *Table {
	if _, err := t.places(aside); err != nil {
		return failed(err)
	}
	return t.styled([]string{column}, func(s *style) { s.aside = aside })
}

// PlusMinus shows a column's value and its deviation in one cell, as "0.84 ± 0.02".
func (t *Table) PlusMinus(column, deviation string) *Table {
	if _, err := t.Floats(deviation); err != nil {
		return failed(err)
	}
	return t.styled([]string{column}, func(s *style) { s.deviation = deviation })
}

// MarkSignificant puts an asterisk on a column's value where the column pValue is below a
// level, such as 0.05. A footnote says so, and the column pValue itself is not shown.
func (t *Table) MarkSignificant(column, pValue string, level float64) *Table {
	if _, err := t.Floats(pValue); err != nil {
		return failed(err)
	}
	if isLevel := 0 < level && level < 1; !isLevel {
		return failed(fault.Inputf("a level of significance lies between 0 and 1, as 0.05 does; %v does not", level))
	}
	return t.styled([]string{column}, func(s *style) { s.pValue, s.level = pValue, level })
}
