// Package wire holds the messages that pass between the kernel, the checker
// and the worker. It imports only the standard library, since the worker links it.
package wire

import "encoding/json"

// A DisplayKind says what a Display does to a cell's output.
type DisplayKind int

// The kinds of display.
const (
	DisplayNew    DisplayKind = iota // adds an output
	DisplayUpdate                    // replaces the outputs that have the ID
	DisplayResult                    // the value of the cell's last expression
	DisplayClear                     // empties the cell's output
)

// A Display is rich output.
type Display struct {
	Kind DisplayKind
	// ID names an output that may be updated later.
	ID string
	// Bundle maps MIME types to content, and always has "text/plain".
	Bundle map[string][]byte
	// Wait delays a clear until the next output arrives.
	Wait bool
}

// A Comm is one message between the two sides of a widget.
type Comm struct {
	// Type is "comm_open", "comm_msg" or "comm_close".
	Type           string
	ID, Target     string
	Data, Metadata json.RawMessage
	Buffers        [][]byte
}

// A Failure is why a cell did not finish.
type Failure struct {
	// Name is the kind of failure, such as "compile error" or "panic".
	Name string
	// Value says what went wrong.
	Value string
	// Traceback is the whole report, a line each, beginning with Name and Value.
	Traceback []string
}

func (f *Failure) Error() string { return f.Name + ": " + f.Value }

// A Completion lists what may replace the bytes code[Start:End].
type Completion struct {
	Start, End int
	Matches    []Match
}

// A Match is one way to complete a name.
type Match struct {
	Text string
	// Kind is "variable", "constant", "function", "type", "field", "module",
	// "keyword", "magic" or "path".
	Kind string
	// Signature is the match's type, where it has one.
	Signature string
}

// Fail returns the failure of the given kind, whose report ends with details.
func Fail(name, value string, details ...string) *Failure {
	return &Failure{Name: name, Value: value, Traceback: append([]string{name + ": " + value}, details...)}
}

// Interrupted returns the failure of a cell that the user stopped.
func Interrupted(details ...string) *Failure {
	return Fail("interrupted", "the cell was stopped; variables are kept", details...)
}
