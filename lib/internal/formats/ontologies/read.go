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
	t, err := f.Text(ctx, d.Options.Encoding)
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
	oboLine = regexp.MustCompile(`(?im)(^|\r)\s*(format-version:|\[\s*term\s*\])`)
	owlHead = regexp.MustCompile(`^\s*(<[?!a-zA-Z]|@prefix|@base|PREFIX |Prefix[(:]|Ontology[(:]|\{\s*"(graphs|@context)")`)
)

// read reads a file in the format that its first lines or its extension show.
func (d *Draft) read(ctx context.Context, t *textfile.Text) error {
	d.files, d.loaded = append(d.files, t.Name), append(d.loaded, strings.TrimSuffix(path.Base(t.Name), ".gz"))
	switch isOBO := oboLine.MatchString(t.Head); {
	case owlHead.MatchString(t.Head), !isOBO && slices.Contains([]string{".owl", ".owx", ".ofn", ".omn", ".rdf", ".ttl", ".nt"}, t.Ext):
		return fault.Inputf("%s: OWL, RDF and OBO Graphs are not read; convert the file to OBO with ROBOT "+
			"(robot convert --input FILE --check false --output ontology.obo), or download the ontology's .obo release", t.Name)
	case isOBO, t.Ext == ".obo":
		return d.readOBO(t)
	}
	return d.readTable(ctx, t)
}
