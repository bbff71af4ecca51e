package option

import (
	"regexp"
	"strings"
)

// The library's messages name an option as a Go program writes it, such as
// ReadOptions.TermColumn. The functions of this file respell those names for
// people who gave the option in a spec or on the command line.

var (
	mention = regexp.MustCompile(`\b[A-Z][a-zA-Z]*Options\.([A-Z]\w*)`)
	// A word of a field's name is "ID", or a capital and the small letters after it.
	word = regexp.MustCompile(`ID|[A-Z][a-z0-9]*`)
)

// AsKeys returns a message with each option named as in a spec, such as term_column.
func AsKeys(message string) string { return respell(message, "the key ", "_") }

// AsFlags returns a message with each option named as a flag, such as --term-column.
func AsFlags(message string) string { return respell(message, "--", "-") }

func respell(message, prefix, separator string) string {
	return mention.ReplaceAllStringFunc(message, func(name string) string {
		_, field, _ := strings.Cut(name, ".")
		return prefix + strings.ToLower(strings.Join(word.FindAllString(field, -1), separator))
	})
}

// ErrorAsKeys returns err, or nil, with its message respelled by [AsKeys].
func ErrorAsKeys(err error) error {
	if err == nil {
		return nil
	}
	return errorAsKeys{err}
}

type errorAsKeys struct{ error }

func (e errorAsKeys) Error() string { return AsKeys(e.error.Error()) }
func (e errorAsKeys) Unwrap() error { return e.error }
