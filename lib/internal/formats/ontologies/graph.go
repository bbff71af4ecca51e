package ontologies

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/formats/rdf"
	"github.com/termhood/termhood/lib/ontology"
)

// This file makes concepts of the statements of an OWL ontology or a SKOS vocabulary, whatever their syntax.

const (
	rdfs     = "http://www.w3.org/2000/01/rdf-schema#"
	owl      = "http://www.w3.org/2002/07/owl#"
	skos     = "http://www.w3.org/2004/02/skos/core#"
	skosXL   = "http://www.w3.org/2008/05/skos-xl#"
	obo      = "http://purl.obolibrary.org/obo/"
	oboInOwl = "http://www.geneontology.org/formats/oboInOwl#"
)

// A role is what a text says of a resource.
type role uint8

const (
	preferredLabel role = iota
	plainLabel
	exactSynonym
	narrowSynonym
	broadSynonym
	relatedSynonym
	alternativeTerm
	definitionText
	shortID
	alternativeID
	literalForm
)

var roles = map[string]role{
	skos + "prefLabel": preferredLabel, skosXL + "prefLabel": preferredLabel, rdfs + "label": plainLabel,
	skos + "altLabel": exactSynonym, skosXL + "altLabel": exactSynonym, oboInOwl + "hasExactSynonym": exactSynonym,
	oboInOwl + "hasNarrowSynonym": narrowSynonym, oboInOwl + "hasBroadSynonym": broadSynonym,
	oboInOwl + "hasRelatedSynonym": relatedSynonym, oboInOwl + "hasSynonym": relatedSynonym,
	skos + "hiddenLabel": relatedSynonym, skosXL + "hiddenLabel": relatedSynonym, obo + "IAO_0000118": alternativeTerm,
	obo + "IAO_0000115": definitionText, skos + "definition": definitionText,
	oboInOwl + "id": shortID, oboInOwl + "hasAlternativeId": alternativeID, skosXL + "literalForm": literalForm,
}

// A resource is what a graph says of one IRI.
type resource struct {
	name                           rdf.Term
	line                           int32
	isClass, isConcept, deprecated bool
	merged                         bool // It is said to be merged into its replacement.
	texts                          []text
	parents, replacedBy            []*resource
}

// A text is a literal, or a SKOS-XL label that holds one.
type text struct {
	value, language string
	role            role
	label           *resource
}

// A graph gathers the statements that matter to concepts.
type graph struct {
	*Draft
	resources map[rdf.Term]*resource
	order     []*resource
	// hasConcepts is set for a SKOS vocabulary, whose classes only describe its own structure.
	hasConcepts bool
	// hasScopes is set if synonyms are given as the OBO format gives them. If not, IAO's alternative terms are the synonyms.
	hasScopes bool
}

// readGraph adds the concepts among the statements that read passes on.
func (d *Draft) readGraph(read func(emit func(rdf.Triple)) error) error {
	g := &graph{Draft: d, resources: map[rdf.Term]*resource{}}
	if err := read(g.state); err != nil {
		return err
	}
	before := len(d.concepts)
	for _, r := range g.order {
		if g.isWanted(r) {
			d.add(g.concept(r), d.at(int(r.line)), nil)
		}
	}
	if len(d.concepts) == before && len(d.imports) == 0 {
		return fault.Inputf("%s: it holds no named OWL class and no SKOS concept", d.files[len(d.files)-1])
	}
	return nil
}

func (g *graph) resource(name rdf.Term, line int) *resource {
	name.Language = ""
	r := g.resources[name]
	if r == nil {
		r = &resource{name: name, line: int32(line)}
		g.resources[name], g.order = r, append(g.order, r)
	}
	return r
}

// state takes in one statement. Of blank nodes, such as restrictions and axioms, only labels matter.
func (g *graph) state(t rdf.Triple) {
	role, isText := roles[t.Predicate]
	if t.Subject.Kind == rdf.Blank && role != literalForm {
		return
	}
	subject := func() *resource { return g.resource(t.Subject, t.Line) }
	switch {
	case isText && t.Object.Kind == rdf.Literal:
		subject().texts = append(subject().texts, text{t.Object.Value, strings.ToLower(t.Object.Language), role, nil})
		g.hasScopes = g.hasScopes || exactSynonym <= role && role <= relatedSynonym && strings.HasPrefix(t.Predicate, oboInOwl)
	case isText && strings.HasPrefix(t.Predicate, skosXL):
		subject().texts = append(subject().texts, text{role: role, label: g.resource(t.Object, t.Line)})
	case t.Predicate == owl+"deprecated":
		subject().deprecated = strings.EqualFold(t.Object.Value, "true") || t.Object.Value == "1"
	case t.Predicate == obo+"IAO_0000231":
		subject().merged = t.Object.Value == obo+"IAO_0000227"
	case t.Predicate == obo+"IAO_0100001", t.Predicate == "http://purl.org/dc/terms/isReplacedBy":
		subject().replacedBy = append(subject().replacedBy, g.resource(rdf.Term{Value: t.Object.Value}, t.Line))
	case t.Object.Kind == rdf.IRI:
		g.stateLink(t, subject)
	}
}

