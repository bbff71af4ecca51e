package cell

import (
	"go/scanner"
	"go/token"
	"iter"
	"strconv"
	"strings"
)

// A Token is one of Go's tokens in a cell.
type Token struct {
	Kind   token.Token
	Offset int
	// Text is the token as written. An inserted semicolon's is "\n".
	Text string
	// Depth counts the brackets around the token, not counting itself.
	Depth int
	// Open tells that the token is a raw string or comment that is never closed.
	Open bool
}

// Tokens yields the tokens of text, comments included, whatever errors it has.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(text))
		s.Init(file, []byte(text), nil, scanner.ScanComments)
		depth := 0
		for {
			pos, kind, literal := s.Scan()
			if kind == token.EOF {
				return
			}
			t := Token{Kind: kind, Offset: file.Offset(pos), Text: literal, Depth: depth}
			switch kind {
			case token.LPAREN, token.LBRACK, token.LBRACE:
				depth++
			case token.RPAREN, token.RBRACK, token.RBRACE:
				depth--
				t.Depth = depth
			case token.STRING:
				t.Open = literal[0] == '`' && !strings.HasSuffix(literal[1:], "`")
			case token.COMMENT:
				t.Open = strings.HasPrefix(literal, "/*") && !strings.HasSuffix(literal[2:], "*/")
			}
			if t.Text == "" {
				t.Text = kind.String()
			}
			if !yield(t) {
				return
			}
		}
	}
}

// Code returns the tokens of text without its comments.
func Code(text string) []Token {
	var code []Token
	for t := range Tokens(text) {
		if t.Kind != token.COMMENT {
			code = append(code, t)
		}
	}
	return code
}

// Unclosed returns the brackets that would close those left open by tokens.
func Unclosed(tokens []Token) string {
	closers := ""
	for _, t := range tokens {
		switch t.Kind {
		case token.LPAREN:
			closers = ")" + closers
		case token.LBRACK:
			closers = "]" + closers
		case token.LBRACE:
			closers = "}" + closers
		case token.RPAREN, token.RBRACK, token.RBRACE:
			closers = closers[min(1, len(closers)):]
		}
	}
	return closers
}

// InString reports whether an offset is inside a string. If so it returns the
// string's text before the offset, and whether the string is an import's path.
func InString(text string, offset int) (typed string, isImport, ok bool) {
	importing := false
	for t := range Tokens(text[:offset]) {
		switch {
		case t.Kind == token.IMPORT:
			importing = true
		case t.Kind == token.SEMICOLON && t.Depth == 0:
			importing = false
		case t.Kind == token.STRING && t.Offset+len(t.Text) == offset:
			if _, err := strconv.Unquote(t.Text); err != nil {
				return t.Text[1:], importing, true
			}
		}
	}
	return "", false, false
}
