package rdf

import (
	"regexp"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
)

// maxNesting is how deep brackets may nest.
const maxNesting = 200

// A turtleParser reads the grammar of Turtle, a rule to a method. After
// an error every token is the end of the file, so the methods need not check.
type turtleParser struct {
	scanner
	emit     func(Triple)
	base     string
	prefixes map[string]string
	depth    int
	blanks
}

// ReadTurtle calls emit for each statement of a Turtle or N-Triples document.
func ReadTurtle(t *textfile.Text, emit func(Triple)) error {
	p := &turtleParser{scanner: scanner{from: t, line: 1}, emit: emit, prefixes: map[string]string{}}
	for p.advance(); p.token.kind != endOfFile; {
		p.statement()
	}
	return p.err
}

func (p *turtleParser) statement() {
	switch t := p.token; {
	case t.kind == atWord && (t.text == "prefix" || t.text == "base"):
		p.directive(t.text)
		p.expect(".")
	case t.kind == bareWord && (strings.EqualFold(t.text, "prefix") || strings.EqualFold(t.text, "base")):
		p.directive(strings.ToLower(t.text))
	default:
		isList := p.at("[")
		subject := p.term()
		if subject.Kind == Literal {
			p.fail("a statement cannot start with a literal")
		}
		if !isList || !p.at(".") {
			p.predicateObjectList(subject)
		}
		p.expect(".")
	}
}

func (p *turtleParser) directive(name string) {
	p.advance()
	prefix := p.token
	if name == "prefix" {
		if p.advance(); prefix.kind != prefixedName || prefix.text != "" {
			p.fail("a prefix ends with a colon")
		}
	}
	if p.token.kind != iriReference {
		p.fail("an IRI in angle brackets must follow %s", name)
	}
	if iri := resolve(p.base, p.token.text); len(iri) > maxIRI {
		p.fail("the IRI is longer than the limit of %d bytes", maxIRI)
	} else if name == "prefix" {
		p.prefixes[prefix.prefix] = iri
	} else {
		p.base = iri
	}
	p.advance()
}

// maxIRI bounds a prefix or a base, which each of its uses repeats.
const maxIRI = 1000

func (p *turtleParser) at(sign string) bool {
	return p.token.kind == punctuation && p.token.text == sign
}

// accept passes a sign, if it comes next.
func (p *turtleParser) accept(sign string) bool {
	if !p.at(sign) {
		return false
	}
	p.advance()
	return true
}

func (p *turtleParser) expect(sign string) {
	if !p.accept(sign) {
		p.fail("%q is missing before %s", sign, p.token)
	}
}

func (p *turtleParser) predicateObjectList(subject Term) {
	for {
		predicate := Namespace + "type"
		if p.token.kind == bareWord && p.token.text == "a" {
			p.advance()
		} else {
			predicate = p.iri()
		}
		for more := true; more; more = p.accept(",") {
			line := p.line
			p.state(subject, predicate, p.term(), line)
		}
		if !p.at(";") {
			return
		}
		for p.at(";") {
			p.advance()
		}
		if p.at(".") || p.at("]") {
			return
		}
	}
}

func (p *turtleParser) state(subject Term, predicate string, object Term, line int) {
	if p.err == nil {
		p.emit(Triple{subject, predicate, object, line})
	}
}

func (p *turtleParser) iri() string {
	defer p.advance()
	switch t := p.token; t.kind {
	case iriReference:
		return resolve(p.base, t.text)
	case prefixedName:
		namespace, ok := p.prefixes[t.prefix]
		if !ok {
			p.fail("the prefix %.40q is not declared", t.prefix)
		}
		return namespace + t.text
	default:
		p.fail("an IRI is missing before %s", t)
		return ""
	}
}

func (p *turtleParser) term() Term {
	if p.depth++; p.depth > maxNesting {
		p.fail("brackets nest deeper than the limit of %d", maxNesting)
	}
	defer func() { p.depth-- }()
	switch t := p.token; {
	case t.kind == prefixedName && t.prefix == "_":
		p.advance()
		return Term{Kind: Blank, Value: t.text}
	case t.kind == quoted:
		return p.literal()
	case t.kind == bareWord && (t.text == "true" || t.text == "false" || number.MatchString(t.text)):
		p.advance()
		return Term{Kind: Literal, Value: t.text}
	case p.accept("["):
		node := p.next()
		if !p.at("]") {
			p.predicateObjectList(node)
		}
		p.expect("]")
		return node
	case p.accept("("):
		return p.collection()
	}
	return Term{Value: p.iri()}
}

var number = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (p *turtleParser) literal() Term {
	literal := Term{Kind: Literal, Value: p.token.text}
	if p.advance(); p.token.kind == atWord {
		literal.Language = p.token.text
		p.advance()
	} else if p.accept("^") {
		p.expect("^")
		p.iri()
	}
	return literal
}

// collection reads the items of a list, and returns its first cell.
func (p *turtleParser) collection() Term {
	end := Term{Value: Namespace + "nil"}
	first, last := end, end
	for p.token.kind != endOfFile && !p.at(")") {
		cell := p.next()
		if last == end {
			first = cell
		} else {
			p.state(last, Namespace+"rest", cell, p.line)
		}
		p.state(cell, Namespace+"first", p.term(), p.line)
		last = cell
	}
	if p.expect(")"); last != end {
		p.state(last, Namespace+"rest", end, p.line)
	}
	return first
}
