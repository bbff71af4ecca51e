package notebook

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// A refKind says what a piece of code refers to.
type refKind int

const (
	refNone      refKind = iota
	refPackage           // the package at path
	refMember            // name, from the package at path, which is imported with a dot
	refDecl              // the constant, type or function that is now called name
	refVariable          // the variable that is now called name
	refBound             // one variable, whatever becomes of its name
	refEmbedded          // a type in a struct, where it also names a field
	refField             // such a field
	refContext           // the kernel's ctx
	refRuntime           // name, from package rt
	refTemporary         // a local variable of generated code
	refPick              // a function that returns a pointer to its argument number name
)

type ref struct {
	kind       refKind
	name, path string
	bound      *variable
}

// A piece is a name that refers to something outside its code, or the text between such names.
type piece struct {
	text string
	ref  ref
	// source is nil for generated text.
	source *cell.Source
	offset int
}

// code is Go text whose free names are given their meaning each time it is
// written out, which is how an old function comes to call a new one.
type code []piece

func text(s string) code { return code{{text: s}} }

func reference(kind refKind, name string) code {
	return code{{text: name, ref: ref{kind: kind, name: name}}}
}

func packageRef(name, path string) code {
	return code{{text: name, ref: ref{kind: refPackage, name: name, path: path}}}
}

func bound(v *variable) code {
	if v == nil {
		return text("_")
	}
	return code{{text: v.name, ref: ref{kind: refBound, name: v.name, bound: v}}}
}

// format puts the parts in place of each "@" of pattern.
func format(pattern string, parts ...code) code {
	var c code
	for i, between := range strings.Split(pattern, "@") {
		if i > 0 {
			c = append(c, parts[i-1]...)
		}
		c = append(c, piece{text: between})
	}
	return c
}

func commas(parts []code) code {
	return format(strings.TrimPrefix(strings.Repeat(", @", len(parts)), ", "), parts...)
}

// String returns the code as the user wrote it.
func (c code) String() string {
	var s strings.Builder
	for _, p := range c {
		s.WriteString(p.text)
	}
	return s.String()
}

// fingerprint is the same for code that differs only in comments and layout.
func (c code) fingerprint() string {
	var s strings.Builder
	for _, t := range cell.Code(c.String()) {
		if t.Kind == token.SEMICOLON {
			t.Text = ";"
		}
		fmt.Fprintf(&s, "%d:%s", len(t.Text), t.Text)
	}
	for _, p := range c {
		if p.ref.kind != refNone {
			fmt.Fprintf(&s, " %d %s %q", p.ref.kind, p.ref.name, p.ref.path)
		}
	}
	return s.String()
}

// A naming spells the things that code refers to.
type naming interface {
	decl(*decl) string
	variable(*variable) string
	// local spells an imported package, or a name that the writer introduces.
	local(name, key string) string
	// special may spell any other reference in its own way.
	special(ref) (string, bool)
}

// A writer writes one file of package main.
type writer struct {
	scope  *scope
	naming naming
	// bare leaves out the line directives.
	bare bool

	body    strings.Builder
	imports map[string]string // from name to path
	// embedded and picks hold the helpers that the code written so far needs.
	embedded map[*decl]bool
	picks    map[string]bool
	owners   []owner
}

// An owner is the declaration or variable whose text starts at an offset of the body.
type owner struct {
	start    int
	decl     *decl
	variable *variable
}

func newWriter(s *scope, n naming) *writer {
	return &writer{scope: s, naming: n, imports: map[string]string{}, embedded: map[*decl]bool{}, picks: map[string]bool{}}
}

func (w *writer) write(c code) {
	for _, p := range c {
		if p.source != nil && !w.bare {
			w.body.WriteString(p.source.Directive(p.offset))
		}
		w.body.WriteString(w.spell(p))
	}
}

// line writes code on a line of its own, which belongs to no cell unless the code says so.
func (w *writer) line(c code) {
	if !w.bare {
		w.body.WriteString("/*line generated:1:1*/")
	}
	w.write(c)
	w.body.WriteString("\n")
}

