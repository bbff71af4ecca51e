package notebook

import (
	"context"
	"go/ast"
	"go/doc/comment"
	gofmt "go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// Inspect documents the name at an offset of a cell's text or, if there is
// none, the function or type in whose brackets the offset lies.
func (n *Notebook) Inspect(ctx context.Context, text string, offset int) string {
	defer n.forgetParsed()
	for _, at := range append([]int{offset}, openBrackets(text[:offset])...) {
		word := wordAt(text, at)
		if name := text[word.Start:word.End]; token.IsIdentifier(name) {
			if p := n.probe(ctx, text, word, name); p != nil {
				if documentation := p.document(ctx); documentation != "" {
					return strings.TrimSpace(cell.Unmark(documentation))
				}
			}
		}
	}
	return ""
}

// openBrackets returns the offsets of the brackets that text leaves open,
// innermost first, after that of a pair which it ends with.
func openBrackets(text string) []int {
	var open []int
	closed := -1
	for _, t := range cell.Code(text) {
		switch t.Kind {
		case token.LPAREN, token.LBRACE, token.LBRACK:
			open = append(open, t.Offset)
		case token.RPAREN, token.RBRACE, token.RBRACK:
			if len(open) > 0 {
				if t.Offset == len(text)-1 {
					closed = open[len(open)-1]
				}
				open = open[:len(open)-1]
			}
		}
	}
	if closed >= 0 {
		open = append(open, closed)
	}
	slices.Reverse(open)
	return open
}

// object returns what the name at the cursor stands for.
func (p *probe) object() types.Object {
	if object := p.info.ObjectOf(p.name); object != nil {
		return object
	}
	if selector, ok := p.parent(1).(*ast.SelectorExpr); ok && selector.Sel == p.name {
		members := p.members(selector.X)
		if i := slices.IndexFunc(members, func(o types.Object) bool { return o.Name() == p.name.Name }); i >= 0 {
			return members[i]
		}
		return nil
	}
	return p.lookup(p.name)
}

func (p *probe) document(ctx context.Context) string {
	switch object := p.object().(type) {
	case nil:
		if candidates := p.packages[p.name.Name]; candidates != nil {
			return p.packageDoc(ctx, candidates[0])
		}
		return ""
	case *types.PkgName:
		return p.packageDoc(ctx, object.Imported().Path())
	default:
		signature := types.ObjectString(object, qualifier(p.pkg))
		switch {
		case object.Pkg() == p.pkg:
			return p.ownDoc(object, signature)
		case object.Pkg() == nil:
			return libraryDoc(filepath.Join(p.builder.GoRoot(), "src", "builtin", "builtin.go"), object, 0, signature)
		}
		text := p.importedDoc(object)
		// Options are often an alias, and their fields are what the user wants.
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && isAlias(object) && named.Obj().Pkg() != nil {
			text = strings.TrimSuffix(text, methodList(object)) + "\n" + p.importedDoc(named.Obj())
		}
		return text
	}
}

func isAlias(object types.Object) bool {
	name, ok := object.(*types.TypeName)
	return ok && name.IsAlias()
}

func (p *probe) importedDoc(object types.Object) string {
	at := p.builder.Files.Position(object.Pos())
	return libraryDoc(strings.Replace(at.Filename, "$GOROOT", p.builder.GoRoot(), 1), object, at.Line, types.ObjectString(object, qualifier(p.pkg)))
}

// ownDoc documents something that the notebook declares.
func (p *probe) ownDoc(object types.Object, signature string) string {
	key := object.Name()
	if f, ok := object.(*types.Func); ok && f.Signature().Recv() != nil {
		receiver := strings.TrimPrefix(types.TypeString(f.Signature().Recv().Type(), qualifier(p.pkg)), "*")
		receiver, _, _ = strings.Cut(receiver, "[")
		key = receiver + "." + key
	} else if _, variable := object.(*types.Var); variable || object.Parent() != p.pkg.Scope() {
		if key == "ctx" && object.Parent() == p.pkg.Scope() && !p.hidesContext(false) {
			return signature + "\n\nctx ends when the cell is interrupted, and shows the progress of long calls."
		}
		return signature
	}
	decls := append(p.declarations(), p.scope.activeDecls()...)
	i := slices.IndexFunc(decls, func(d *decl) bool { return d.key == key })
	if i < 0 {
		return signature
	}
	text := decls[i].summary() + "\n\n" + decls[i].doc
	for _, d := range decls {
		if d.receiver == key {
			text = strings.TrimRight(text, "\n") + "\n" + d.summary()
		}
	}
	return text
}

func (p *probe) packageDoc(ctx context.Context, importPath string) string {
	if p.builder.Need(ctx, importPath) != nil {
		return ""
	}
	listed := p.builder.Package(importPath)
	text := "package " + listed.Name + ` // import "` + importPath + "\"\n\n"
	for _, name := range listed.GoFiles {
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(listed.Dir, name), nil, parser.PackageClauseOnly|parser.ParseComments); err == nil && file.Doc != nil {
			return text + wrapped(file.Doc)
		}
	}
	return text
}

// wrapped formats the first of the comments that there is, as go doc does.
func wrapped(comments ...*ast.CommentGroup) string {
	for _, c := range comments {
		if c != nil {
			return string(new(comment.Printer).Text(new(comment.Parser).Parse(c.Text())))
		}
	}
	return ""
}

// libraryDoc finds an object's declaration on a line of a file, or on any line if that is 0.
func libraryDoc(filename string, object types.Object, line int, signature string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, filename, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return signature
	}
	text := signature
	found := false
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		name, ok := node.(*ast.Ident)
		if !ok || found || name.Name != object.Name() || line != 0 && files.Position(name.Pos()).Line != line {
			return !found
		}
		var group *ast.CommentGroup
		if declaration, ok := stack[min(1, len(stack)-1)].(*ast.GenDecl); ok {
			group = declaration.Doc
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.FuncDecl:
			if found = true; line == 0 {
				signature = printed(files, &ast.FuncDecl{Name: parent.Name, Type: parent.Type})
			}
			text = signature + "\n\n" + wrapped(parent.Doc)
		case *ast.TypeSpec:
			if found = parent.Name == name; found {
				text = typeDoc(files, parent) + "\n\n" + wrapped(parent.Doc, group) + methodList(object)
			}
		case *ast.ValueSpec:
			if found = slices.Contains(parent.Names, name); found {
				text = signature + "\n\n" + wrapped(parent.Doc, parent.Comment, group)
			}
		case *ast.Field:
			if found = slices.Contains(parent.Names, name); found {
				text = signature + "\n\n" + wrapped(parent.Doc, parent.Comment)
			}
		}
		return !found
	})
	return text
}

// typeDoc prints a type with its exported fields and their comments.
func typeDoc(files *token.FileSet, spec *ast.TypeSpec) string {
	if structure, ok := spec.Type.(*ast.StructType); ok {
		structure.Fields.List = slices.DeleteFunc(structure.Fields.List, func(f *ast.Field) bool { return len(f.Names) > 0 && !f.Names[0].IsExported() })
	}
	bare := *spec
	bare.Doc, bare.Comment = nil, nil
	return "type " + printed(files, &bare)
}

func printed(files *token.FileSet, node ast.Node) string {
	var text strings.Builder
	_ = gofmt.Node(&text, files, node)
	return text.String()
}

func methodList(object types.Object) string {
	text := ""
	if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
		for method := range named.Methods() {
			if method.Exported() {
				text += "\n" + types.ObjectString(method, qualifier(named.Obj().Pkg()))
			}
		}
	}
	return text
}
