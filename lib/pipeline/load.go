package pipeline

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/tabular"
)

// FileOptions name the encoding of files and the columns of tables.
type FileOptions = textfile.Options

// ReadOptions say how to read a source. The zero value suits the built-in
// datasets, and files in UTF-8 with the usual headers.
type ReadOptions struct {
	FileOptions
	// Type keeps only the mentions of this type, such as Habitat, or of several separated by commas.
	//
	// By default a dataset gives those of its task and a file all that it has; "all" keeps every type.
	Type string `key:"type"`
	// Root is the id of the concept under which to predict.
	//
	// By default a dataset gives that of its task, and a file none.
	Root string `key:"root"`
	// Language chooses the labels of an OWL or SKOS ontology, such as fr. Those with no language come next, and then English.
	Language string `key:"lang"`
}

// An origin is where a value was read from.
type origin struct {
	sources []string
	content store.Recipe // of the sources
}

func newOrigin(ctx context.Context, sources ...string) (origin, error) {
	if len(sources) == 0 {
		return origin{}, fault.Inputf("name a file, a folder or a dataset to read, such as \"sample\"")
	}
	digests := make([]string, len(sources))
	for i, source := range sources {
		var err error
		if digests[i], err = load.Digest(ctx, source); err != nil {
			return origin{}, err
		}
	}
	return origin{slices.Clone(sources), readFrom(digestID(digests...), sources...)}, nil
}

// startReading resolves the options and identifies the sources.
func startReading(ctx context.Context, opts ReadOptions, sources ...string) (ReadOptions, origin, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return opts, origin{}, err
	}
	from, err := newOrigin(ctx, sources...)
	return opts, from, err
}

func (o origin) String() string {
	const listed = 4
	if len(o.sources) > listed {
		return strings.Join(o.sources[:listed], ", ") + " and others"
	}
	return strings.Join(o.sources, ", ")
}

// builtin reports whether every source is a dataset's name.
func (o origin) builtin() bool {
	return !slices.ContainsFunc(o.sources, func(s string) bool { return !load.Builtin(s) })
}

// credits describes the datasets among the sources, and gives their credits.
func (o origin) credits() string {
	var credits []string
	for _, source := range o.sources {
		info, ok := load.Lookup(source)
		if credit := info.Title + ". " + info.Credit + ". " + info.Licence + "."; ok && !slices.Contains(credits, credit) {
			credits = append(credits, credit)
		}
	}
	return strings.Join(credits, " ")
}

// show shows a value's records under its sources. It leaves out their folders,
// so that a notebook's output does not depend on where it ran.
func (o origin) show(kind string, records *tabular.Table) (map[string][]byte, error) {
	var named origin
	for _, source := range o.sources {
		if !load.Builtin(source) {
			source = filepath.Base(source)
		}
		named.sources = append(named.sources, source)
	}
	if records.Title, records.Note = kind, o.credits(); len(o.sources) > 0 {
		records.Title += " of " + named.String()
	}
	return records.MIMEBundle()
}

// A Task is a dataset for normalization: an ontology, and mentions of its
// concepts in parts.
type Task struct {
	// Ontology has the root of the task's type of mention.
	Ontology *Ontology
	// Test has no gold concepts in Bacteria Biotope, and is nil for NCBI disease.
	Train, Dev, Test *Mentions
	// Text is the text of all the parts.
	Text *Corpus
}

// LoadTask loads "sample", "bb3-2016", "bb4-2019" or "ncbi-disease". Of
// Bacteria Biotope it takes the habitats.
func LoadTask(ctx context.Context, name string) (*Task, error) {
	return LoadTaskWith(ctx, ReadOptions{}, name)
}

// LoadTaskWith is [LoadTask] for another type of mention or another root.
func LoadTaskWith(ctx context.Context, opts ReadOptions, name string) (*Task, error) {
	var tasks []string
	for _, info := range load.List() {
		if slices.Contains(info.Parts, "train") {
			tasks = append(tasks, info.Name)
		}
	}
	if !slices.Contains(tasks, name) {
		return nil, fault.Inputf("there is no task %q; %s", name, fault.Suggest(name, tasks))
	}
	t := &Task{}
	var err error
	if t.Ontology, err = LoadOntologyWith(ctx, opts, name); err != nil {
		return nil, err
	}
	parts := []**Mentions{&t.Train, &t.Dev, &t.Test}
	info, _ := load.Lookup(name)
	for i, part := range info.Parts {
		if *parts[i], err = LoadMentionsWith(ctx, opts, name+"/"+part); err != nil {
			return nil, err
		}
	}
	if t.Text, err = LoadCorpus(ctx, name); err != nil {
		return nil, err
	}
	return t, nil
}

// Table has a row for each part and one for their total, with the columns of
// [Mentions.Table] after "part".
func (t *Task) Table() *tabular.Table {
	type counts = records.Mentions // under a name that does not hide its field Mentions
	type row struct {
		Part string
		counts
	}
	var rows []row
	var all []*Mentions
	for i, part := range []*Mentions{t.Train, t.Dev, t.Test} {
		if part != nil {
			all, rows = append(all, part), append(rows, row{[]string{"train", "dev", "test"}[i], part.counts()})
		}
	}
	return tabular.FromRecords(append(rows, row{"total", JoinMentions(all...).counts()})...)
}

// MIMEBundle shows the task's size and credit in a notebook.
func (t *Task) MIMEBundle() (map[string][]byte, error) {
	var from origin
	if t.Ontology != nil {
		from = t.Ontology.from
	}
	return from.show("Task", t.Table())
}
