package spec

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/experiments/specs"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// An Origin is all that a spec was made from, so that it can be made again
// when its files have changed or gone.
type Origin struct {
	// Documents holds the spec and then those that it extends, as they were read.
	Documents []Document `json:"documents"`
	// Settings holds each KEY=VALUE given from outside.
	Settings []string `json:"settings"`
	// Dir is what paths in the settings and in built-in specs are relative to.
	Dir string `json:"dir"`
}

// A Document is the text of one spec file.
type Document struct {
	Name string `json:"name"` // as errors call it
	Dir  string `json:"dir"`  // empty for a built-in spec
	Text string `json:"text"`
}

// Load reads a spec, by built-in name or path, and applies the settings.
func Load(ctx context.Context, name string, settings []string) (*Spec, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	l := loader{origin: Origin{Settings: settings, Dir: dir}, read: func(name string, by Document) (Document, error) {
		return read(ctx, name, by)
	}}
	return l.spec(name)
}

// Reload makes a spec again from its origin, and reads no file.
func Reload(origin Origin) (*Spec, error) {
	rest := origin.Documents
	origin.Documents = nil
	l := loader{origin: origin, read: func(name string, _ Document) (doc Document, err error) {
		if len(rest) == 0 {
			return doc, fault.Inputf("the record of the run lacks the spec %s", name)
		}
		doc, rest = rest[0], rest[1:]
		return doc, nil
	}}
	return l.spec("")
}

// read finds the spec that another, or the user, names.
func read(ctx context.Context, name string, by Document) (Document, error) {
	builtin := name
	if by.Text != "" && by.Dir == "" {
		builtin = strings.TrimSuffix(name, ".yaml") // so that copies of the built-in specs extend each other
	}
	if text, ok := specs.Text(builtin); ok {
		return Document{Name: builtin + ".yaml", Text: text}, nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(by.Name), name)
	}
	text, err := readFile(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(name + ".yaml"); err == nil {
			return Document{}, fault.Inputf("%s is neither a file nor a built-in spec; did you mean %q?", name, name+".yaml")
		}
		return Document{}, fault.Inputf("%s is neither a file nor a built-in spec; %s", name, fault.Suggest(builtin, specs.Names()))
	} else if err != nil {
		return Document{}, fault.Inputf("%w", err)
	}
	dir, err := filepath.Abs(filepath.Dir(name))
	return Document{Name: name, Dir: dir, Text: text}, err
}

// readFile reads no more of a file than shows that it is too large.
func readFile(ctx context.Context, name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	text, err := textfile.Decode(ctx, name, f, "")
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(text, maxBytes+1))
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

type loader struct {
	origin Origin
	read   func(name string, by Document) (Document, error)
}

func (l *loader) spec(name string) (*Spec, error) {
	doc, err := l.read(name, Document{})
	if err != nil {
		return nil, err
	}
	root, err := l.tree(doc, nil)
	if err != nil {
		return nil, err
	}
	written := root
	for _, setting := range l.origin.Settings {
		if root, err = set(root, setting, l.origin.Dir); err != nil {
			return nil, err
		}
	}
	params := section(root, "params")
	base := filepath.Base(doc.Name)
	s := &Spec{Name: strings.TrimSuffix(base, filepath.Ext(base)), Origin: l.origin}
	if err := (&decoder{lookup: params.Get}).decode(root, reflect.ValueOf(s).Elem(), "a spec"); err != nil {
		return nil, err
	}
	return s, s.check(root, written)
}

// section returns the mapping under a key, which is empty if there is none.
func section(n *Node, key string) *Node {
	if value := n.Get(key); value != nil {
		return value
	}
	return &Node{Shape: Mapping}
}

// tree parses a document, and merges it over those that it extends.
func (l *loader) tree(doc Document, extenders []Document) (*Node, error) {
	start := Position{File: doc.Name, Line: 1, Dir: doc.Dir}
	if doc.Dir == "" {
		start.Dir = l.origin.Dir
	}
	if l.origin.Documents = append(l.origin.Documents, doc); len(l.origin.Documents) > maxSpecs {
		return nil, start.Errorf("more than %d specs are reached through extends", maxSpecs)
	}
	root, err := parse(doc.Text, start)
	if err == nil {
		err = checkVersion(root)
	}
	if err != nil || root.Get("extends") == nil {
		return root, err
	}
	names, err := root.Get("extends").Scalars("extends")
	if err != nil {
		return nil, err
	}
	base, chain := &Node{Shape: Mapping}, append(slices.Clip(extenders), doc)
	for _, name := range names {
		parent, err := l.parent(name, chain)
		if err == nil {
			err = checkApart(base, parent)
		}
		if err != nil {
			return nil, err
		}
		base = merge(base, parent)
	}
	return merge(base, root), nil
}

func (l *loader) parent(name Text, chain []Document) (*Node, error) {
	doc, err := l.read(name.Value, chain[len(chain)-1])
	if err != nil {
		return nil, name.At.Errorf("%w", err)
	}
	if slices.ContainsFunc(chain, func(d Document) bool { return d.Dir == doc.Dir && d.Text == doc.Text }) {
		return nil, name.At.Errorf("a cycle: %s extends itself", doc.Name)
	}
	return l.tree(doc, chain)
}

func checkVersion(root *Node) error {
	if root.Shape != Mapping {
		return root.At.Errorf("a spec is a mapping that starts with \"version: %d\"", Version)
	}
	version := root.Get("version")
	if version == nil {
		return root.At.Errorf("the spec needs the line \"version: %d\"", Version)
	}
	switch n, _ := strconv.Atoi(version.Value); {
	case n > Version:
		return version.At.Errorf("a newer termhood wrote this spec: it has version %d, and this one reads up to %d", n, Version)
	case n < 1:
		return version.At.Errorf("version must be %d", Version)
	}
	return nil
}

// checkApart refuses two extended specs that mean different things by one name.
func checkApart(first, second *Node) error {
	for _, key := range []string{"params", "steps", "tables", "figures", "files", "claims"} {
		for _, pair := range section(second, key).Pairs {
			if other := section(first, key).Get(pair.Key.Value); other != nil && other.String() != pair.Value.String() {
				return pair.Key.At.Errorf("%s.%s is defined otherwise in %s, which is extended too", key, pair.Key.Value, other.At.File)
			}
		}
	}
	return nil
}
