package notebook

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// slice returns bytes of the cell as code, with the references found so far.
func (d *draft) slice(from string, span cell.Span) code {
	var c code
	done := span.Start
	flush := func(end int) {
		if end > done {
			c = append(c, piece{text: from[done:end], source: d.syntax.Source, offset: done})
			done = end
		}
	}
	for at := span.Start; at <= span.End; at++ {
		if more, ok := d.insertions[at]; ok && at > span.Start {
			flush(at)
			c = append(c, more...)
		}
		if r, ok := d.refs[at]; ok && at < span.End {
			flush(at)
			flush(at + len(r.name))
			c[len(c)-1].ref = r
		}
	}
	flush(span.End)
	return c
}

func (d *draft) declCode(node ast.Node) code { return d.slice(d.syntax.DeclText, d.syntax.Span(node)) }

// at returns no text, but places the generated code that follows it in the cell.
func (d *draft) at(offset int) code { return code{{source: d.syntax.Source, offset: offset}} }

// declarations returns the cell's constants, types, functions and methods.
func (d *draft) declarations() []*decl {
	var decls []*decl
	for _, node := range d.syntax.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			decls = append(decls, d.function(node))
		case *ast.GenDecl:
			if node.Tok == token.CONST {
				decls = append(decls, d.constants(node)...)
			}
			for _, spec := range node.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					decls = append(decls, d.typeDecl(spec, node.Doc))
				}
			}
		}
	}
	for _, declared := range decls {
		declared.fingerprint = slices.Concat(declared.head, declared.body).fingerprint()
		if declared.receiver != "" {
			declared.receiver = d.unalias(declared.receiver, decls)
			declared.key = declared.receiver + "." + declared.key
		}
	}
	return decls
}

// unalias follows the aliases through which a method names its type.
func (d *draft) unalias(name string, decls []*decl) string {
	for range len(decls) + len(d.scope.decls) {
		target := d.scope.decls[name]
		if i := slices.IndexFunc(decls, func(c *decl) bool { return c.kind == token.TYPE && c.key == name }); i >= 0 {
			target = decls[i]
		}
		if target == nil || target.aliasOf == "" {
			break
		}
		name = target.aliasOf
	}
	return name
}

// newDecl returns a declaration, and its name as code.
func (d *draft) newDecl(kind token.Token, name *ast.Ident, docs ...*ast.CommentGroup) (*decl, code) {
	declared := &decl{key: name.Name, kind: kind, source: d.syntax.Source, offset: d.syntax.At(name.Pos())}
	for _, doc := range docs {
		if declared.doc == "" {
			declared.doc = doc.Text()
		}
	}
	if name.Name == "_" || name.Name == "init" && kind == token.FUNC {
		declared.key, declared.passing = fmt.Sprint(name.Name, cell.Mark, declared.offset), true
	}
	spelled := piece{text: name.Name, source: d.syntax.Source, offset: declared.offset}
	if d.resolved {
		spelled.ref = ref{kind: refDecl, name: declared.key}
	}
	return declared, code{spelled}
}

func (d *draft) function(node *ast.FuncDecl) *decl {
	declared, name := d.newDecl(token.FUNC, node.Name, node.Doc)
	whole, named, signature := d.syntax.Span(node), d.syntax.Span(node.Name), d.syntax.Span(node.Type)
	if node.Recv != nil {
		name[0].ref, declared.receiver = ref{}, "?"
		if node.Name.Name == "init" {
			declared.key, declared.passing = "init", false
		}
		// The type's name is the first in the receiver's type.
		for _, field := range node.Recv.List {
			for n := range ast.Preorder(field.Type) {
				if base, ok := n.(*ast.Ident); ok && declared.receiver == "?" {
					declared.receiver = base.Name
				}
			}
		}
	}
	declared.head = slices.Concat(
		d.slice(d.syntax.DeclText, cell.Span{Start: whole.Start, End: named.Start}), name,
		d.slice(d.syntax.DeclText, cell.Span{Start: named.End, End: signature.End}))
	declared.body = d.slice(d.syntax.DeclText, cell.Span{Start: signature.End, End: whole.End})
	for n := range ast.Preorder(node) {
		if spec, ok := n.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
			declared.localTypes++
		}
	}
	declared.noinline = node.Doc != nil && slices.ContainsFunc(node.Doc.List, func(c *ast.Comment) bool { return strings.TrimSpace(c.Text) == "//go:noinline" })
	return declared
}

func (d *draft) typeDecl(spec *ast.TypeSpec, doc *ast.CommentGroup) *decl {
	declared, name := d.newDecl(token.TYPE, spec.Name, spec.Doc, doc)
	declared.head = format("type @@", name, d.slice(d.syntax.DeclText, cell.Span{Start: d.syntax.Span(spec.Name).End, End: d.syntax.Span(spec).End}))
	if target, ok := spec.Type.(*ast.Ident); ok && spec.Assign.IsValid() {
		declared.aliasOf = target.Name
	}
	if spec.TypeParams != nil {
		var names []string
		for _, field := range spec.TypeParams.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
		declared.parameters, declared.arguments = d.declCode(spec.TypeParams), "["+strings.Join(names, ", ")+"]"
	}
	return declared
}

// constants takes a group apart, so that each of its names can be redefined alone.
func (d *draft) constants(group *ast.GenDecl) []*decl {
	var decls []*decl
	var given *ast.ValueSpec // the latest with values, which later ones repeat
	for iota, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		if given == nil || spec.Values != nil || spec.Type != nil {
			given = spec
		}
		for i, ident := range spec.Names {
			declared, line := d.newDecl(token.CONST, ident, spec.Doc, spec.Comment, group.Doc)
			if given.Type != nil {
				line = format("@ @", line, d.declCode(given.Type))
			}
			// The last name takes any values too many, for the type checker to refuse.
			for j, value := range given.Values {
				if j == i {
					line = format("@ = @", line, d.declCode(value))
				} else if j > i && i == len(spec.Names)-1 {
					line = format("@, @", line, d.declCode(value))
				}
			}
			declared.head = format("const @", line)
			if iota > 0 && i < len(given.Values) && strings.Contains(line.String(), "iota") {
				declared.head = format("const (_ = 0; @@)", text(strings.Repeat("_; ", iota-1)), line)
			}
			decls = append(decls, declared)
		}
	}
	return decls
}
