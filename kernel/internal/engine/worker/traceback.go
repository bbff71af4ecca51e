package worker

import (
	"fmt"
	"path"
	"regexp"
	"runtime"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// panicked describes a panic. It is called while the stack is still there.
func (w *worker) panicked(name string, value any) *wire.Failure {
	text := cell.Unmark(fmt.Sprint(value))
	if strings.Contains(text, "types from different scopes") {
		text += "; the value was stored before its type was redefined"
	}
	return wire.Fail(name, text, w.traceback()...)
}

// frames returns the innermost calls of the calling goroutine.
func frames() []runtime.Frame {
	counters := make([]uintptr, 200)
	all := runtime.CallersFrames(counters[:runtime.Callers(2, counters)])
	var list []runtime.Frame
	for more := true; more; {
		var frame runtime.Frame
		frame, more = all.Next()
		list = append(list, frame)
	}
	return list
}

// traceback lists the calls that led here, innermost first, in the user's terms.
func (w *worker) traceback() []string {
	const most = 30
	var lines []string
	seen := map[string]bool{}
	for _, frame := range frames() {
		place, quoted := w.place(frame)
		if place == "" || seen[place] {
			continue
		}
		if seen[place] = true; len(seen) > most {
			return append(lines, "...")
		}
		lines = append(append(lines, place), quoted...)
	}
	return lines
}

// closureSuffix matches what the compiler adds to a function's name for the closures in it.
var closureSuffix = regexp.MustCompile(`(\.(func|gowrap|deferwrap)\d+|-range\d+).*`)

// usersName returns the name of a cell's function, or of the one around it if it is a closure.
func usersName(function string) string {
	return closureSuffix.ReplaceAllString(strings.TrimPrefix(cell.FunctionName(function), "main."), "")
}

// machinery matches the functions of the runtime, of the kernel and of generated code.
var machinery = regexp.MustCompile(`^(runtime\.|internal/|main\.|cell\d+\.|reflect\.Value\.[cC]all|.*/termhood/kernel/|$)`)

// place names a frame, and quotes it if it is in a cell. It hides the kernel's own frames.
func (w *worker) place(frame runtime.Frame) (string, []string) {
	file := path.Base(frame.File)
	if !cell.IsName(file) {
		if machinery.MatchString(frame.Function) {
			return "", nil
		}
		return fmt.Sprintf("%s:%d in %s", file, frame.Line, path.Base(frame.Function)), nil
	}
	place := fmt.Sprintf("%s:%d", file, frame.Line)
	if name := usersName(frame.Function); name != cell.TopLevel {
		place += " in " + name
	}
	if source, ok := w.sources.Load(file); ok {
		return place, source.(*cell.Source).Excerpt(frame.Line, 0)
	}
	return place, nil
}
