package spec

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/termhood/termhood/internal/fault"
)

// Limits on a spec.
const (
	maxBytes  = 1 << 20
	maxDepth  = 32
	maxValues = 200_000
	maxSpecs  = 32
)

// A reader turns the YAML library's syntax tree into nodes.
type reader struct {
	start   Position // line 0 gives every node line 0
	anchors map[string]anchor
	values  int
}

type anchor struct {
	node   *Node
	values int
}

// parse reads one YAML document.
func parse(text string, start Position) (root *Node, err error) {
	r := &reader{start: start, anchors: map[string]anchor{}}
	if len(text) > maxBytes {
		return nil, start.Errorf("a spec may hold at most %d bytes", maxBytes)
	}
	var file *ast.File
	err = fault.Guard(func() (err error) {
		tokens := lexer.Tokenize(text)
		if err := r.checkNesting(tokens); err != nil {
			return err
		}
		file, err = parser.Parse(tokens, 0)
		return err
	})()
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, r.at(syntax.GetToken()).Errorf("not valid YAML: %s (indent with spaces, not tabs, and quote a text that holds any of : # { } [ ])", syntax.GetMessage())
	} else if fault.IsInput(err) {
		return nil, err
	} else if err != nil {
		return nil, start.Errorf("not valid YAML")
	}
	root = &Node{Text: Text{At: start}}
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if root.Shape != Null {
			return nil, r.at(doc.Body.GetToken()).Errorf("a second YAML document starts here; a spec is one")
		}
		if root, err = r.node(doc.Body, 0); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// checkNesting runs before the parser, whose time grows with the square of the depth.
func (r *reader) checkNesting(tokens token.Tokens) error {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			if dashes++; t.Prev == nil || t.Prev.Position.Line != t.Position.Line {
				dashes = 1
			}
		}
		if max(brackets, dashes) > maxDepth {
			return r.tooDeep(t)
		}
	}
	return nil
}

func (r *reader) tooDeep(t *token.Token) error {
	return r.at(t).Errorf("nested more than %d levels deep", maxDepth)
}

func (r *reader) at(t *token.Token) Position {
	p := r.start
	if p.Line != 0 && t != nil {
		p.Line = max(t.Position.Line, 1)
	}
	return p
}

func (r *reader) node(from ast.Node, depth int) (*Node, error) {
	if from == nil {
		return &Node{Text: Text{At: r.start}}, nil
	}
	n := &Node{Text: Text{At: r.at(from.GetToken())}}
	if depth > maxDepth {
		return nil, r.tooDeep(from.GetToken())
	}
	if err := r.count(1, n.At); err != nil {
		return nil, err
	}
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.Shape, n.Value = Scalar, from.Value.Value
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode:
		n.Shape, n.Value = Scalar, from.GetToken().Value
	case *ast.SequenceNode:
		n.Shape = List
		for _, value := range from.Values {
			item, err := r.node(value, depth+1)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
	case *ast.MappingNode:
		return r.mapping(n, from.Values, depth)
	case *ast.AnchorNode:
		before := r.values
		value, err := r.node(from.Value, depth)
		r.anchors[from.Name.GetToken().Value] = anchor{value, r.values - before}
		return value, err
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		a, ok := r.anchors[name]
		if !ok {
			return nil, n.At.Errorf("no anchor &%s comes before this alias; quote a text that starts with *", name)
		}
		return a.node, r.count(a.values, n.At)
	default:
		return nil, n.At.Errorf("a spec cannot use YAML's %q", from.GetToken().Value)
	}
	return n, nil
}

func (r *reader) count(values int, at Position) error {
	if r.values += values; r.values > maxValues {
		return at.Errorf("more than %d values, with aliases expanded", maxValues)
	}
	return nil
}

func (r *reader) mapping(n *Node, pairs []*ast.MappingValueNode, depth int) (*Node, error) {
	n.Shape = Mapping
	var merged Named[*Node]
	have := map[string]bool{}
	for _, pair := range pairs {
		value, err := r.node(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		if pair.Key.IsMergeKey() {
			for _, base := range value.Elements() {
				if err := base.Want(Mapping, "what << merges"); err != nil {
					return nil, err
				}
				merged = append(merged, base.Pairs...)
			}
			continue
		}
		key, err := r.node(pair.Key, depth+1)
		if err == nil {
			err = key.Want(Scalar, "a key")
		}
		if err != nil {
			return nil, err
		}
		if have[key.Value] {
			return nil, key.At.Errorf("the key %q is given twice", key.Value)
		}
		n.Pairs, have[key.Value] = append(n.Pairs, Entry[*Node]{key.Text, value}), true
	}
	for _, pair := range merged {
		if !have[pair.Key.Value] {
			n.Pairs, have[pair.Key.Value] = append(n.Pairs, pair), true
		}
	}
	return n, nil
}
