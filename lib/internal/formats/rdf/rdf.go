// Package rdf reads the statements of an RDF graph from RDF/XML and from Turtle, as the W3C's
// Recommendations for RDF 1.1 define those. It holds one statement at a time, and opens nothing that a file names.
package rdf

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Namespace is the beginning of the IRIs that RDF itself defines.
const Namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

// A Kind says what a [Term] is.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// A Term is the subject or the object of a statement. A literal's datatype is not kept.
type Term struct {
	Kind Kind
	// Value is the IRI, the blank node's label or the literal's text.
	Value string
	// Language is a literal's language tag, or empty.
	Language string
}

// A Triple is a statement, with the line on which its object ends.
type Triple struct {
	Subject   Term
	Predicate string
	Object    Term
	Line      int
}

// blanks makes blank nodes, whose labels differ from any that a file can give.
type blanks int

func (b *blanks) next() Term {
	*b++
	return Term{Kind: Blank, Value: " " + strconv.Itoa(int(*b))}
}

var scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// resolve returns the IRI that a reference stands for under a base, by RFC 3986. With no base it stays as it is.
func resolve(base, reference string) string {
	if base == "" || strings.HasPrefix(reference, "http://") || scheme.MatchString(reference) {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	path, fragment, hasFragment := strings.Cut(reference, "#")
	if path != "" {
		base = resolvePath(base, path)
	}
	if hasFragment {
		return base + "#" + fragment
	}
	return base
}

// resolvePath resolves a reference that has no fragment. Package url would
// escape the letters beyond ASCII, which an IRI keeps, so they are restored.
func resolvePath(base, path string) string {
	b, errBase := url.Parse(base)
	r, errPath := url.Parse(path)
	if errBase != nil || errPath != nil {
		return base + path
	}
	resolved := b.ResolveReference(r).String()
	if plain, err := url.PathUnescape(resolved); err == nil && !strings.Contains(base+path, "%") {
		return plain
	}
	return resolved
}