// stateLink takes in a statement whose object is an IRI.
func (g *graph) stateLink(t rdf.Triple, subject func() *resource) {
	switch t.Predicate {
	case rdf.Namespace + "type":
		switch t.Object.Value {
		case owl + "Class", rdfs + "Class":
			subject().isClass, subject().line = true, int32(t.Line)
		case owl + "DeprecatedClass":
			subject().isClass, subject().deprecated = true, true
		case skos + "Concept":
			subject().isConcept, subject().line, g.hasConcepts = true, int32(t.Line), true
		case owl + "Ontology":
			g.loaded = append(g.loaded, t.Subject.Value)
		}
	case rdfs + "subClassOf", skos + "broader":
		r := subject()
		r.parents, r.isClass = append(r.parents, g.resource(t.Object, t.Line)), r.isClass || t.Predicate != skos+"broader"
	case skos + "narrower":
		child := g.resource(t.Object, t.Line)
		child.parents = append(child.parents, subject())
	case owl + "imports":
		g.imports = append(g.imports, imported{g.at(t.Line), t.Object.Value})
	}
}

func (g *graph) isWanted(r *resource) bool {
	isBuiltIn := strings.HasPrefix(r.name.Value, owl) || strings.HasPrefix(r.name.Value, oboInOwl) && r.texts == nil
	return r.name.Kind == rdf.IRI && (r.isConcept || r.isClass && !g.hasConcepts && !isBuiltIn)
}

func (g *graph) concept(r *resource) ontology.Concept {
	// Converters from OBO write each alt_id as a bare class that is merged into another. One that
	// has parents too is a live term whose id is also used as an alt_id, and the OBO edition keeps it.
	if r.merged && r.parents != nil {
		r.deprecated, r.replacedBy = false, nil
	}
	c := ontology.Concept{ID: r.id(), Obsolete: r.deprecated}
	if r.name.Value != c.ID && r.name.Value != obo+strings.Replace(c.ID, ":", "_", 1) {
		c.IRI = r.name.Value
	}
	for _, parent := range r.parents {
		switch parent.name.Value {
		case oboInOwl + "ObsoleteClass":
			c.Obsolete = true
		case owl + "Thing", rdfs + "Resource", r.name.Value:
		default:
			c.Parents = append(c.Parents, parent.id())
		}
	}
	for _, other := range r.replacedBy {
		c.ReplacedBy = append(c.ReplacedBy, other.id())
	}
	g.name(&c, r.literals())
	return c
}

// literals returns a resource's texts, with each SKOS-XL label replaced by its literal form.
func (r *resource) literals() []text {
	var all []text
	for _, t := range r.texts {
		if t.label == nil {
			all = append(all, t)
		} else if at := slices.IndexFunc(t.label.texts, func(form text) bool { return form.role == literalForm }); at >= 0 {
			all = append(all, text{t.label.texts[at].value, t.label.texts[at].language, t.role, nil})
		}
	}
	return all
}

// name gives a concept its label, and the synonyms and the definition that are in the label's language or in none.
func (g *graph) name(c *ontology.Concept, texts []text) {
	// The order of a graph's statements means nothing, so equals go by the alphabet.
	slices.SortFunc(texts, func(a, b text) int {
		return cmp.Or(g.preference(a.language)-g.preference(b.language), cmp.Compare(a.role, b.role), cmp.Compare(a.language, b.language), cmp.Compare(a.value, b.value))
	})
	language := cmp.Or(primary(g.Language), "en")
	if at := slices.IndexFunc(texts, func(t text) bool { return t.role <= plainLabel }); at >= 0 {
		c.Label, language = texts[at].value, cmp.Or(primary(texts[at].language), language)
	}
	scopes := map[role]ontology.Scope{narrowSynonym: ontology.Narrow, broadSynonym: ontology.Broad, relatedSynonym: ontology.Related}
	for _, t := range texts {
		switch {
		case t.role == alternativeID:
			c.AltIDs = append(c.AltIDs, t.value)
		case t.role == definitionText:
			c.Definition = cmp.Or(c.Definition, t.value)
		case t.language != "" && primary(t.language) != language, t.value == c.Label:
		case t.role <= relatedSynonym, t.role == alternativeTerm && !g.hasScopes:
			c.Synonyms = append(c.Synonyms, ontology.Name{Text: t.value, Scope: scopes[t.role]})
		}
	}
}

// preference orders language tags: the one that was asked for, then none, then English, then any other.
func (g *graph) preference(tag string) int {
	order := []bool{tag != "" && strings.EqualFold(tag, g.Language), tag != "" && primary(tag) == primary(g.Language), tag == "", tag == "en", primary(tag) == "en", true}
	return slices.Index(order, true)
}

// primary returns the language of a tag such as "en-GB".
func primary(tag string) string {
	language, _, _ := strings.Cut(strings.ToLower(tag), "-")
	return language
}

var (
	oboIRI      = regexp.MustCompile(`^http://purl\.obolibrary\.org/obo/([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z]+)*?)_([^_/#]+)$`)
	numberedIRI = regexp.MustCompile(`[/#]([A-Za-z][A-Za-z0-9]*)_(\d+)$`)
)

// id returns the id that the OBO edition has: GO:0005623 for ".../GO_0005623". An IRI of any other shape is its own id.
func (r *resource) id() string {
	if m := oboIRI.FindStringSubmatch(r.name.Value); m != nil {
		return m[1] + ":" + m[2]
	}
	if at := slices.IndexFunc(r.texts, func(t text) bool { return t.role == shortID }); at >= 0 && strings.Contains(r.texts[at].value, ":") {
		return r.texts[at].value
	}
	if m := numberedIRI.FindStringSubmatch(r.name.Value); m != nil && !r.isConcept {
		return m[1] + ":" + m[2]
	}
	return r.name.Value
}
