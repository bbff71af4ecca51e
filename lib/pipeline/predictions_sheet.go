package pipeline

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/tabular"
)

// Sheet is [Predictions.Table] with the other columns of the tables that the mentions were
// read from, and with their rows in their order. A header that is also one of ours gets "_input" after it.
func (p *Predictions) Sheet() *tabular.Table {
	ours := p.Table()
	if len(p.sheets) == 0 {
		return ours
	}
	t := tabular.New(slices.Clone(ours.Columns)...)
	rowsOf, due := map[mentionKey][][]tabular.Cell{}, map[mentionKey]int{}
	for _, row := range ours.Rows {
		key := mentionKey{row[0].String(), row[1].String()}
		rowsOf[key] = append(rowsOf[key], row)
	}
	for _, sheet := range p.sheets {
		for _, row := range sheet.Rows {
			due[mentionKey{row.Document, row.ID}]++
		}
	}

	for _, sheet := range p.sheets {
		places := placeColumns(t, len(ours.Columns), sheet)
		for _, row := range sheet.Rows {
			// Rows that share a mention take one of its concepts each, and the last takes the rest.
			key := mentionKey{row.Document, row.ID}
			taken := rowsOf[key]
			if due[key]--; due[key] > 0 {
				taken = taken[:min(1, len(taken))]
			}
			if rowsOf[key] = rowsOf[key][len(taken):]; len(taken) == 0 {
				taken = [][]tabular.Cell{{tabular.Text(row.Document), tabular.Text(row.ID), tabular.Text(row.Mention)}}
			}
			for _, cells := range taken {
				t.Add(cells...)
				for i, text := range row.Cells {
					t.Rows[len(t.Rows)-1][places[i]] = keptCell(text)
				}
			}
		}
	}

	// What is left are the mentions of inputs that are no tables.
	for _, row := range ours.Rows {
		if len(rowsOf[mentionKey{row[0].String(), row[1].String()}]) > 0 {
			t.Add(row...)
		}
	}
	return t
}

// placeColumns returns where each of a sheet's columns stands in t, whose first columns are ours. It adds those that t lacks.
func placeColumns(t *tabular.Table, ours int, sheet *corpus.Sheet) []int {
	var places []int
	for i, header := range sheet.Header {
		header = cmp.Or(header, "column_"+strconv.Itoa(i+1))
		for at := t.Column(header); 0 <= at && at < ours || slices.Contains(places, at); at = t.Column(header) {
			header += "_input"
		}
		if t.Column(header) < 0 {
			t.Columns = append(t.Columns, header)
		}
		places = append(places, t.Column(header))
	}
	return places
}

// keptCell returns a number for a text that is exactly how that number is written, and else the text.
func keptCell(text string) tabular.Cell {
	const mostDigits = 11 // A spreadsheet shows a longer number with an exponent.
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text && len(text) <= mostDigits {
		return tabular.Int(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && x*0 == 0 && tabular.Number(x).String() == text && len(text) <= mostDigits {
		return tabular.Number(x)
	}
	return tabular.Text(text)
}
