package codehash

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// A declaration is a top-level function or method, or a group of types, variables or constants.
type declaration struct {
	node    ast.Decl
	text    string            // without its doc comment
	tokens  string            // made by code
	imports map[string]string // the file's import paths, by local name
	method  string            // the name, if it is a method
	data    string            // the hash of its package's data files, if it embeds any
}

// code returns the declaration's tokens, so that neither comments nor layout change a hash.
func (d *declaration) code() string {
	if d.tokens == "" {
		var tokens strings.Builder
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(d.text)), []byte(d.text), nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			tokens.WriteString(kind.String() + " " + text + "\n")
		}
		d.tokens = tokens.String() + d.data
	}
	return d.tokens
}

// A parsedPackage lists the declarations of each name. A type's include its methods.
type parsedPackage struct {
	named   map[string][]*declaration
	methods map[string][]*declaration // by their own names, whatever their types
}

func (t *Tree) parse(pkg string) *parsedPackage {
	if p, ok := t.parsed[pkg]; ok {
		return p
	}
	p, folder := &parsedPackage{named: map[string][]*declaration{}, methods: map[string][]*declaration{}}, t.folder(pkg)
	for _, name := range files(folder) {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		text := string(must(fs.ReadFile(folder, name)))
		file := must(parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution))
		imports := map[string]string{}
		for _, spec := range file.Imports {
			imports[localName(spec)] = pathOf(spec)
		}
		for _, node := range file.Decls {
			d := &declaration{node: node, text: text[node.Pos()-file.FileStart : node.End()-file.FileStart], imports: imports}
			if embeds(node) {
				d.data = dataHash(folder)
			}
			p.add(d)
		}
	}
	t.parsed[pkg] = p
	return p
}

// embeds reports whether a declaration has a variable that is filled from files.
func embeds(declared ast.Decl) bool {
	if group, ok := declared.(*ast.GenDecl); !ok || group.Tok != token.VAR {
		return false
	}
	for node := range ast.Preorder(declared) {
		if comment, ok := node.(*ast.Comment); ok && strings.HasPrefix(comment.Text, "//go:embed") {
			return true
		}
	}
	return false
}

// dataHash hashes all of a package's files that are not Go.
func dataHash(folder fs.FS) string {
	hash := sha256.New()
	for _, name := range files(folder) {
		if !strings.HasSuffix(name, ".go") {
			fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(must(fs.ReadFile(folder, name))))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

func localName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(majorVersion.ReplaceAllString(pathOf(spec), ""))
}

func (p *parsedPackage) add(d *declaration) {
	var names []*ast.Ident
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		names = []*ast.Ident{node.Name}
		if node.Recv != nil {
			d.method, names = node.Name.Name, []*ast.Ident{firstIdent(node.Recv.List[0].Type)}
			p.methods[d.method] = append(p.methods[d.method], d)
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	for _, name := range names {
		if name.Name != "_" {
			p.named[name.Name] = append(p.named[name.Name], d)
		}
	}
}

func firstIdent(root ast.Node) *ast.Ident {
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident
		}
	}
	return nil
}
