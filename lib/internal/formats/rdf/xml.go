package rdf

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/textfile"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// An element is an open element of RDF/XML. Nodes and properties alternate, from the outside in.
type element struct {
	holds          content
	base, language string
	// subject and predicate begin the statement that a property makes.
	subject   Term
	predicate string
	// object is the node whose properties the children are.
	object Term
	done   bool // the property's statement has been made
	items  int  // the rdf:li so far
	text   *strings.Builder
}

// content says what the children of an element are.
type content uint8

const (
	nodes      content = iota // rdf:RDF
	properties                // a node
	oneValue                  // a property: a text or one node
	collection                // a property with parseType="Collection"
	markup                    // a property with parseType="Literal", and all within it
)

type xmlParser struct {
	emit func(Triple)
	open []element
	line int
	blanks
}

// ReadXML calls emit for each statement of an RDF/XML document. Of an XML literal it keeps
// the text alone, and it leaves out the reification that rdf:ID on a property implies.
func ReadXML(t *textfile.Text, emit func(Triple)) error {
	p := &xmlParser{emit: emit, open: []element{{}}}
	return t.WalkXML(func(token xml.Token, _ []string, line int) error {
		p.line = line
		switch token := token.(type) {
		case xml.StartElement:
			p.start(token)
		case xml.CharData:
			if text := p.open[len(p.open)-1].text; text != nil {
				text.Write(token)
			}
		case xml.EndElement:
			p.end()
		}
		return nil
	})
}

func (p *xmlParser) state(subject Term, predicate string, object Term) {
	p.emit(Triple{subject, predicate, object, p.line})
}

func (p *xmlParser) start(tag xml.StartElement) {
	parent := &p.open[len(p.open)-1]
	e := element{base: parent.base, language: parent.language}
	for _, a := range tag.Attr {
		switch a.Name {
		case xml.Name{Space: xmlNamespace, Local: "base"}:
			e.base = resolve(e.base, a.Value)
		case xml.Name{Space: xmlNamespace, Local: "lang"}:
			e.language = a.Value
		}
	}

	switch {
	case parent.holds == markup:
		e.holds, e.text, e.done = markup, parent.text, true
	case len(p.open) == 1 && tag.Name == xml.Name{Space: Namespace, Local: "RDF"}:
	case parent.holds == properties:
		p.startProperty(&e, parent, tag)
	default:
		p.startNode(&e, parent, tag)
	}
	p.open = append(p.open, e)
}

// syntax returns one of the attributes that RDF/XML itself defines. Old files give them no prefix.
func syntax(tag xml.StartElement, name string) (value string, ok bool) {
	for _, a := range tag.Attr {
		if a.Name.Local == name && (a.Name.Space == Namespace || a.Name.Space == "") {
			return a.Value, true
		}
	}
	return "", false
}

// named returns the node that a tag names, by the attribute for its IRI or by rdf:nodeID.
func named(e *element, tag xml.StartElement, attribute string) (node Term, ok bool) {
	if iri, ok := syntax(tag, attribute); ok {
		return Term{Value: resolve(e.base, iri)}, true
	}
	label, ok := syntax(tag, "nodeID")
	return Term{Kind: Blank, Value: label}, ok
}

func (p *xmlParser) startNode(e, parent *element, tag xml.StartElement) {
	node, ok := named(e, tag, "about")
	if id, hasID := syntax(tag, "ID"); hasID {
		node = Term{Value: resolve(e.base, "#"+id)}
	} else if !ok {
		node = p.next()
	}
	e.holds, e.object = properties, node

	switch parent.holds {
	case oneValue:
		p.state(parent.subject, parent.predicate, node)
		parent.done, parent.text = true, nil
	case collection:
		cell := p.next()
		p.state(parent.subject, parent.predicate, cell)
		p.state(cell, Namespace+"first", node)
		parent.subject, parent.predicate = cell, Namespace+"rest"
	}
	if tag.Name != (xml.Name{Space: Namespace, Local: "Description"}) {
		p.state(node, Namespace+"type", Term{Value: tag.Name.Space + tag.Name.Local})
	}
	p.stateAttributes(e, node, tag)
}

// isProperty reports whether an attribute is a statement, and not a part of the syntax.
func isProperty(a xml.Attr) bool {
	if a.Name.Space == Namespace {
		return !strings.Contains(" about ID nodeID resource parseType datatype ", " "+a.Name.Local+" ")
	}
	return a.Name.Space != "" && a.Name.Space != "xmlns" && a.Name.Space != xmlNamespace
}

func (p *xmlParser) stateAttributes(e *element, node Term, tag xml.StartElement) {
	for _, a := range tag.Attr {
		switch {
		case a.Name == xml.Name{Space: Namespace, Local: "type"}:
			p.state(node, Namespace+"type", Term{Value: resolve(e.base, a.Value)})
		case isProperty(a):
			p.state(node, a.Name.Space+a.Name.Local, Term{Literal, a.Value, e.language})
		}
	}
}

func (p *xmlParser) startProperty(e, parent *element, tag xml.StartElement) {
	e.subject, e.predicate = parent.object, tag.Name.Space+tag.Name.Local
	if e.predicate == Namespace+"li" {
		parent.items++
		e.predicate = Namespace + "_" + strconv.Itoa(parent.items)
	}
	object, isNamed := named(e, tag, "resource")
	switch parseType, hasType := syntax(tag, "parseType"); {
	case parseType == "Collection":
		e.holds = collection
	case parseType == "Resource":
		e.holds, e.object, e.done = properties, p.next(), true
		p.state(e.subject, e.predicate, e.object)
	case hasType:
		e.holds, e.text, e.language = markup, new(strings.Builder), ""
	case isNamed || slices.ContainsFunc(tag.Attr, isProperty):
		if e.holds, e.done = markup, true; !isNamed {
			object = p.next()
		}
		p.state(e.subject, e.predicate, object)
		p.stateAttributes(e, object, tag)
	default:
		e.holds, e.text = oneValue, new(strings.Builder)
	}
	if _, typed := syntax(tag, "datatype"); typed {
		e.language = ""
	}
}

func (p *xmlParser) end() {
	e := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	switch {
	case e.holds == collection:
		p.state(e.subject, e.predicate, Term{Value: Namespace + "nil"})
	case e.text != nil && !e.done:
		p.state(e.subject, e.predicate, Term{Literal, e.text.String(), e.language})
	}
}
