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
	// Summary says what was found, under headings such as "What reproduced". The report starts with it.
	Summary Named[string] `key:"summary"`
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
	// Style is the look of every figure that does not set its own.
	Style Style `key:"style"`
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

// KindOf returns the name of the kind of step that a step uses: that under its key use, or else its id.
func KindOf(step Entry[*Node]) Text {
	if use := step.Value.Get("use"); use != nil {
		return use.Text
	}
	return step.Key
}
