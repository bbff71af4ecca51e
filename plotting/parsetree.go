package plotting

import (
	"fmt"
	"strings"

	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// ParseTree draws how a term splits into heads and modifiers, in the order of its words.
func ParseTree(tree *pipeline.TermTree) *Figure {
	if tree == nil {
		return givenNil("ParseTree", "tree")
	}
	var t parseTree
	t.add(tree, "", -1)
	return newFigure(t)
}

// A constituent is a node of a parse tree.
type constituent struct {
	term, role string
	parent     int // -1 for the whole term
}

type parseTree []constituent

func (t *parseTree) add(tree *pipeline.TermTree, role string, parent int) {
	*t = append(*t, constituent{tree.Term, role, parent})
	if tree.Head == nil || tree.Modifier == nil {
		return
	}
	self := len(*t) - 1
	if strings.HasPrefix(tree.Term, tree.Head.Term) && strings.HasSuffix(tree.Term, tree.Modifier.Term) {
		t.add(tree.Head, "head", self)
		t.add(tree.Modifier, "modifier", self)
	} else {
		t.add(tree.Modifier, "modifier", self)
		t.add(tree.Head, "head", self)
	}
}

func (t parseTree) String() string { return fmt.Sprintf("the parse tree of %q", t[0].term) }

func (t parseTree) table() *tabular.Table {
	table := tabular.New("term", "role", "parent")
	table.Add(tabular.Text(t[0].term))
	for _, c := range t[1:] {
		table.Add(tabular.Text(c.term), tabular.Text(c.role), tabular.Text(t[c.parent].term))
	}
	return table
}

func (t parseTree) draw(s *sheet) error {
	style := s.literal
	style.Font.Size = s.em
	h := hierarchy{parents: make([][]int, len(t))}
	for i, c := range t {
		hue := grey
		switch c.role {
		case "head":
			hue, h.parents[i] = s.color(0), []int{c.parent}
		case "modifier":
			hue, h.parents[i] = s.color(1), []int{c.parent}
		}
		h.boxes = append(h.boxes, s.newBox(style, wrap(c.term, style, 22*s.em), s.name(c.role), hue))
	}
	s.addDiagram(h.arrange(s.em, false))
	return nil
}
