package ontology

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// A draft is an ontology as a file states it, before any check.
type draft struct {
	file     string
	entries  []entry
	warnings []string
	// byLabel lets a parent be named by its label, as tables often do.
	byLabel bool
}

type entry struct {
	Concept
	line  int
	links []link
}

type link struct {
	to   string
	line int
}

func (d *draft) where(line int) string {
	if d.file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", d.file, line)
}

func (d *draft) warn(line int, format string, args ...any) {
	d.warnings = append(d.warnings, d.where(line)+fmt.Sprintf(format, args...))
}

func (d *draft) build() (*Ontology, error) {
	live, obsolete, err := d.merge()
	if err != nil {
		return nil, err
	}
	if len(live) == 0 {
		return nil, fault.Inputf("%sthe ontology has no concepts", d.where(1))
	}
	o := &Ontology{parents: make([][]int, len(live)), children: make([][]int, len(live))}
	for _, e := range live {
		o.concepts = append(o.concepts, e.tidy())
	}
	for _, e := range obsolete {
		e.Label = obsoleteMark.ReplaceAllString(e.Label, "")
		o.obsolete = append(o.obsolete, e.tidy())
	}
	o.indexIDs(obsolete)
	d.link(o, live)
	o.warnings = d.warnings
	if err := o.checkAcyclic(func(i int) string { return d.where(live[i].line) }); err != nil {
		return nil, err
	}
	return o, nil
}

// merge sorts the entries by id and joins those that share one.
func (d *draft) merge() (live, obsolete []entry, err error) {
	for i := range d.entries {
		e := &d.entries[i]
		if e.ID, e.Label = textfile.Clean(e.ID), textfile.Clean(e.Label); e.ID == "" {
			return nil, nil, fault.Inputf("%sa concept has no id", d.where(e.line))
		}
	}
	slices.SortStableFunc(d.entries, func(a, b entry) int { return strings.Compare(a.ID, b.ID) })
	for i := 0; i < len(d.entries); {
		e := d.entries[i]
		e.Synonyms, e.AltIDs = slices.Clip(e.Synonyms), slices.Clip(e.AltIDs)
		for i++; i < len(d.entries) && d.entries[i].ID == e.ID; i++ {
			d.absorb(&e, d.entries[i])
		}
		if e.Obsolete {
			obsolete = append(obsolete, e)
		} else {
			live = append(live, e)
		}
	}
	return live, obsolete, nil
}

func (d *draft) absorb(e *entry, again entry) {
	if e.Label = cmp.Or(e.Label, again.Label); again.Label != "" && again.Label != e.Label {
		d.warn(again.line, "%s is already %q, so %q becomes a synonym", e.ID, e.Label, again.Label)
		e.Synonyms = append(e.Synonyms, Name{Text: again.Label})
	}
	e.Synonyms = append(e.Synonyms, again.Synonyms...)
	e.AltIDs = append(e.AltIDs, again.AltIDs...)
	e.links = append(e.links, again.links...)
	e.ReplacedBy = append(e.ReplacedBy, again.ReplacedBy...)
	e.Obsolete = e.Obsolete || again.Obsolete
}

// obsoleteMark matches the ways in which ontologies mark the label of an obsolete concept.
var obsoleteMark = regexp.MustCompile(`(?i)^(obsolete|deprecated)[ _:-]+| *[(\[](obsolete|deprecated)[)\]]$`)

// tidy returns the concept with clean names, none repeated, and no parents yet.
func (e entry) tidy() Concept {
	c := e.Concept
	c.Synonyms, c.Definition, c.Parents = distinctNames(c.Synonyms, c.Label), textfile.Clean(c.Definition), nil
	c.AltIDs, c.ReplacedBy = distinct(c.AltIDs, c.ID), distinct(c.ReplacedBy, c.ID)
	return c
}

// distinctNames cleans synonyms and drops those that are empty or equal to the
// label. One that is repeated keeps its closest scope.
func distinctNames(synonyms []Name, label string) []Name {
	var kept []Name
	places := map[string]int{}
	for _, s := range synonyms {
		s.Text = textfile.Clean(s.Text)
		if at, seen := places[s.Text]; seen {
			kept[at].Scope = min(kept[at].Scope, s.Scope)
		} else if s.Text != "" && s.Text != label {
			places[s.Text] = len(kept)
			kept = append(kept, s)
		}
	}
	return kept
}

// distinct cleans names, and drops those that are empty, repeated or equal to main.
func distinct(names []string, main string) []string {
	var kept []string
	seen := map[string]bool{"": true, main: true}
	for _, name := range names {
		if name = textfile.Clean(name); !seen[name] {
			seen[name] = true
			kept = append(kept, name)
		}
	}
	return kept
}

// indexIDs lets an id win over an alternative id, and either over a loose form.
func (o *Ontology) indexIDs(obsolete []entry) {
	o.index, o.loose = make(map[string]int, o.Len()), make(map[string]int, 2*o.Len())
	claim := func(id string, i int) {
		if _, taken := o.index[id]; !taken {
			o.index[id] = i
		}
	}
	for i, c := range o.concepts {
		claim(c.ID, i)
	}
	for i, c := range o.concepts {
		for _, alt := range c.AltIDs {
			claim(alt, i)
		}
	}
	for _, e := range obsolete {
		if len(e.ReplacedBy) == 1 {
			if i, ok := o.index[e.ReplacedBy[0]]; ok {
				claim(e.ID, i)
			}
		}
	}
	for id, i := range o.index {
		full := looseID(id)
		forms := []string{full}
		if _, bare, ok := strings.Cut(full, ":"); ok && !strings.Contains(bare, ":") {
			forms = append(forms, bare)
		}
		for _, form := range forms {
			if other, taken := o.loose[form]; taken && other != i {
				o.loose[form] = -1
			} else {
				o.loose[form] = i
			}
		}
	}
}

// link resolves each entry's parents.
func (d *draft) link(o *Ontology, live []entry) {
	labelled := map[string][]int{}
	for i := 0; d.byLabel && i < len(live); i++ {
		labelled[live[i].Label] = append(labelled[live[i].Label], i)
	}
	for i, e := range live {
		for _, l := range e.links {
			p, ok := o.Index(textfile.Clean(l.to))
			if named := labelled[l.to]; !ok && len(named) == 1 {
				p, ok = named[0], true
			}
			switch {
			case l.to == "":
				d.warn(l.line, "%s has an empty is_a", e.ID)
			case !ok:
				d.warn(l.line, "the parent %s of %s is not a concept here, or is obsolete; the link is dropped", l.to, e.ID)
			default:
				o.parents[i] = append(o.parents[i], p)
			}
		}
		slices.Sort(o.parents[i])
		if o.parents[i] = slices.Compact(o.parents[i]); len(o.parents[i]) == 0 {
			o.roots = append(o.roots, i)
		}
		for _, p := range o.parents[i] {
			o.children[p] = append(o.children[p], i)
			o.concepts[i].Parents = append(o.concepts[i].Parents, o.concepts[p].ID)
		}
	}
}
