package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A File is a type-checked file of package main.
type File struct {
	Text    string
	Files   *token.FileSet
	Syntax  *ast.File
	Package *types.Package
	Info    *types.Info
	// Unused holds the positions of local variables that are never used.
	Unused []token.Pos
}

type edit struct {
	start, end int
	text       string
}

// An editor collects changes to a file. None moves code to another line, so that
// positions stay right. Changes at one place apply in the order they were made.
type editor struct {
	*File
	edits []edit
}

func (e *editor) offset(pos token.Pos) int { return e.Files.File(pos).Offset(pos) }

func (e *editor) source(start, end token.Pos) string { return e.Text[e.offset(start):e.offset(end)] }

func (e *editor) insert(pos token.Pos, text string) { e.replace(pos, pos, text) }

func (e *editor) replace(start, end token.Pos, text string) {
	// A directive makes up for the directives and line ends that are replaced.
	if old := e.source(start, end); strings.Contains(old, "\n") || strings.Contains(old, "/*line ") {
		at := e.Files.Position(end)
		text += " /*line " + at.String() + "*/"
	}
	e.edits = append(e.edits, edit{e.offset(start), e.offset(end), text})
}

func (e *editor) apply() string {
	slices.SortStableFunc(e.edits, func(a, b edit) int {
		if a.start == b.start {
			return min(a.end-a.start, 1) - min(b.end-b.start, 1)
		}
		return a.start - b.start
	})
	var out strings.Builder
	done := 0
	for _, change := range e.edits {
		if change.start >= done {
			out.WriteString(e.Text[done:change.start])
			out.WriteString(change.text)
			done = change.end
		}
	}
	return out.String() + e.Text[done:]
}

// walk visits the nodes under root with their ancestors, innermost last. What
// visit returns, if not nil, is called after the node's children.
func walk(root ast.Node, visit func(node ast.Node, parents []ast.Node) (after func())) {
	var parents []ast.Node
	var afters []func()
	ast.Inspect(root, func(node ast.Node) bool {
		if node != nil {
			afters = append(afters, visit(node, parents))
			parents = append(parents, node)
			return true
		}
		last := len(parents) - 1
		if after := afters[last]; after != nil {
			after()
		}
		parents, afters = parents[:last], afters[:last]
		return true
	})
}

// inList reports whether a statement with these ancestors may be followed by another.
func inList(stmt ast.Node, parents []ast.Node) bool {
	switch parent := parents[len(parents)-1].(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.CommClause:
		return parent.Comm != stmt
	case *ast.LabeledStmt:
		return true
	}
	return false
}
