package cell

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A Span is the bytes from Start up to End of a cell.
type Span struct{ Start, End int }

// A Problem is an error at a place in a cell.
type Problem struct {
	Source  *Source
	Offset  int
	Message string
}

// Syntax is a parsed cell. Go has declarations only outside functions and
// statements only inside, so the cell is parsed twice, each time with the
// other kind blanked. A var declaration counts as a statement.
type Syntax struct {
	*Source
	// DeclText and StmtText are the two blanked copies of the cell.
	DeclText, StmtText string
	Imports            []*ast.ImportSpec
	Decls              []ast.Decl
	Stmts              []ast.Stmt
	// Program tells that the cell has a package clause.
	Program bool
	// Timers holds the offset at which each %time ends.
	Timers []int
	// Problems lists the syntax errors. The trees then hold what could be parsed.
	Problems []Problem

	files *token.FileSet
	bases map[*token.File]int // the length of the text put before the cell
}

// Parse parses Go code that has no magic but %time.
func Parse(source *Source) *Syntax {
	s := &Syntax{Source: source, files: token.NewFileSet(), bases: map[*token.File]int{}}
	text := s.withoutDirectives()
	imports, decls, stmts := []byte(Blank(text)), []byte(Blank(text)), []byte(text)
	for _, d := range declarations(text) {
		switch d.kind {
		case token.IMPORT:
			copy(imports[d.Start:], text[d.Start:d.End])
		case token.PACKAGE:
			s.Program = true
		default:
			copy(decls[d.Start:], text[d.Start:d.End])
		}
		copy(stmts[d.Start:], Blank(text[d.Start:d.End]))
	}
	s.DeclText, s.StmtText = string(decls), string(stmts)
	s.Imports = s.parse("package p;", string(imports), "").Imports
	s.Decls = s.parse("package p\n", s.DeclText, "").Decls
	if body := s.parse("package p; func _() {", s.StmtText, "\n}").Decls; len(body) > 0 {
		s.Stmts = slices.DeleteFunc(body[0].(*ast.FuncDecl).Body.List, func(stmt ast.Stmt) bool {
			_, empty := stmt.(*ast.EmptyStmt)
			return empty
		})
	}
	s.checkBrackets(text)
	slices.SortStableFunc(s.Problems, func(a, b Problem) int { return a.Offset - b.Offset })
	return s
}

// withoutDirectives blanks each %time and records it, and disarms the user's
// line directives, since positions are how generated code is traced to the cell.
func (s *Syntax) withoutDirectives() string {
	text := []byte(s.Text)
	atStart, timed := true, 0
	for t := range Tokens(s.Text) {
		switch n := timeMagic(s.Text[t.Offset:]); {
		case t.Offset < timed:
		case t.Kind == token.COMMENT:
			if strings.HasPrefix(t.Text[2:], "line ") {
				text[t.Offset+2] = 'L'
			} else if strings.HasPrefix(t.Text, "//go:embed ") {
				s.Problems = append(s.Problems, Problem{s.Source, t.Offset, "a cell cannot embed files; use os.ReadFile or os.DirFS"})
			}
		case n > 0 && atStart && t.Depth == 0:
			timed = t.Offset + n
			copy(text[t.Offset:], Blank(s.Text[t.Offset:timed]))
			s.Timers = append(s.Timers, timed)
		default:
			atStart = t.Kind == token.SEMICOLON
		}
	}
	return string(text)
}

// checkBrackets refuses a closing bracket that would end the function in which
// the statements are parsed.
func (s *Syntax) checkBrackets(text string) {
	for t := range Tokens(text) {
		if t.Depth < 0 {
			s.Problems = slices.DeleteFunc(s.Problems, func(p Problem) bool { return p.Offset >= t.Offset })
			s.Problems = append(s.Problems, Problem{s.Source, t.Offset, "unexpected " + t.Text})
			return
		}
	}
}

