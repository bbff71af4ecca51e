package codehash

import (
	"go/ast"
	"reflect"
	"strings"
)

// FunctionDoc returns the doc comment of a function, with each paragraph on one
// line, and without the name that starts it.
func (t *Tree) FunctionDoc(pkg, name string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.parse(pkg).named[name] {
		if node, ok := d.node.(*ast.FuncDecl); ok && d.method == "" {
			return withoutSubject(unwrap(node.Doc.Text()), name)
		}
	}
	return ""
}

// FieldDoc returns the comment on a field of one of this module's struct types.
// Flags' help and the reference of steps are made from these.
func (t *Tree) FieldDoc(owner reflect.Type, name string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.parse(strings.TrimPrefix(owner.PkgPath(), Module+"/")).named[owner.Name()] {
		for node := range ast.Preorder(d.node) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == owner.Name() {
				return fieldDoc(spec, name)
			}
		}
	}
	return ""
}

func fieldDoc(spec *ast.TypeSpec, name string) string {
	for node := range ast.Preorder(spec) {
		if field, ok := node.(*ast.Field); ok {
			for _, ident := range field.Names {
				if ident.Name == name {
					return withoutSubject(unwrap(field.Doc.Text()+field.Comment.Text()), name)
				}
			}
		}
	}
	return ""
}

func unwrap(comment string) string {
	paragraphs := strings.Split(strings.TrimSpace(comment), "\n\n")
	for i, p := range paragraphs {
		paragraphs[i] = strings.Join(strings.Fields(p), " ")
	}
	return strings.Join(paragraphs, "\n\n")
}

// withoutSubject drops the Go name that starts a comment, which means nothing to
// the reader of a flag or a spec: "Dim is the size" becomes "the size".
func withoutSubject(comment, name string) string {
	for _, subject := range []string{name + " is ", name + " are ", name + ", ", name + " "} {
		if rest, ok := strings.CutPrefix(comment, subject); ok {
			return rest
		}
	}
	return comment
}
