package results

import (
	"cmp"
	"strconv"

	"github.com/termhood/termhood/lib/tabular"
)

// A Format says how the numbers of one column are shown.
type Format struct {
	Digits  int
	Percent bool
	Best    string // "max" or "min" if that value is bold
	Group   string // the header above the column's own
}

// Format returns the format of a column: that of the whole table, changed by each entry of "show" that fits its key.
func (g *Grid) Format(column string) Format {
	f := Format{Digits: *g.Layout.Digits, Best: g.Layout.Best}
	var digits *int
	for _, e := range g.Layout.Show {
		if wildcard(e.Key.Value, column) {
			f.Best, f.Group = cmp.Or(e.Value.Best, f.Best), cmp.Or(e.Value.Group, f.Group)
			f.Percent, digits = f.Percent || e.Value.Percent, cmp.Or(e.Value.Digits, digits)
		}
	}
	if digits != nil {
		f.Digits = *digits
	} else if f.Percent {
		f.Digits = 1
	}
	return f
}

// Number writes a number in the format.
func (f Format) Number(x float64) string {
	if f.Percent {
		return strconv.FormatFloat(100*x, 'f', f.Digits, 64) + "%"
	}
	return strconv.FormatFloat(x, 'f', f.Digits, 64)
}

// Value writes a cell's value in the format. A count has no decimals, and an empty cell is a dash.
func (f Format) Value(value tabular.Cell) string {
	x, isNumber := value.Float()
	switch _, whole := value.Int(); {
	case value.IsEmpty():
		return "–"
	case whole && !f.Percent || !isNumber:
		return value.String()
	}
	return f.Number(x)
}

// Significant reports whether a cell has a p-value that is below the table's level.
func (g *Grid) Significant(c *Cell) bool { return c.P < g.Layout.Level }