func (w *writer) spell(p piece) string {
	if spelled, ok := w.naming.special(p.ref); ok {
		return spelled
	}
	switch p.ref.kind {
	case refPackage:
		return w.importAs(p.ref.name, p.ref.path)
	case refMember:
		return w.importAs(packageName(p.ref.path), p.ref.path) + "." + p.ref.name
	case refDecl, refVariable, refBound:
		if d, v := w.scope.resolve(p.ref); d != nil {
			return w.naming.decl(d)
		} else if v != nil {
			return w.naming.variable(v)
		}
		return cell.Mark + p.ref.name + cell.Mark // undefined, even if a builtin has the name
	case refEmbedded:
		if d, _ := w.scope.resolve(p.ref); d != nil {
			w.embedded[d] = true
		}
	case refTemporary:
		return w.naming.local(p.ref.name, "temporary")
	case refPick:
		w.picks[p.ref.name] = true
		return w.naming.local("pick"+p.ref.name, "pick")
	}
	return p.text
}

func (w *writer) importAs(name, path string) string {
	alias := w.naming.local(name, "import "+path)
	w.imports[alias] = path
	return alias
}

// declare writes a declaration, with or without its body.
func (w *writer) declare(d *decl, withBody bool) {
	w.owners = append(w.owners, owner{start: w.body.Len(), decl: d})
	if d.noinline {
		w.body.WriteString("//go:noinline\n")
	}
	if d.kind == token.FUNC && !withBody {
		w.line(format("@ { for {} }", d.head))
	} else {
		w.line(slices.Concat(d.head, d.body))
	}
}

func (w *writer) declareVariable(v *variable) {
	w.owners = append(w.owners, owner{start: w.body.Len(), variable: v})
	if v.witness != nil {
		w.line(format("var @ = @", bound(v), v.witness))
	} else {
		w.line(format("var @ @", bound(v), v.typ))
	}
}

// A file is what a writer wrote.
type file struct {
	text   string
	owners []owner
	paths  []string
}

// finish adds the helpers and imports that the body needs, after more imports if given.
func (w *writer) finish(more string) file {
	for aliased := map[*decl]bool{}; len(aliased) < len(w.embedded); {
		for _, d := range sortedDecls(w.embedded) {
			if !aliased[d] && w.naming.decl(d) != d.key {
				w.owners = append(w.owners, owner{start: w.body.Len(), decl: d})
				w.line(format("type @@ = @@", text(d.key), d.parameters, reference(refDecl, d.key), text(d.arguments)))
			}
			aliased[d] = true
		}
	}
	w.owners = append(w.owners, owner{start: w.body.Len()})
	for _, index := range slices.Sorted(maps.Keys(w.picks)) {
		skipped := 0
		_, _ = fmt.Sscan(index, &skipped)
		w.line(format("func @[T interface{}](@v T, _ ...interface{}) *T { return &v }", reference(refPick, index), text(strings.Repeat("_ interface{}, ", skipped))))
	}
	head := "package main\n" + more
	for _, name := range slices.Sorted(maps.Keys(w.imports)) {
		head += fmt.Sprintf("import %s %q\n", name, w.imports[name])
	}
	for i := range w.owners {
		w.owners[i].start += len(head)
	}
	return file{head + w.body.String(), w.owners, slices.Sorted(maps.Values(w.imports))}
}

// ownerAt returns what the text at an offset belongs to.
func (f file) ownerAt(offset int) owner {
	after, _ := slices.BinarySearchFunc(f.owners, offset+1, func(o owner, offset int) int { return o.start - offset })
	if after == 0 {
		return owner{}
	}
	return f.owners[after-1]
}

func sortedDecls(set map[*decl]bool) []*decl {
	return slices.SortedFunc(maps.Keys(set), func(a, b *decl) int { return strings.Compare(a.key, b.key) })
}
