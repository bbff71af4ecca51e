package ontologies

import (
	"encoding/json"
	"errors"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/formats/rdf"
)

// oboGraphs is the part of an OBO Graphs file that concepts need.
type oboGraphs struct {
	Graphs []struct {
		ID    string
		Nodes []oboNode
		Edges []struct{ Sub, Pred, Obj string }
	}
}

type oboNode struct {
	ID, Lbl, Type string
	Meta          struct {
		Deprecated                    bool
		Definition                    struct{ Val string }
		Synonyms, BasicPropertyValues []struct{ Pred, Val string }
	}
}

// readOBOGraphs passes on an OBO Graphs file as the statements of the OWL that it was made from.
func readOBOGraphs(t *textfile.Text, emit func(rdf.Triple)) error {
	var file oboGraphs
	if err := json.NewDecoder(t).Decode(&file); fault.IsInput(err) {
		return err
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.Inputf("%s: this is not valid JSON at byte %d: %w", t.Name, syntax.Offset, err)
	} else if err != nil {
		return fault.Inputf("%s: this is not an OBO Graphs file, or it is cut short: %w", t.Name, err)
	}
	state := func(subject, predicate string, kind rdf.Kind, object string) {
		if object != "" {
			emit(rdf.Triple{Subject: rdf.Term{Value: subject}, Predicate: predicate, Object: rdf.Term{Kind: kind, Value: object}, Line: 1})
		}
	}
	for _, g := range file.Graphs {
		state(g.ID, rdf.Namespace+"type", rdf.IRI, owl+"Ontology")
		for _, n := range g.Nodes {
			if n.Type == "CLASS" || n.Type == "" && n.Lbl != "" {
				state(n.ID, rdf.Namespace+"type", rdf.IRI, owl+"Class")
			}
			state(n.ID, rdfs+"label", rdf.Literal, n.Lbl)
			state(n.ID, obo+"IAO_0000115", rdf.Literal, n.Meta.Definition.Val)
			if n.Meta.Deprecated {
				state(n.ID, owl+"deprecated", rdf.Literal, "true")
			}
			for _, synonym := range n.Meta.Synonyms {
				state(n.ID, oboInOwl+synonym.Pred, rdf.Literal, synonym.Val)
			}
			for _, property := range n.Meta.BasicPropertyValues {
				state(n.ID, property.Pred, rdf.Literal, property.Val)
			}
		}
		for _, e := range g.Edges {
			if e.Pred == "is_a" {
				state(e.Sub, rdfs+"subClassOf", rdf.IRI, e.Obj)
			}
		}
	}
	return nil
}
