package ontologies

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/formats/rdf"
)

// Read adds the ontologies under a path, which is a file, a folder, an archive
// or "-" for standard input. In a folder or archive, a file that is no
// ontology is passed over with a warning.
func (d *Draft) Read(ctx context.Context, path string) error {
	set, err := textfile.Open(ctx, path)
	if err != nil {
		return err
	}
	defer set.Close()
	files := slices.DeleteFunc(set.Files, textfile.File.IsNotice)
	if len(files) == 0 {
		return fault.Inputf("%s: there are no files to read", path)
	}
	var skipped []error
	for _, f := range files {
		if err := d.readFile(ctx, f); errors.Is(err, textfile.ErrNoColumn) || err != nil && f.Unreadable() != "" {
			skipped = append(skipped, err)
		} else if err != nil {
			return err
		}
	}
	if len(skipped) == len(files) {
		return skipped[0]
	}
	for _, err := range skipped {
		progress.Warn(ctx, "passed over "+err.Error())
	}
	return nil
}

func (d *Draft) readFile(ctx context.Context, f textfile.File) error {
	t, err := f.Text(ctx, d.Options)
	if err != nil {
		return err
	}
	defer func() { _ = t.Close() }()
	return d.read(ctx, t)
}

// Parse adds the ontology that a text holds. The name is for messages.
func (d *Draft) Parse(ctx context.Context, name, text string) error {
	t, err := textfile.Decode(ctx, name, strings.NewReader(text), "")
	if err != nil {
		return err
	}
	return d.read(ctx, t)
}

var (
	oboLine     = regexp.MustCompile(`(?im)(^|\r)\s*(format-version:|\[\s*term\s*\])`)
	turtleHead  = regexp.MustCompile(`\A(\s|#.*\n)*((?i:@?prefix|@?base)\s+([\w.-]*:\s*)?<|(<\w+:[^>\s]*>|_:\w+)\s+(<|a\s))`)
	xmlHead     = regexp.MustCompile(`\A\s*<[?!a-zA-Z]`)
	graphsHead  = regexp.MustCompile(`\A\s*\{[\s\S]*?"graphs"\s*:\s*\[`)
	otherSyntax = regexp.MustCompile(`\A(\s|#.*\n)*(Prefix[(:]|Ontology[(:]|\[?\s*\{\s*"@(context|id|graph)")|\A\s*(<[?!][^>]*>\s*)*(\]>\s*)?<(owl:)?Ontology\s[^>]*ontologyIRI`)
)

// read reads a file in the format that its first lines or its extension show.
func (d *Draft) read(ctx context.Context, t *textfile.Text) error {
	d.files, d.loaded = append(d.files, t.Name), append(d.loaded, strings.TrimSuffix(path.Base(t.Name), ".gz"))
	var statements func(*textfile.Text, func(rdf.Triple)) error
	switch {
	case otherSyntax.MatchString(t.Head), slices.Contains([]string{".owx", ".ofn", ".omn", ".jsonld"}, t.Ext):
		return fault.Inputf("%s: OWL/XML, the functional and Manchester syntaxes and JSON-LD are not read; save the ontology as RDF/XML or Turtle", t.Name)
	case turtleHead.MatchString(t.Head), t.Ext == ".ttl", t.Ext == ".nt":
		statements = rdf.ReadTurtle
	case xmlHead.MatchString(t.Head):
		statements = rdf.ReadXML
	case graphsHead.MatchString(t.Head):
		statements = readOBOGraphs
	case oboLine.MatchString(t.Head), t.Ext == ".obo":
		return d.readOBO(t)
	default:
		return d.readTable(ctx, t)
	}
	return d.readGraph(func(emit func(rdf.Triple)) error { return statements(t, emit) })
}
