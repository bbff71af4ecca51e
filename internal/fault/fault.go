// Package fault tells a user's mistake from a failure of the work, and keeps
// a panic in a goroutine from ending the process.
package fault

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/agnivade/levenshtein"
)

// ErrInput is what every error about bad input matches, by errors.Is.
var ErrInput = errors.New("bad input")

type inputError struct{ error }

func (inputError) Is(target error) bool { return target == ErrInput }

func (e inputError) Unwrap() error { return e.error }

// Inputf reports bad usage, a bad spec or bad input, which commands end with
// exit code 2. It formats as fmt.Errorf does.
func Inputf(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

// At reports bad input at a line of a file, as "file:line: message".
func At(file string, line int, format string, args ...any) error {
	return Inputf("%s:%d: %w", file, line, fmt.Errorf(format, args...))
}

// IsInput reports whether err wraps an error made by Inputf or At.
func IsInput(err error) bool {
	return errors.Is(err, ErrInput)
}

// Guard returns f with a panic turned into an error. Every goroutine that the
// library starts runs under it: a crash would cost a notebook all its variables.
func Guard(f func() error) func() error {
	return func() (err error) {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("internal error: %v\n%s", p, debug.Stack())
			}
		}()
		return f()
	}
}

// Suggest ends a message about an unknown name: with the known name that is
// nearest if one is close enough to be a slip, and else with the known names.
func Suggest(name string, known []string) string {
	best := ""
	for _, k := range known {
		if Close(name, k) && (best == "" || distance(name, k) < distance(name, best)) {
			best = k
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return List(known)
}

// List ends a message about an unknown name with the known names, or the first thirty of them.
func List(known []string) string {
	const listed = 30
	switch {
	case len(known) == 0:
		return "there are none"
	case len(known) > listed:
		return "choose from " + strings.Join(known[:listed], ", ") + " and others"
	}
	return "choose from " + strings.Join(known, ", ")
}

// Close reports whether a name could be a slip for a known one.
func Close(name, known string) bool { return distance(name, known) < len(name)/3+2 }

func distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}
