// Package cell knows the text of a cell: its magics, declarations and
// statements, and how to point at a place in it. It needs no type information.
package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Source is a cell's text under the name that errors call it by.
type Source struct {
	Name, Text string
	lines      []int // the offset at which each line starts
}

// NewSource indexes text by line.
func NewSource(name, text string) *Source {
	s := &Source{Name: name, Text: text, lines: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

// IsName reports whether a file name in a position is a cell's.
func IsName(file string) bool { return strings.HasPrefix(file, "In[") }

// Position returns the line and byte column of an offset, both counted from 1.
func (s *Source) Position(offset int) (line, column int) {
	line, _ = slices.BinarySearch(s.lines, offset+1)
	return line, offset - s.lines[line-1] + 1
}

// Offset is the inverse of Position. It returns the nearest offset in the text.
func (s *Source) Offset(line, column int) int {
	if line > len(s.lines) {
		return len(s.Text)
	}
	return min(s.lines[max(line, 1)-1]+max(column, 1)-1, len(s.Text))
}

// Directive returns the comment that makes Go's tools place what follows it at offset.
func (s *Source) Directive(offset int) string {
	line, column := s.Position(offset)
	return fmt.Sprintf(" /*line %s:%d:%d*/", s.Name, line, column)
}

// Excerpt quotes a line, with a caret under the column unless that is 0.
func (s *Source) Excerpt(line, column int) []string {
	if line < 1 || line > len(s.lines) {
		return nil
	}
	text, _, _ := strings.Cut(s.Text[s.lines[line-1]:], "\n")
	const widest = 400
	if len(text) > widest {
		text, column = strings.ToValidUTF8(text[:widest], "")+"…", 0
	}
	quoted := []string{fmt.Sprintf("%5d | %s", line, strings.TrimRight(text, " \t\r"))}
	if column == 0 {
		return quoted
	}
	margin := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text[:min(column-1, len(text))])
	return append(quoted, "      | "+margin+"^")
}

// Mark is a letter that sets generated names apart from the user's. A name
// for x is Mark+"x"+Mark+"7", or "x"+Mark+"7" where x is a type.
const Mark = "ǂ"

// Entry is the variable of a plugin whose method Run runs the cell.
const Entry = "Entry" + Mark

var marks = regexp.MustCompile(Mark + `[0-9]*`)

// Unmark turns the generated names in text back into the user's.
func Unmark(text string) string { return marks.ReplaceAllString(text, "") }

// TopLevel is what a traceback or a log calls the function that holds a cell's statements.
const TopLevel = "<cell>"

var topLevel = regexp.MustCompile(Mark + Mark + "cell" + Mark + `[0-9]+`)

// FunctionName turns a compiled function's name into the user's. It is never the longer of the two.
func FunctionName(symbol string) string { return Unmark(topLevel.ReplaceAllString(symbol, TopLevel)) }

// Blank returns text with spaces in place of all but its line ends, so that
// what follows keeps its offset, line and column.
func Blank(text string) string {
	blank := []byte(text)
	for i, c := range blank {
		if c != '\n' {
			blank[i] = ' '
		}
	}
	return string(blank)
}
