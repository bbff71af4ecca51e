package spec

import "cmp"

// This file holds the parts of a spec that say what to show: its tables, figures and claims.

// Cells puts a step's records into the cells of a table or figure.
type Cells struct {
	Selection
	// Except leaves out what has these values, by axis or column.
	Except Named[[]Text] `key:"except"`
	// Value names the columns to show.
	Value []Text `key:"value"`
	// Row is the row's key, with $axis, $column and $value filled in.
	Row Template `key:"row"`
	// Column is the column's key, written as the row's is.
	Column Template `key:"column"`
	// Label is the text to show for the row, written as its key is.
	Label Template `key:"label"`
	// Over names the axes or columns to take the mean over.
	Over []Text `key:"over"`
	// Low names the column that holds an interval's lower end.
	Low Text `key:"low"`
	// High names the column that holds an interval's upper end.
	High Text `key:"high"`
	// P names the column that holds a p-value. A cell is starred if that is below the table's level.
	P Text `key:"p"`
	// X names the column that holds a point's x, in a figure whose columns' keys do not.
	X Text `key:"x"`
	// Mark names a column that is not 0 where a point is to be marked.
	Mark Text `key:"mark"`
	// Top takes only the first records of each task.
	Top int `key:"top" min:"1"`
	// Note is a note on these cells.
	Note string `key:"note"`
}

// A Table is a grid of results, with what a paper printed in their place.
type Table struct {
	// Title is the caption.
	Title string `key:"title"`
	// Note is a remark on the whole.
	Note string `key:"note"`
	// Cells says where the values come from.
	Cells []Cells `key:"cells"`
	// Rows gives the rows' order and labels.
	Rows Named[string] `key:"rows"`
	// Columns gives the columns' order and labels.
	Columns Named[string] `key:"columns"`
	// Digits is the number of decimals shown.
	Digits *int `key:"digits" default:"4" min:"0" max:"17"`
	// Best sets the greatest or the least value of each column in bold.
	Best string `key:"best" choices:"max,min"`
	// Level is the level of significance.
	Level float64 `key:"level" default:"0.05" min:"0.000001" max:"0.5"`
	// Show says how some columns are shown, by their keys, in which * matches any text.
	Show Named[Format] `key:"show"`
	// Published holds a paper's values, by row and column.
	Published Named[Named[Text]] `key:"published"`
	// Notes explains cells.
	Notes []Note `key:"notes"`
}

// A Format says how a column is shown, where that differs from the rest of its table.
type Format struct {
	// Digits is the number of decimals shown.
	Digits *int `key:"digits" min:"0" max:"17"`
	// Percent shows the values as percentages, with one decimal unless digits is set.
	Percent bool `key:"percent"`
	// Best sets the greatest or the least value in bold, or none.
	Best string `key:"best" choices:"max,min,none"`
	// Group is a second header, above the columns that share it.
	Group string `key:"group"`
}

// A Range picks cells by their keys, in which * matches any text. A list left out picks all.
type Range struct {
	// Row lists the rows' keys.
	Row []string `key:"row"`
	// Column lists the columns' keys.
	Column []string `key:"column"`
}

// A Note explains some cells.
type Note struct {
	Range
	// Text is noted whatever the verdict.
	Text string `key:"text"`
	// Cause is noted where a cell differs from the published value.
	Cause string `key:"cause"`
	// Fixed says why a cell cannot differ from the published value, so that its match is counted apart.
	Fixed string `key:"fixed"`
	// Unchecked says why a published value has none of ours beside it.
	Unchecked string `key:"unchecked"`
}

