package engine

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// IsComplete says whether code is ready to run and, if more is needed, how to indent it.
func IsComplete(code string) (state Completeness, indent string) {
	parts := cell.Parts(code, func(string) bool { return false })
	for i, part := range parts {
		problems := cell.Parse(cell.NewSource("", part.Code)).Problems
		if len(problems) == 0 {
			continue
		}
		tokens := slices.Collect(cell.Tokens(part.Code))
		code := cell.Code(part.Code)
		open := slices.ContainsFunc(tokens, func(t cell.Token) bool { return t.Open })
		depth := len(cell.Unclosed(tokens))
		atEnd := problems[0].Offset >= len(strings.TrimRight(part.Code, " \t\r\n"))
		switch {
		case i < len(parts)-1:
			return Invalid, ""
		case open:
			return Incomplete, ""
		case atEnd || depth > 0 && endsInside(part.Code, code):
			return Incomplete, strings.Repeat("\t", depth)
		}
		return Invalid, ""
	}
	return Complete, ""
}

// endsInside reports whether code would parse if its brackets were closed.
func endsInside(text string, code []cell.Token) bool {
	last := code[len(code)-1]
	if last.Kind == token.SEMICOLON && last.Text == "\n" {
		text = text[:last.Offset]
	}
	closers := cell.Unclosed(code)
	return slices.ContainsFunc([]string{closers, closers + " {}", " _" + closers}, func(ending string) bool {
		return len(cell.Parse(cell.NewSource("", text+ending)).Problems) == 0
	})
}

// lineBefore returns the text of the cursor's line up to the cursor, without its indentation.
func lineBefore(code string, offset int) string {
	return strings.TrimLeft(code[strings.LastIndexByte(code[:offset], '\n')+1:offset], " \t")
}

// completeOutsideGo completes the names of magics, and file names in strings and after magics.
func completeOutsideGo(code string, offset int, dir string, choices func(field, function string) []string) (Completion, bool) {
	line := lineBefore(code, offset)
	name, args, hasArgs := strings.Cut(line, " ")
	switch {
	case strings.HasPrefix(line, "%") && !hasArgs:
		completion := Completion{Start: offset - len(line), End: offset}
		for _, m := range cell.Magics {
			if strings.HasPrefix(m.Name, line) {
				completion.Matches = append(completion.Matches, wire.Match{Text: m.Name, Kind: "magic", Signature: m.Args})
			}
		}
		return completion, true
	case name == "%cd" || name == "%export" || name == "%save":
		return completePath(strings.TrimLeft(args, ` "`), offset, dir), true
	case strings.HasPrefix(line, "!") && hasArgs:
		return completePath(line[strings.LastIndexByte(line, ' ')+1:], offset, dir), true
	}
	if typed, isImport, ok := cell.InString(code, offset); ok && !isImport {
		var words []string
		field, function := stringContext(code[:offset-len(typed)-1])
		if choices != nil {
			words = choices(field, function)
		}
		completion := completePath(typed, offset, dir)
		// A field that has choices takes no file.
		if words != nil && field != "" {
			completion = Completion{Start: offset - len(typed), End: offset}
		}
		var matches []wire.Match
		for _, word := range words {
			if strings.HasPrefix(word, typed) {
				matches = append(matches, wire.Match{Text: word[len(typed)-(offset-completion.Start):], Kind: "constant"})
			}
		}
		completion.Matches = append(matches, completion.Matches...)
		return completion, true
	}
	return Completion{}, false
}

// stringContext returns the field that a string after some code would set, and the function in whose call it would stand.
func stringContext(before string) (field, function string) {
	// The items of a list belong to the field outside it.
	type bracket struct{ field, outer, function string }
	open, previous := []bracket{{}}, ""
	for _, t := range cell.Code(before) {
		inner := &open[len(open)-1]
		switch t.Kind {
		case token.COLON, token.ASSIGN:
			inner.field = previous
		case token.COMMA, token.SEMICOLON:
			if t.Text != "\n" || t.Offset < len(before) {
				inner.field = inner.outer
			}
		case token.LPAREN:
			open = append(open, bracket{function: previous})
		case token.LBRACE:
			open = append(open, bracket{inner.field, inner.field, inner.function})
		case token.RPAREN, token.RBRACE:
			open = open[:max(len(open)-1, 1)]
		default:
		}
		previous = t.Text
	}
	return open[len(open)-1].field, open[len(open)-1].function
}

func completePath(typed string, offset int, dir string) Completion {
	folder, prefix := filepath.Split(typed)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(dir, folder)
	}
	completion := Completion{Start: offset - len(prefix), End: offset}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && (prefix != "" || name[0] != '.') {
			if entry.IsDir() {
				name += "/"
			}
			completion.Matches = append(completion.Matches, wire.Match{Text: name, Kind: "path"})
		}
	}
	return completion
}

// magicHelp documents the magic on the cursor's line, unless the cursor is in a timed statement.
func magicHelp(code string, offset int) string {
	before := lineBefore(code, offset)
	line, _, _ := strings.Cut(code[offset-len(before):], "\n")
	name, _, _ := strings.Cut(line, " ")
	for _, m := range cell.Magics {
		if m.Name == name && (name != "%time" || len(before) <= len(name)) {
			return usage(m) + "\n\n" + m.Help
		}
	}
	return ""
}