func (s *Syntax) parse(before, text, after string) *ast.File {
	base := s.files.Base()
	file, err := parser.ParseFile(s.files, "", before+text+after, parser.ParseComments|parser.SkipObjectResolution)
	s.bases[s.files.File(token.Pos(base))] = len(before)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		// Errors after the first are mostly its echoes.
		first, end := list[0], len(strings.TrimRight(text, " \t\r\n"))
		offset := max(first.Pos.Offset-len(before), 0)
		if offset >= end {
			offset = end
			if strings.Contains(first.Msg, "found '}'") || strings.Contains(first.Msg, "found 'EOF'") {
				first.Msg = first.Msg[:strings.LastIndex(first.Msg, "found")] + "found the end of the cell"
			}
		}
		s.Problems = append(s.Problems, Problem{s.Source, offset, first.Msg})
	}
	return file
}

// At returns the offset in the cell of a position in its trees.
func (s *Syntax) At(pos token.Pos) int {
	file := s.files.File(pos)
	if file == nil {
		return len(s.Text)
	}
	return min(max(file.Offset(pos)-s.bases[file], 0), len(s.Text))
}

// Span returns the bytes of a node of the cell's trees.
func (s *Syntax) Span(node ast.Node) Span { return Span{s.At(node.Pos()), s.At(node.End())} }

type declaration struct {
	Span
	kind token.Token
}

// declarations finds what belongs outside a function, each with the comments before it.
func declarations(text string) []declaration {
	var found []declaration
	var comments []int
	for t := range Tokens(text) {
		if t.Kind == token.COMMENT && t.Depth == 0 && startsLine(text, t.Offset) {
			comments = append(comments, t.Offset)
		}
	}
	tokens := Code(text)
	for start, after := 0, 0; start < len(tokens); {
		end := start
		for end < len(tokens) && (tokens[end].Kind != token.SEMICOLON || tokens[end].Depth > 0) {
			end++
		}
		span := Span{tokens[start].Offset, len(text)}
		if end < len(tokens) {
			span.End = tokens[end].Offset
			if tokens[end].Text == ";" {
				span.End++
			}
		}
		if declares(tokens[start:end]) {
			if i, _ := slices.BinarySearch(comments, after); i < len(comments) {
				span.Start = min(span.Start, comments[i])
			}
			found = append(found, declaration{span, tokens[start].Kind})
		}
		start, after = end+1, span.End
	}
	return found
}

// declares reports whether the tokens up to a semicolon are a declaration other than var.
func declares(tokens []Token) bool {
	if len(tokens) < 2 {
		return false
	}
	switch tokens[0].Kind {
	case token.PACKAGE:
		return len(tokens) == 2 && tokens[1].Kind == token.IDENT
	case token.IMPORT, token.TYPE, token.CONST:
		return true
	case token.FUNC:
		// Outside brackets a method is "func ( ) name (", where a literal has "{" after its result.
		var outer []token.Token
		for _, t := range tokens[1:] {
			if t.Depth == 0 && t.Kind != token.LBRACK && t.Kind != token.RBRACK {
				outer = append(outer, t.Kind)
			}
		}
		method := []token.Token{token.LPAREN, token.RPAREN, token.IDENT, token.LPAREN}
		return tokens[1].Kind == token.IDENT || len(outer) >= len(method) && slices.Equal(outer[:len(method)], method)
	}
	return false
}

// Declared lists the variables and constants that the cell declares at its top level.
func (s *Syntax) Declared() []string {
	var names []string
	for _, d := range s.Decls {
		if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.CONST {
			names = append(names, Defines(&ast.DeclStmt{Decl: d})...)
		}
	}
	for _, stmt := range s.Stmts {
		names = append(names, Defines(stmt)...)
	}
	return names
}

// Defines lists the names on the left of a var declaration or a := statement.
func Defines(stmt ast.Stmt) []string {
	var names []string
	switch stmt := stmt.(type) {
	case *ast.LabeledStmt:
		return Defines(stmt.Stmt)
	case *ast.AssignStmt:
		for _, left := range stmt.Lhs {
			if name, ok := left.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
				names = append(names, name.Name)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}
