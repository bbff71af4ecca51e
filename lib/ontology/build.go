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

// maxDepth bounds a chain of is_a links, and with it each concept's ancestors.
const maxDepth = 1000

// New builds an ontology. Concepts that share an id are merged, a parent that
// is not among the concepts is dropped with a warning, and a cycle is an error.
func New(concepts []Concept) (*Ontology, error) { return NewAt(concepts, nil) }

// NewAt is [New] for a reader of files, whose errors and warnings say where
// the fault is. The function place returns "file:line" for concepts[i] when
// parent is negative, and otherwise for concepts[i].Parents[parent].
func NewAt(concepts []Concept, place func(i, parent int) string) (*Ontology, error) {
	b := &builder{Ontology: &Ontology{}, given: concepts, place: place}
	if err := b.merge(); err != nil {
		return nil, err
	}
	b.indexIDs()
	b.indexReplacements()
	b.link()
	if err := b.checkAcyclic(); err != nil {
		return nil, err
	}
	return b.Ontology, nil
}

// A builder turns the concepts as they were given into an ontology.
type builder struct {
	*Ontology
	given []Concept
	place func(i, parent int) string
	// sources lists, for each live concept, the given ones that were merged into it.
	sources [][]int
	// obsoleteSources has, for each obsolete concept, the first that gave it.
	obsoleteSources []int
}

// where starts a message about a given concept, or about one of its parents.
func (b *builder) where(i, parent int) string {
	if b.place == nil {
		return ""
	}
	return b.place(i, parent) + ": "
}

func (b *builder) warn(i, parent int, format string, args ...any) {
	b.warnings = append(b.warnings, b.where(i, parent)+fmt.Sprintf(format, args...))
}

// obsoleteMark matches the ways in which ontologies mark the label of an obsolete concept.
var obsoleteMark = regexp.MustCompile(`(?i)^(obsolete|deprecated)[ _:-]+| *[(\[](obsolete|deprecated)[)\]]$`)

// merge sorts the concepts by id, joins those that share one, and sets the obsolete ones apart.
func (b *builder) merge() error {
	ids, order := make([]string, len(b.given)), make([]int, len(b.given))
	for i, c := range b.given {
		if ids[i], order[i] = textfile.Clean(c.ID), i; ids[i] == "" {
			return fault.Inputf("%sa concept has no id", b.where(i, -1))
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(strings.Compare(ids[i], ids[j]), i-j) })

	b.concepts = make([]Concept, 0, len(order))
	for len(order) > 0 {
		n := 1
		for n < len(order) && ids[order[n]] == ids[order[0]] {
			n++
		}
		if c := b.join(ids[order[0]], order[:n]); c.Obsolete {
			b.obsolete, b.obsoleteSources = append(b.obsolete, c), append(b.obsoleteSources, order[0])
		} else {
			b.concepts, b.sources = append(b.concepts, c), append(b.sources, order[:n])
		}
		order = order[n:]
	}
	if b.Len() == 0 {
		return fault.Inputf("the ontology has no concepts that are not obsolete")
	}
	return nil
}

// join makes one concept, with clean names and no parents yet, of the given ones that share an id.
func (b *builder) join(id string, sources []int) Concept {
	c := Concept{ID: id, Obsolete: slices.ContainsFunc(sources, func(i int) bool { return b.given[i].Obsolete })}
	for _, i := range sources {
		part := b.given[i]
		label := textfile.Clean(part.Label)
		if c.Obsolete {
			label = obsoleteMark.ReplaceAllString(label, "")
		}
		if c.Label = cmp.Or(c.Label, label); label != "" && label != c.Label {
			b.warn(i, -1, "%s is already %q, so %q becomes a synonym", id, c.Label, label)
			c.Synonyms = append(c.Synonyms, Name{Text: label})
		}
		c.Definition, c.IRI = cmp.Or(c.Definition, textfile.Clean(part.Definition)), cmp.Or(c.IRI, part.IRI)
		c.Synonyms = append(c.Synonyms, part.Synonyms...)
		c.AltIDs = append(c.AltIDs, part.AltIDs...)
		c.ReplacedBy = append(c.ReplacedBy, part.ReplacedBy...)
	}
	c.Synonyms, c.AltIDs, c.ReplacedBy = distinctNames(c.Synonyms, c.Label), distinctIDs(c.AltIDs, id), distinctIDs(c.ReplacedBy, "")
	return c
}

