package glossary

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
)

var (
	// turtleString escapes what Turtle 1.1 forbids between double quotes (its rule 22).
	turtleString = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	// plainIRI matches an absolute IRI that Turtle takes as it stands (its rule 18).
	plainIRI = regexp.MustCompile("^[A-Za-z][A-Za-z0-9+.-]*:[^\\x00-\\x20<>\"{}|^`\\\\]+$")
)

// WriteSKOS writes the entries that are not rejected as a concept scheme of SKOS, in Turtle.
func (g *Glossary) WriteSKOS(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix glossary: <urn:termhood:glossary:> .\n\n")
	fmt.Fprintln(out, "glossary:scheme a skos:ConceptScheme .")
	say := func(property, text string) {
		if text != "" {
			fmt.Fprintf(out, " ;\n  skos:%s \"%s\"@%s", property, turtleString.Replace(text), g.Language)
		}
	}
	link := func(property string, to ...*Entry) {
		for _, e := range to {
			fmt.Fprintf(out, " ;\n  skos:%s glossary:%s", property, e.ID())
		}
	}
	match := func(property, inWords string, c *Concept) {
		if c != nil && plainIRI.MatchString(c.IRI) {
			fmt.Fprintf(out, " ;\n  skos:%s <%s>", property, c.IRI)
		} else if c != nil {
			say("editorialNote", fmt.Sprintf("%s: %s (%s)", inWords, c.Label, c.ID))
		}
	}

	for _, e := range g.accepted() {
		fmt.Fprintf(out, "\nglossary:%s a skos:Concept ;\n  skos:inScheme glossary:scheme", e.ID())
		say("prefLabel", e.Term)
		for _, name := range append(e.otherForms(), e.Acronym, e.LongForm) {
			say("altLabel", name)
		}
		for i, s := range e.Sentences {
			if i == 0 && s.Defining {
				say("definition", s.Text+" ("+s.Source+")")
			} else {
				say("example", s.Text+" ("+s.Source+")")
			}
		}
		say("editorialNote", e.Verdict.Note)

		if e.Broader != nil {
			link("broader", e.Broader)
		} else {
			fmt.Fprint(out, " ;\n  skos:topConceptOf glossary:scheme")
		}
		link("narrower", e.Narrower...)
		link("related", e.Related...)
		match("closeMatch", "Concept", e.Concept)
		match("broadMatch", "Suggested parent", e.Parent)
		fmt.Fprintln(out, " .")
	}
	return out.Flush()
}
