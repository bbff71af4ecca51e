package plotting

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot/vg"

	"github.com/termhood/termhood/lib/tabular"
)

// A Node is a concept in a [Taxonomy].
type Node struct {
	ID        string
	Label     string   // the ID if empty
	Parents   []string // those that are not among the nodes are left out
	Highlight bool
}

const mostNodes = 500

// Taxonomy draws up to 500 nodes in layers, with an arrow from each to its
// parents. The layers run down the page, or across it where that fits a page better.
func Taxonomy(nodes ...Node) *Figure {
	if len(nodes) > mostNodes {
		return failed("a taxonomy of %d concepts is too large to draw; the limit is %d", len(nodes), mostNodes)
	}
	index := map[string]int{}
	for i, n := range nodes {
		if _, twice := index[n.ID]; twice {
			return failed("the taxonomy has two nodes with the id %q", n.ID)
		}
		index[n.ID] = i
	}
	t := taxonomy{nodes: nodes, parents: make([][]int, len(nodes))}
	for i, n := range nodes {
		for _, id := range n.Parents {
			if parent, ok := index[id]; ok && !slices.Contains(t.parents[i], parent) {
				t.parents[i] = append(t.parents[i], parent)
			}
		}
	}
	if i, found := onCycle(t.parents); found {
		return failed("%q is its own ancestor, so the taxonomy cannot be drawn", nodes[i].ID)
	}
	return newFigure(t)
}

// onCycle returns a node that can be reached from itself, if there is one.
func onCycle(parents [][]int) (node int, found bool) {
	open, done := make([]bool, len(parents)), make([]bool, len(parents))
	var visit func(i int) bool
	visit = func(i int) bool {
		if done[i] || open[i] {
			node = i
			return !done[i]
		}
		open[i] = true
		done[i] = !slices.ContainsFunc(parents[i], visit)
		return !done[i]
	}
	for i := range parents {
		if visit(i) {
			return node, true
		}
	}
	return 0, false
}

type taxonomy struct {
	nodes   []Node
	parents [][]int
}

func (t taxonomy) String() string {
	return "a taxonomy of " + english.Plural(len(t.nodes), "concept", "")
}

func (t taxonomy) table() *tabular.Table {
	table := tabular.New("concept", "label", "parent")
	for i, n := range t.nodes {
		if len(t.parents[i]) == 0 {
			table.Add(tabular.Text(n.ID), tabular.Text(n.Label))
		}
		for _, parent := range t.parents[i] {
			table.Add(tabular.Text(n.ID), tabular.Text(n.Label), tabular.Text(t.nodes[parent].ID))
		}
	}
	return table
}

func (t taxonomy) draw(s *sheet) error {
	h := hierarchy{parents: t.parents, arrows: true}
	for _, n := range t.nodes {
		label := wrap(shorten(cmp.Or(n.Label, n.ID), 80), s.literal, 9*s.em)
		b := s.newBox(s.literal, label, "", s.color(0))
		b.strong = n.Highlight
		h.boxes = append(h.boxes, b)
	}
	// A diagram is as good as the scale at which it would fit a page.
	fit := func(d diagram) vg.Length {
		size := d.bounds().Size()
		return max(size.X/(6.5*vg.Inch), size.Y/(8*vg.Inch), 1)
	}
	best := h.arrange(s.em, false)
	if across := h.arrange(s.em, true); fit(across) < fit(best) {
		best = across
	}
	s.addDiagram(best)
	return nil
}
