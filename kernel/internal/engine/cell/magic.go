package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// A Magic is a line of a cell that speaks to the kernel.
type Magic struct{ Name, Args, Help string }

// Magics lists them in the order of %help.
var Magics = []Magic{
	{"%help", "", "list the magics"},
	{"%who", "", "list the variables, constants, functions and types"},
	{"%forget", "NAME...", "forget variables, declarations, methods (T.Name) or imports"},
	{"%reset", "", "forget everything, and free the memory"},
	{"%stale", "", "list the cells that are out of date, since one that they read from was run again"},
	{"%refresh", "", "run those cells again, in order"},
	{"%test", "[PATTERN]", "run the Test and Example functions, or those whose names match"},
	{"%bench", "[PATTERN]", "run the Benchmark functions, or those whose names match"},
	{"%profile", "[STATEMENT]", "show where the time of a statement goes, or else that of the rest of the cell"},
	{"%time", "[STATEMENT]", "time a statement, or else the rest of the cell"},
	{"%cd", "[FOLDER]", "change the working folder, or show it"},
	{"%env", "[NAME[=VALUE]]", "show or set environment variables"},
	{"%get", "MODULE[@VERSION]...", "add modules, as go get does"},
	{"%set", "NAME=VALUE", "set a variable or constant, reading VALUE as its type"},
	{"%export", "[FOLDER|FILE.go]", "write the notebook as it stands as a Go program"},
	{"%save", "FILE.go", "write your own measures, normalizers and steps to a file that a spec can name"},
	{"!", "COMMAND", "run a shell command"},
}

// A Part is a stretch of a cell: a magic, or else Go code.
type Part struct {
	// Magic is as in Magics, unless the user misspelled it.
	Magic, Args string
	// Code has blanks in place of all the cell before it. It may hold %time.
	Code string
}

// Parts divides a cell at its magics. A magic starts a line where a statement
// could start. Since "!ok" is also Go, declared says which names are Go's.
func Parts(text string, declared func(name string) bool) []Part {
	var parts []Part
	var mentioned []string
	for start := 0; start < len(text); {
		at, hasCode := nextMagic(text[start:], &mentioned, declared)
		if at += start; hasCode {
			parts = append(parts, Part{Code: Blank(text[:start]) + text[start:at]})
		}
		line, _, _ := strings.Cut(text[at:], "\n")
		if line != "" {
			parts = append(parts, magic(strings.TrimSpace(line)))
		}
		start = at + len(line)
	}
	return parts
}

func magic(line string) Part {
	if command, ok := strings.CutPrefix(line, "!"); ok {
		return Part{Magic: "!", Args: command}
	}
	name := strings.Fields(line)[0]
	return Part{Magic: name, Args: strings.TrimSpace(line[len(name):])}
}

// nextMagic returns the offset of text's first magic, or else its length, and
// whether code comes before. It adds the names in that code to mentioned.
func nextMagic(text string, mentioned *[]string, declared func(string) bool) (offset int, hasCode bool) {
	atStart := true
	timed := 0 // where the latest %time ends
	for t := range Tokens(text) {
		if t.Kind == token.COMMENT && !t.Open || t.Offset < timed {
			continue
		}
		if atStart && t.Depth == 0 && (t.Kind == token.REM || t.Kind == token.NOT) && startsLine(text, t.Offset) {
			line, _, _ := strings.Cut(text[t.Offset:], "\n")
			if n := timeMagic(line); n > 0 {
				timed, atStart, hasCode = t.Offset+n, true, true
				continue
			}
			if t.Kind == token.REM || !isNegation(line, func(name string) bool { return declared(name) || slices.Contains(*mentioned, name) }) {
				return t.Offset, hasCode
			}
		}
		if t.Kind == token.IDENT {
			*mentioned = append(*mentioned, t.Text)
		}
		atStart, hasCode = t.Kind == token.SEMICOLON, true
	}
	return len(text), hasCode
}

func startsLine(text string, offset int) bool {
	before := strings.TrimRight(text[:offset], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// timeMagic returns the length of the %time or %%time that text starts with, or 0.
func timeMagic(text string) int {
	for _, name := range []string{"%time", "%%time"} {
		if rest, ok := strings.CutPrefix(text, name); ok && (rest == "" || unicode.IsSpace(rune(rest[0]))) {
			return len(name)
		}
	}
	return 0
}

// isNegation tells "!done" and "!slices.Contains(s, x)" from "!ls -l".
func isNegation(line string, declared func(string) bool) bool {
	expr, err := parser.ParseExpr(line)
	if err != nil {
		return false
	}
	for {
		switch e := expr.(type) {
		case *ast.UnaryExpr:
			expr = e.X
		case *ast.BinaryExpr:
			if e.Op == token.SUB || e.Op == token.QUO { // an option or a path
				return false
			}
			expr = e.X
		case *ast.SelectorExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.Ident:
			return declared(e.Name) || e.Name == "true" || e.Name == "false"
		default:
			return true
		}
	}
}