// distinctNames cleans synonyms in place, and drops those that are empty or
// equal to the label. One that is repeated keeps its closest scope.
func distinctNames(synonyms []Name, label string) []Name {
	kept, places := synonyms[:0], map[string]int{}
	for _, s := range synonyms {
		s.Text = textfile.Clean(s.Text)
		if at, seen := places[s.Text]; seen {
			kept[at].Scope = min(kept[at].Scope, s.Scope)
		} else if s.Text != "" && s.Text != label {
			places[s.Text], kept = len(kept), append(kept, s)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return slices.Clip(kept)
}

// distinctIDs cleans ids, and drops those that are empty, repeated or equal to own.
func distinctIDs(ids []string, own string) []string {
	var kept []string
	seen := map[string]bool{"": true, own: true}
	for _, id := range ids {
		if id = textfile.Clean(id); !seen[id] {
			seen[id], kept = true, append(kept, id)
		}
	}
	return kept
}

// link resolves each concept's parents, and finds the roots.
func (b *builder) link() {
	b.parents, b.children = make([][]int, b.Len()), make([][]int, b.Len())
	for i := range b.concepts {
		if b.parents[i] = b.findParents(i); len(b.parents[i]) == 0 {
			b.roots = append(b.roots, i)
		}
		for _, p := range b.parents[i] {
			b.children[p] = append(b.children[p], i)
			b.concepts[i].Parents = append(b.concepts[i].Parents, b.concepts[p].ID)
		}
	}
}

// findParents returns the numbers of concept i's parents, in ascending order.
func (b *builder) findParents(i int) []int {
	var parents []int
	id := b.concepts[i].ID
	for _, source := range b.sources[i] {
		for k, parent := range b.given[source].Parents {
			switch p, ok := b.Index(textfile.Clean(parent)); {
			case parent == "":
				b.warn(source, k, "%s has an empty is_a", id)
			case !ok:
				b.warn(source, k, "the parent %s of %s is not a concept here, or is obsolete; the link is dropped", parent, id)
			case p == i && textfile.Clean(parent) != id:
				// The parent is obsolete, and has been merged into this very concept.
			default:
				parents = append(parents, p)
			}
		}
	}
	slices.Sort(parents)
	return slices.Compact(parents)
}

// checkAcyclic visits parents before children (Kahn's algorithm). What it
// cannot reach lies in or below a cycle.
func (b *builder) checkAcyclic() error {
	waiting, depth := make([]int, b.Len()), make([]int, b.Len())
	for i := range waiting {
		waiting[i] = len(b.parents[i])
	}
	queue := slices.Clone(b.roots)
	for k := 0; k < len(queue); k++ {
		i := queue[k]
		if depth[i] > maxDepth {
			return fault.Inputf("%s%s lies deeper than the limit of %d is_a links", b.where(b.sources[i][0], -1), b.concepts[i].ID, maxDepth)
		}
		for _, c := range b.children[i] {
			depth[c] = max(depth[c], depth[i]+1)
			if waiting[c]--; waiting[c] == 0 {
				queue = append(queue, c)
			}
		}
	}
	if len(queue) == b.Len() {
		return nil
	}
	return b.cycleError(waiting)
}

// cycleError climbs through the concepts that still wait for a parent until it
// meets one again, and lists that cycle.
func (b *builder) cycleError(waiting []int) error {
	var ids []string
	visited := map[int]int{}
	for i := slices.IndexFunc(waiting, func(n int) bool { return n > 0 }); ; {
		ids = append(ids, b.concepts[i].ID)
		if at, again := visited[i]; again {
			return fault.Inputf("%sis_a forms a cycle: %s", b.where(b.sources[i][0], -1), strings.Join(ids[at:], " -> "))
		}
		visited[i] = len(ids) - 1
		i = b.parents[i][slices.IndexFunc(b.parents[i], func(p int) bool { return waiting[p] > 0 })]
	}
}
