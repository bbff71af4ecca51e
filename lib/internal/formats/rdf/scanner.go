package rdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// A token is a word or a sign of Turtle.
type token struct {
	kind tokenKind
	// text has its escapes read. Of a prefixed name it is the part after the colon.
	prefix, text string
}

type tokenKind uint8

const (
	endOfFile    tokenKind = iota
	iriReference           // <http://example.org/>
	prefixedName           // owl:Class, and a blank node's _:b1
	quoted                 // "a text"
	atWord                 // @prefix, or a language tag
	bareWord               // a, true, 1.5 or PREFIX
	punctuation
)

func (t token) String() string {
	if t.kind == endOfFile {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// A scanner cuts Turtle into tokens. It keeps its first error, after which the file seems to end.
type scanner struct {
	from   *textfile.Text
	line   int
	token  token
	buffer []byte
	err    error
}

func (s *scanner) fail(format string, args ...any) {
	if s.token = (token{}); s.err == nil {
		s.err = fault.At(s.from.Name, s.line, "this is not valid Turtle: "+format, args...)
	}
}

// peek returns the byte that is i after the next, or 0 past the end. A text holds no zero byte.
func (s *scanner) peek(i int) byte {
	if s.err != nil {
		return 0
	}
	ahead, err := s.from.Peek(i + 1)
	if len(ahead) > i {
		return ahead[i]
	}
	if !errors.Is(err, io.EOF) {
		s.err = err
	}
	return 0
}

func (s *scanner) read() byte {
	c := s.peek(0)
	if c != 0 {
		_, _ = s.from.Discard(1) // The byte is in the buffer.
	}
	if c == '\n' {
		s.line++
	}
	return c
}

func (s *scanner) keep(c byte) {
	if s.buffer = append(s.buffer, c); len(s.buffer) > textfile.MaxLine {
		s.fail("a name or a text is longer than the limit of %d MiB", textfile.MaxLine>>20)
	}
}

// advance reads the next token.
func (s *scanner) advance() {
	s.skipBlanks()
	s.buffer = s.buffer[:0]
	switch c := s.peek(0); {
	case c == 0:
		s.token = token{}
	case c == '<':
		s.read()
		s.token = token{kind: iriReference, text: s.until(">")}
	case c == '"' || c == '\'':
		quote := string(s.read())
		if s.peek(0) == c && s.peek(1) == c {
			quote += string([]byte{s.read(), s.read()})
		}
		s.token = token{kind: quoted, text: s.until(quote)}
	case c == '@':
		for s.read(); isNameByte(s.peek(0)) && s.peek(0) != ':'; {
			s.keep(s.read())
		}
		s.token = token{kind: atWord, text: string(s.buffer)}
	case isNameByte(c), c == '.' && '0' <= s.peek(1) && s.peek(1) <= '9':
		s.name()
	default:
		s.token = token{kind: punctuation, text: string(s.read())}
	}
	if s.err != nil {
		s.token = token{}
	}
}

func (s *scanner) skipBlanks() {
	for inComment := false; ; s.read() {
		switch c := s.peek(0); {
		case c == '\n' || c == '\r':
			inComment = false
		case c == '#':
			inComment = true
		case c == 0 || !inComment && c != ' ' && c != '\t':
			return
		}
	}
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c >= utf8.RuneSelf || c != 0 && strings.IndexByte("_-+:%", c) >= 0
}

// name reads a prefixed name or a bare word. A full stop is a part of it only if more of it follows.
func (s *scanner) name() {
	for {
		dots := 0
		for s.peek(dots) == '.' && dots < 100 {
			dots++
		}
		c := s.peek(dots)
		if !isNameByte(c) && c != '\\' || dots > 0 && c == ':' && !bytes.Contains(s.buffer, []byte(":")) {
			break
		}
		if c = s.read(); c == '\\' {
			c = s.read()
		}
		s.keep(c)
	}
	if prefix, local, ok := strings.Cut(string(s.buffer), ":"); ok {
		s.token = token{prefixedName, prefix, local}
	} else {
		s.token = token{kind: bareWord, text: prefix}
	}
}

// until reads a text or an IRI up to its closing mark. Only a text in triple quotes may span lines.
func (s *scanner) until(mark string) string {
	for s.err == nil {
		switch c := s.peek(0); {
		case c == 0, len(mark) == 1 && (c == '\n' || c == '\r'):
			s.fail("the closing %s is missing", mark)
		case c == mark[0] && (len(mark) == 1 || s.peek(1) == c && s.peek(2) == c && s.peek(3) != c):
			for range mark {
				s.read()
			}
			return string(s.buffer)
		case c == '\\':
			s.read()
			s.escape()
		default:
			s.keep(s.read())
		}
	}
	return ""
}

// escape reads what follows a backslash.
func (s *scanner) escape() {
	c := s.read()
	if at := strings.IndexByte(`tbnrf"'\`, c); at >= 0 {
		s.keep("\t\b\n\r\f\"'\\"[at])
		return
	}
	digits := make([]byte, map[byte]int{'u': 4, 'U': 8}[c])
	for i := range digits {
		digits[i] = s.read()
	}
	code, err := strconv.ParseUint(string(digits), 16, 31)
	if err != nil {
		s.fail("a backslash is followed by %q", append([]byte{c}, digits...))
	}
	s.buffer = utf8.AppendRune(s.buffer, rune(code))
}
