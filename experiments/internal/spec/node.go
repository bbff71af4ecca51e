package spec

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
)

// A Position is a line of a spec, or a setting given from outside.
type Position struct {
	File string
	Line int    // 0 in a setting
	Dir  string // what paths here are relative to
}

// Errorf reports a mistake at the position.
func (p Position) Errorf(format string, args ...any) error {
	if p.Line == 0 {
		return fault.Inputf("%s: %w", p.File, fmt.Errorf(format, args...))
	}
	return fault.At(p.File, p.Line, format, args...)
}

// Path returns the file that a name written at the position stands for.
func (p Position) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

// Shape is what a node is.
type Shape int

// The shapes of a node.
const (
	Null Shape = iota
	Scalar
	List
	Mapping
)

func (s Shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "a mapping"}[s]
}

// A Node is a YAML value. Nodes are shared, and never changed once made.
type Node struct {
	Shape Shape
	Text  // of a scalar; the position is every node's
	Items []*Node
	Pairs Named[*Node]
}

// Get returns what a mapping holds under a key, or nil.
func (n *Node) Get(key string) *Node {
	value, _ := n.Pairs.Get(key)
	return value
}

// Elements returns a list's items. Any other node stands for a list of itself.
func (n *Node) Elements() []*Node {
	if n.Shape == List {
		return n.Items
	}
	return []*Node{n}
}

// Want reports a node that does not have the shape that its place needs.
func (n *Node) Want(shape Shape, what string) error {
	if n.Shape != shape {
		return n.At.Errorf("%s must be %s, not %s", what, shape, n.Shape)
	}
	return nil
}

// Scalars returns a scalar, or the items of a list of them.
func (n *Node) Scalars(what string) ([]Text, error) {
	var texts []Text
	for _, item := range n.Elements() {
		if err := item.Want(Scalar, what); err != nil {
			return nil, err
		}
		texts = append(texts, item.Text)
	}
	return texts, nil
}

// String writes the node on one line, for people.
func (n *Node) String() string {
	var parts []string
	switch n.Shape {
	case Scalar:
		return n.Label()
	case List:
		for _, item := range n.Items {
			parts = append(parts, item.String())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Mapping:
		for _, pair := range n.Pairs {
			parts = append(parts, pair.Key.Value+": "+pair.Value.String())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return "null"
	}
}

// merge returns base changed by over: mappings merge key by key, null removes
// a key, and anything else replaces.
func merge(base, over *Node) *Node {
	if base.Shape != Mapping || over.Shape != Mapping {
		return over
	}
	merged := &Node{Shape: Mapping, Text: over.Text, Pairs: slices.Clone(base.Pairs)}
	index := make(map[string]int, len(base.Pairs))
	for i, pair := range base.Pairs {
		index[pair.Key.Value] = i
	}
	for _, pair := range over.Pairs {
		switch i, ok := index[pair.Key.Value]; {
		case !ok:
			merged.Pairs = append(merged.Pairs, pair)
		case pair.Value.Shape == Null:
			merged.Pairs[i].Value = nil
		default:
			merged.Pairs[i] = Entry[*Node]{pair.Key, merge(base.Pairs[i].Value, pair.Value)}
		}
	}
	merged.Pairs = slices.DeleteFunc(merged.Pairs, func(pair Entry[*Node]) bool { return pair.Value == nil })
	return merged
}

var (
	decimal   = regexp.MustCompile(`^[-+]?(\d*\.\d+([eE][-+]?\d+)?|\d+\.?[eE][-+]?\d+)$`)
	reference = regexp.MustCompile(`\$(\$|[A-Za-z_]\w*|\{[\w-]+\})`)
)

func nameIn(ref string) string { return strings.Trim(ref[1:], "{}") }

// Names lists the $names in the template.
func (t Template) Names() []string {
	var names []string
	for _, ref := range reference.FindAllString(t.Value, -1) {
		if ref != "$$" {
			names = append(names, nameIn(ref))
		}
	}
	return names
}

// Fill returns the template with each $name replaced by its value.
func (t Template) Fill(value func(name string) string) string {
	if !strings.Contains(t.Value, "$") {
		return t.Value
	}
	return reference.ReplaceAllStringFunc(t.Value, func(ref string) string {
		if ref == "$$" {
			return "$"
		}
		return value(nameIn(ref))
	})
}

// Expand returns a scalar with its $names replaced by what lookup finds. One that
// is a $name and nothing else becomes the whole of that node, even a list.
// Any other node is returned as it is.
func (n *Node) Expand(lookup func(name string) (*Node, error)) (*Node, error) {
	if n.Shape != Scalar || !strings.Contains(n.Value, "$") {
		return n, nil
	}
	if n.Value != "$$" && reference.FindString(n.Value) == n.Value {
		return lookup(nameIn(n.Value))
	}
	var failure error
	length := 0
	text := Template(n.Text).Fill(func(name string) string {
		value, err := lookup(name)
		if err == nil {
			if length += len(value.String()); length <= maxBytes {
				return value.String()
			}
			err = n.At.Errorf("this text grows past %d bytes", maxBytes)
		}
		failure = err
		return ""
	})
	return &Node{Shape: Scalar, Text: Text{text, n.At}}, failure
}

// AddNames notes every $name in the node and below it.
func (n *Node) AddNames(names map[string]bool) {
	for _, name := range Template(n.Text).Names() {
		names[name] = true
	}
	for _, item := range n.Items {
		item.AddNames(names)
	}
	for _, pair := range n.Pairs {
		pair.Value.AddNames(names)
	}
}
