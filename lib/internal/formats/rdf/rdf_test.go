package rdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// statements reads a text, and writes each statement with _ for a blank node, in order.
func statements(t *testing.T, read func(*textfile.Text, func(Triple)) error, content string) ([]string, error) {
	text, err := textfile.Decode(t.Context(), "x", strings.NewReader(content), "")
	if err != nil {
		return nil, err
	}
	write := func(term Term) string {
		return map[Kind]string{IRI: term.Value, Blank: "_", Literal: fmt.Sprintf("%q%s", term.Value, term.Language)}[term.Kind]
	}
	var all []string
	err = read(text, func(s Triple) {
		all = append(all, strings.NewReplacer(Namespace, "rdf:", "http://e/", "").Replace(write(s.Subject)+" "+s.Predicate+" "+write(s.Object)))
	})
	slices.Sort(all)
	return all, err
}

const (
	turtle = `@base <http://e/dir/> . @prefix : <http://e/> . PREFIX p: <../>
:a a :C ; :name "lait"@fr , 'é\u00e9\n' ; :part [ :name """two
"lines".""" ] ; :next <b#c> . # a comment
p:d\.e :list ( :a ) ; :size 12 .`
	rdfXML = `<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY e "http://e/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://e/" xmlns:p="&e;" xml:base="http://e/dir/">
<C rdf:about="&e;a"><name xml:lang="fr">lait</name><name>éé&#10;</name>
<part rdf:parseType="Resource"><name>two
"lines".</name></part><next><rdf:Description xml:base="http://e/dir/b" rdf:ID="c"/></next></C>
<rdf:Description rdf:about="../d.e" p:size="12"><list rdf:parseType="Collection"><rdf:Description rdf:about="&e;a"/></list></rdf:Description></rdf:RDF>`
)

func TestBothSyntaxesGiveTheSameGraph(t *testing.T) {
	want := []string{
		`_ name "two\n\"lines\"."`, "_ rdf:first a", "_ rdf:rest rdf:nil", `a name "lait"fr`, `a name "éé\n"`,
		"a next dir/b#c", "a part _", "a rdf:type C", "d.e list _", `d.e size "12"`,
	}
	if got, err := statements(t, ReadTurtle, turtle); err != nil || !slices.Equal(got, want) {
		t.Errorf("Turtle gives %q and %v", got, err)
	}
	if got, err := statements(t, ReadXML, rdfXML); err != nil || !slices.Equal(got, want) {
		t.Errorf("RDF/XML gives %q and %v", got, err)
	}
}

func TestFilesThatGrowOrReachOutAreRefused(t *testing.T) {
	entities := `<!ENTITY a0 "xxxxxxxxxx">`
	for i := range 12 {
		entities += fmt.Sprintf(`<!ENTITY a%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&a%d;", i), 10))
	}
	document := func(entities, text string) string {
		return `<!DOCTYPE r [` + entities + `]><rdf:RDF xmlns:rdf="` + Namespace + `"><rdf:Description><rdf:value>` + text + `</rdf:value></rdf:Description></rdf:RDF>`
	}
	for name, content := range map[string]string{
		"entities that multiply": document(entities, "&a12;"),
		"one entity, many times": document(`<!ENTITY a "`+strings.Repeat("x", 50_000)+`">`, strings.Repeat("&a;", 50_000)),
		"an outside entity":      document(`<!ENTITY a SYSTEM "rdf_test.go">`, "&a;"),
	} {
		if _, err := statements(t, ReadXML, content); !fault.IsInput(err) {
			t.Errorf("%s: got %v, want an input error", name, err)
		}
	}
	if _, err := statements(t, ReadTurtle, "<a> <b> "+strings.Repeat("[ <b> ", 1e6)); !fault.IsInput(err) {
		t.Errorf("endless nesting: got %v, want an input error", err)
	}
}

func fuzzReader(f *testing.F, read func(*textfile.Text, func(Triple)) error, seed string) {
	f.Add(seed)
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := statements(t, read, content); err != nil && !fault.IsInput(err) {
			t.Fatalf("%v is not an input error", err)
		}
	})
}

func FuzzTurtle(f *testing.F) { fuzzReader(f, ReadTurtle, turtle) }
func FuzzXML(f *testing.F)    { fuzzReader(f, ReadXML, rdfXML) }
