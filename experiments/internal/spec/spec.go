// Package spec reads experiment specs: YAML, what it extends and what is set
// from outside. Every value remembers its line, for errors. docs/specs.md
// describes the language.
package spec

import "strconv"

// Version is the newest version of the spec format, and the only one so far.
const Version = 1

// A Spec is a spec with all that it extends merged in.
type Spec struct {
	// Version is the version of the spec format.
	Version int `key:"version" required:"true"`
	// Title is the report's heading.
	Title string `key:"title"`
	// About is the report's opening text.
	About string `key:"about"`
	// Extends names the specs that this one changes or adds to.
	Extends []string `key:"extends"`
	// Code names Go files that define measures, normalizers, encoders or steps. It needs --allow-code.
	Code []Text `key:"code"`
	// Params holds values that the rest of the spec names as $name.
	Params Named[*Node] `key:"params"`
	// Steps says what to compute.
	Steps Named[*Node] `key:"steps"`
	// Tables puts the steps' records into cells.
	Tables Named[Table] `key:"tables"`
	// Figures draws the steps' records.
	Figures Named[Figure] `key:"figures"`
	// Files writes out what file-making steps give.
	Files Named[Selection] `key:"files"`
	// Claims states what the results should show.
	Claims Named[Claim] `key:"claims"`
	// Readings gives the reading taken at each point that a paper leaves open.
	Readings Named[string] `key:"readings"`

	Name   string // of the file, without its extension
	Origin Origin
}

// Named is a mapping that keeps its order.
type Named[T any] []Entry[T]

// An Entry is one key of a mapping, with its value.
type Entry[T any] struct {
	Key   Text
	Value T
}

// Get returns the value under a key.
func (n Named[T]) Get(key string) (value T, ok bool) {
	for _, e := range n {
		if e.Key.Value == key {
			return e.Value, true
		}
	}
	return value, false
}

// Keys lists the keys in order.
func (n Named[T]) Keys() []string {
	keys := make([]string, len(n))
	for i, e := range n {
		keys[i] = e.Key.Value
	}
	return keys
}

// Text is a scalar with its place.
type Text struct {
	Value string
	At    Position
}

// Label returns the text as the label of an axis: 1e-5 and 0.00001 are one label.
func (t Text) Label() string {
	if decimal.MatchString(t.Value) {
		if x, err := strconv.ParseFloat(t.Value, 64); err == nil {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	return t.Value
}

// A Template is text whose $names are filled in for each record.
type Template Text

// A Selection picks some of a step's tasks or records.
type Selection struct {
	// From is the id of a step.
	From Text `key:"from" required:"true"`
	// Where keeps what has these values, by axis or column.
	Where Named[[]Text] `key:"where"`
}

// An Input is what a step takes from another.
type Input struct {
	Selection
	// As renames axes.
	As Named[Text] `key:"as"`
	// Over gathers all the tasks along these axes into one list.
	Over []Text `key:"over"`
}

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
	// Published holds a paper's values, by row and column.
	Published Named[Named[Text]] `key:"published"`
	// Notes explains cells.
	Notes []Note `key:"notes"`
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
}

// A Claim is a statement in words, and how to check it.
type Claim struct {
	// Text is the statement.
	Text string `key:"text" required:"true"`
	// Check lists what must all hold.
	Check []Check `key:"check"`
	// Unchecked says why the claim cannot be checked.
	Unchecked string `key:"unchecked"`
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

// KindOf returns the name of the kind of step that a step uses: that under its key use, or else its id.
func KindOf(step Entry[*Node]) Text {
	if use := step.Value.Get("use"); use != nil {
		return use.Text
	}
	return step.Key
}
