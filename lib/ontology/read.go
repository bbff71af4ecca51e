package ontology

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// Options name the encoding of a file and the columns of a table. The zero
// value reads UTF-8, or whatever a byte-order mark announces, and the usual headers.
type Options = textfile.Options

// Read reads an OBO file, or a table of ids, labels, parents and synonyms,
// either of which may be packed. The path "-" is standard input.
func Read(ctx context.Context, path string, opts Options) (*Ontology, error) {
	t, err := textfile.OpenOne(ctx, path, opts.Encoding)
	if err != nil {
		return nil, err
	}
	defer func() { _ = t.Close() }()
	return read(ctx, t, opts)
}

// Parse reads the text of an OBO file or a table. The name is for messages.
func Parse(ctx context.Context, name, text string) (*Ontology, error) {
	t, err := textfile.Decode(ctx, name, strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	return read(ctx, t, Options{})
}

var (
	oboLine = regexp.MustCompile(`(?im)(^|\r)\s*(format-version:|\[\s*term\s*\])`)
	owlHead = regexp.MustCompile(`^\s*(<[?!a-zA-Z]|@prefix|@base|PREFIX |Prefix[(:]|Ontology[(:]|\{\s*"(graphs|@context)")`)
)

func read(ctx context.Context, t *textfile.Text, opts Options) (*Ontology, error) {
	var d *draft
	var err error
	switch isOBO := oboLine.MatchString(t.Head); {
	case owlHead.MatchString(t.Head), !isOBO && slices.Contains([]string{".owl", ".owx", ".ofn", ".omn", ".rdf", ".ttl", ".nt"}, t.Ext):
		return nil, fault.Inputf("%s: OWL, RDF and OBO Graphs are not read; convert the file to OBO with ROBOT "+
			"(robot convert --input FILE --check false --output ontology.obo), or download the ontology's .obo release", t.Name)
	case isOBO, t.Ext == ".obo":
		d, err = readOBO(t)
	default:
		d, err = readTable(ctx, t, opts)
	}
	if err != nil {
		return nil, err
	}
	return d.build()
}
