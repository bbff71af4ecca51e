package pipeline

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/tabular"
)

// MIMEBundle shows the ontology in a notebook: its size and credit, and its upper levels as a tree that folds.
func (o *Ontology) MIMEBundle() (map[string][]byte, error) {
	bundle, err := o.from.show("Ontology", o.Table())
	if err != nil {
		return nil, err
	}
	roots := o.graph.Roots()
	if o.root >= 0 {
		roots = []int{o.root}
	}
	var tree strings.Builder
	o.writeBranches(&tree, roots, o.upperLevels(roots), true)
	bundle["text/html"] = fmt.Appendf(bundle["text/html"], "<div class=\"tex2jax_ignore mathjax_ignore\">%s</div>\n", &tree)
	return bundle, nil
}

// The tree in a notebook holds at most shownConcepts, and shownChildren of any one concept.
const shownConcepts, shownChildren = 400, 40

// upperLevels returns the concepts whose children are shown, level by level from the roots.
func (o *Ontology) upperLevels(roots []int) map[int]bool {
	unfolds, queue := map[int]bool{}, slices.Clone(roots[:min(len(roots), shownChildren)])
	for i := 0; i < len(queue) && len(queue) < shownConcepts; i++ {
		if children := o.graph.Children(queue[i]); len(children) > 0 && !unfolds[queue[i]] {
			unfolds[queue[i]], queue = true, append(queue, children[:min(len(children), shownChildren)]...)
		}
	}
	return unfolds
}

// writeBranches writes some concepts with what lies below them. A concept with several parents unfolds under the first.
func (o *Ontology) writeBranches(b *strings.Builder, concepts []int, unfolds map[int]bool, top bool) {
	for _, i := range concepts[:min(len(concepts), shownChildren)] {
		c, children := o.graph.Concept(i), o.graph.Children(i)
		name := fmt.Sprintf("%s <small>%s</small>", html.EscapeString(c.Label), html.EscapeString(c.ID))
		if len(children) > 0 {
			name += fmt.Sprintf(" <small>(%d)</small>", len(children))
		}
		if !unfolds[i] {
			fmt.Fprintf(b, `<div style="margin-left:1em">%s</div>`, name)
			continue
		}
		unfolds[i] = false
		if b.WriteString("<details"); top && len(concepts) == 1 {
			b.WriteString(" open")
		}
		fmt.Fprintf(b, `><summary style="display:list-item">%s</summary><div style="margin-left:1em">`, name)
		o.writeBranches(b, children, unfolds, false)
		b.WriteString("</div></details>")
	}
	if more := len(concepts) - shownChildren; more > 0 {
		fmt.Fprintf(b, `<div style="margin-left:1em"><em>and %d more; Search finds any by name</em></div>`, more)
	}
}

// Search lists the concepts that have an id or a name with these words in it, however they are
// spelt, under the columns id, label, matched, scope and parents. The shortest names come first.
func (o *Ontology) Search(text string) *tabular.Table {
	type row struct{ ID, Label, Matched, Scope, Parents string }
	var rows []row
	key := words.English.Key(text)
	for i := range o.graph.Len() {
		c := o.graph.Concept(i)
		for _, name := range c.Names() {
			if !strings.EqualFold(c.ID, text) && (key == "" || !strings.Contains(words.English.Key(name.Text), key)) {
				continue
			}
			var parents []string
			for _, id := range c.Parents {
				parents = append(parents, o.label(id))
			}
			rows = append(rows, row{c.ID, c.Label, name.Text, name.Scope.String(), strings.Join(parents, "|")})
			break
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(len(a.Matched), len(b.Matched)) })
	return titled(fmt.Sprintf("Concepts named like %q", text), tabular.FromRecords(rows...))
}
