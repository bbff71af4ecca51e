// Package ontologies reads ontologies from the files that people have. Several
// files make one ontology: each is read into a [Draft], which is then built.
//
// No reader opens an address or a file that an ontology names.
package ontologies

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/ontology"
)

// A Draft is an ontology as its files state it, before any check. The zero
// value is empty, and reads files in UTF-8 with the usual headers.
type Draft struct {
	// Options name the encoding of files and the columns of tables.
	Options textfile.Options
	// Language is the language whose labels are preferred, in the formats that have several.
	Language string

	files    []string
	concepts []ontology.Concept
	places   []place // of each concept
	// links are the places of each concept's parents, where they have lines of their own.
	links map[int][]place
	// byLabel lists the concepts that come from tables, whose parents may be given by label.
	byLabel []int

	imports  []imported
	loaded   []string // the names under which other files could import those that were read
	warnings []string
}

// A place is a line of one of the draft's files.
type place struct{ file, line int32 }

// An imported ontology is one that a file asks to have loaded with it.
type imported struct {
	place
	address string
}

// at returns the place of a line in the file being read.
func (d *Draft) at(line int) place { return place{int32(len(d.files) - 1), int32(line)} }

func (d *Draft) where(p place) string { return fmt.Sprintf("%s:%d", d.files[p.file], p.line) }

func (d *Draft) warn(line int, format string, args ...any) {
	d.warnings = append(d.warnings, d.where(d.at(line))+": "+fmt.Sprintf(format, args...))
}

// add adds a concept. Links are the places of its parents, or nil if they stand where it does.
func (d *Draft) add(c ontology.Concept, at place, links []place) {
	if links != nil {
		if d.links == nil {
			d.links = map[int][]place{}
		}
		d.links[len(d.concepts)] = links
	}
	d.concepts, d.places = append(d.concepts, c), append(d.places, at)
}

// Build checks the draft and returns its ontology. What was doubtful in the
// files goes to the context as warnings.
func (d *Draft) Build(ctx context.Context) (*ontology.Ontology, error) {
	d.warnOfImports(ctx)
	if len(d.concepts) == 0 {
		return nil, fault.Inputf("%s: the ontology has no concepts", strings.Join(d.files, ", "))
	}
	if err := d.checkBareIDs(); err != nil {
		return nil, err
	}
	d.findParentsByLabel()
	o, err := ontology.NewAt(d.concepts, func(i, parent int) string {
		if links := d.links[i]; parent >= 0 && links != nil {
			return d.where(links[parent])
		}
		return d.where(d.places[i])
	})
	if err != nil {
		return nil, err
	}
	progress.WarnOfSome(ctx, "the ontology", d.warnings)
	progress.WarnOfSome(ctx, "the ontology", o.Warnings())
	return o, nil
}

// warnOfImports names each import that is not among the files that were read.
func (d *Draft) warnOfImports(ctx context.Context) {
	for _, i := range d.imports {
		if !slices.Contains(d.loaded, i.address) && !slices.Contains(d.loaded, path.Base(i.address)) {
			progress.Warn(ctx, fmt.Sprintf("%s: the import %.200s is not loaded; to have its concepts, name its file as one more ontology", d.where(i.place), i.address))
		}
	}
}

// checkBareIDs refuses two files that give one id without a prefix, such as
// "1", to different concepts. Each file has numbered its own, and merging them would be wrong.
func (d *Draft) checkBareIDs() error {
	first := map[string]int{}
	for i := 0; len(d.files) > 1 && i < len(d.concepts); i++ {
		c := d.concepts[i]
		if c.Label == "" || strings.Contains(c.ID, ":") {
			continue
		}
		if j, seen := first[c.ID]; !seen {
			first[c.ID] = i
		} else if label := d.concepts[j].Label; d.places[j].file != d.places[i].file && !strings.EqualFold(label, c.Label) {
			return fault.Inputf("%s: the id %s is %q here and %q at %s; give each ontology's ids a prefix of its own, as in A:%[2]s",
				d.where(d.places[i]), c.ID, c.Label, label, d.where(d.places[j]))
		}
	}
	return nil
}

// findParentsByLabel replaces a parent that a table gives by its label with
// its id, if exactly one concept has that label.
func (d *Draft) findParentsByLabel() {
	if d.byLabel == nil {
		return
	}
	ids := map[string]string{} // by label, and by id; empty if several concepts have the label
	for _, c := range d.concepts {
		if id, taken := ids[c.Label]; taken && id != c.ID && !c.Obsolete {
			ids[c.Label] = ""
		} else if !c.Obsolete {
			ids[c.Label] = c.ID
		}
	}
	for _, c := range d.concepts {
		ids[c.ID] = c.ID
	}
	for _, i := range d.byLabel {
		for k, parent := range d.concepts[i].Parents {
			if id := ids[parent]; id != "" {
				d.concepts[i].Parents[k] = id
			}
		}
	}
}