// A Figure is a table that is drawn.
type Figure struct {
	Table
	Style
	// Kind is the kind of drawing.
	Kind Text `key:"kind"`
	// X labels the horizontal axis.
	X string `key:"x"`
	// Y labels the vertical axis.
	Y string `key:"y"`
	// Log lists the axes that are logarithmic.
	Log []string `key:"log" choices:"x,y"`
	// Rules gives numbers to draw as horizontal lines.
	Rules []Cells `key:"rules"`
	// Marked says what marked points mean.
	Marked string `key:"marked"`
	// XLimits are the least and the greatest value on the horizontal axis.
	XLimits []float64 `key:"x_limits"`
	// YLimits are the least and the greatest value on the vertical axis.
	YLimits []float64 `key:"y_limits"`
	// XTicks are the values to label on the horizontal axis.
	XTicks []float64 `key:"x_ticks"`
	// YTicks are the values to label on the vertical axis.
	YTicks []float64 `key:"y_ticks"`
	// Fit adds the line of least squares to a scatter plot.
	Fit bool `key:"fit"`
	// Labelled names each point of a scatter plot by its column.
	Labelled bool `key:"labelled"`
	// Bins is the number of bins of a histogram.
	Bins int `key:"bins" min:"1" max:"1000"`
	// Panels gives the ids of other figures to put in a grid, each with its heading.
	Panels Named[string] `key:"panels"`
	// PerRow is the number of panels in a row.
	PerRow int `key:"per_row" min:"1" max:"26"`
	// Share says which axes of the panels have one range. By default, those with the same label do.
	Share string `key:"share" choices:"x,y,both,none"`
}

// A Style is the size and the look of a figure.
type Style struct {
	// Width is in inches, or is one-column or two-columns.
	Width Text `key:"width"`
	// Height is in inches.
	Height float64 `key:"height" min:"1" max:"200"`
	// Font is sans, serif, mono, or the path of a .ttf or .otf file.
	Font Text `key:"font"`
	// FontSize is in points.
	FontSize float64 `key:"font_size" min:"2" max:"200"`
	// Colors are given to the series in turn, as "#0072b2" or by their CSS names.
	Colors []string `key:"colors"`
	// Legend says where the legend is.
	Legend string `key:"legend" choices:"top,right,none"`
	// DPI is the resolution of the PNG and TIFF files.
	DPI int `key:"dpi" min:"10" max:"2400"`
	// Also lists the formats to write besides PNG, SVG and PDF.
	Also []string `key:"also" choices:"eps,tiff"`
}

// under returns the style with what it leaves open taken from that of the whole spec.
func (s Style) under(whole Style) Style {
	if s.Colors == nil {
		s.Colors = whole.Colors
	}
	if s.Also == nil {
		s.Also = whole.Also
	}
	s.Width, s.Height = cmp.Or(s.Width, whole.Width), cmp.Or(s.Height, whole.Height)
	s.Font, s.FontSize = cmp.Or(s.Font, whole.Font), cmp.Or(s.FontSize, whole.FontSize)
	s.Legend, s.DPI = cmp.Or(s.Legend, whole.Legend), cmp.Or(s.DPI, whole.DPI)
	return s
}

// A Claim is a statement in words, and how to check it.
type Claim struct {
	// Text is the statement.
	Text string `key:"text" required:"true"`
	// Check lists what must all hold.
	Check []Check `key:"check"`
	// Unchecked says why the claim cannot be checked.
	Unchecked string `key:"unchecked"`
	// Cause says why the claim does not hold, and is shown if it does not.
	Cause string `key:"cause"`
	// Note is a remark on the outcome.
	Note string `key:"note"`
}

// A Check compares cells with other cells, or with a number.
type Check struct {
	// All selects cells that must all be in the relation.
	All *Operand `key:"all"`
	// Some selects cells of which one must be in the relation.
	Some *Operand `key:"some"`
	// Above is what the cells must exceed.
	Above *Operand `key:"above"`
	// Below is what must exceed the cells.
	Below *Operand `key:"below"`
	// Near is what the cells must be within the margin of.
	Near *Operand `key:"near"`
	// Margin is the least gap for above and below, and the greatest for near.
	Margin float64 `key:"margin"`
	// By compares only cells of the same row, or column.
	By string `key:"by" choices:"row,column"`

	At Position
}

// An Operand is some cells of a table or figure, or else a number.
type Operand struct {
	// Table is the id of a table or figure.
	Table Text `key:"table" required:"true"`
	Range

	Number float64 // if there is no table
}
