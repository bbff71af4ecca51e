package notebook

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

var majorVersion = regexp.MustCompile(`/v\d+$`)

// packageName returns the name that a package at a path usually has.
func packageName(importPath string) string {
	name, _, _ := strings.Cut(path.Base(majorVersion.ReplaceAllString(importPath, "")), ".")
	return strings.ReplaceAll(name, "-", "_")
}

// importAll readies the packages that the cell imports, and makes their names last.
func (d *draft) importAll(ctx context.Context) error {
	paths := make([]string, len(d.syntax.Imports))
	for i, spec := range d.syntax.Imports {
		paths[i], _ = strconv.Unquote(spec.Path.Value)
	}
	if len(paths) > 1 && !strings.Contains(strings.Join(paths, ""), "@") {
		// One call of go list is faster. A failure is found again below, with its line.
		_ = d.builder.Need(ctx, paths...)
	}
	for i, spec := range d.syntax.Imports {
		importPath, err := d.ready(ctx, paths[i])
		if err != nil {
			return problems{{Source: d.syntax.Source, Offset: d.syntax.At(spec.Path.Pos()), Message: err.Error()}}
		}
		d.imported = append(d.imported, importPath)
		name := d.builder.Package(importPath).Name
		if spec.Name != nil {
			name = spec.Name.Name
		}
		d.nameImport(name, importPath)
	}
	return nil
}

// ready compiles a package, which may be given as path@version, and returns its path.
func (d *draft) ready(ctx context.Context, wanted string) (string, error) {
	importPath, _, versioned := strings.Cut(wanted, "@")
	if versioned {
		if err := d.builder.Get(ctx, wanted); err != nil {
			return "", err
		}
	}
	// Importing a user's package again is the moment to notice that it was edited.
	if p := d.builder.Package(importPath); p != nil && !p.Standard && !strings.Contains(p.Dir, "@") && !strings.HasPrefix(importPath, build.Module+"/") {
		err := d.builder.Refresh(ctx, importPath)
		if errors.As(err, new(build.ChangedError)) {
			d.notices = append(d.notices, err.Error())
		} else if err != nil {
			return "", err
		}
	}
	return importPath, d.builder.Need(ctx, importPath)
}

func (d *draft) nameImport(name, importPath string) {
	switch name {
	case "_":
		d.effects = append(d.effects, importPath)
	case ".":
		if !slices.Contains(d.scope.dots, importPath) {
			d.scope.dots = append(d.scope.dots, importPath)
		}
	default:
		d.scope.imports[name] = importPath
		d.scope.remove(name)
		// A variable is worth more than an import line: it stays, and gives way where it must.
		if v := d.scope.variables[name]; v != nil {
			yielding := *v
			yielding.yields = true
			d.scope.variables[name] = &yielding
		}
	}
}

// importLines returns the imports of the file that holds the cell's own text.
func (d *draft) importLines(taken func(name string) bool) (lines string, paths []string) {
	named := maps.Clone(d.automatic)
	maps.Copy(named, d.scope.imports)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if d.mentioned[name] && !taken(name) {
			lines, paths = lines+fmt.Sprintf("import %s %q\n", name, named[name]), append(paths, named[name])
		}
	}
	for _, importPath := range d.scope.dots {
		lines, paths = lines+fmt.Sprintf("import . %q\n", importPath), append(paths, importPath)
	}
	return lines, paths
}

// importMissing finds packages for the undefined names before a dot, and reports whether it found any.
func (d *draft) importMissing(ctx context.Context, c *checked) (bool, error) {
	wanted, offsets := map[string][]string{}, map[string]int{}
	for node := range ast.Preorder(c.own) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if name, ok := selector.X.(*ast.Ident); ok && d.automatic[name.Name] == "" && c.lookup(name) == nil && d.packages[name.Name] != nil {
			wanted[name.Name] = append(wanted[name.Name], selector.Sel.Name)
			offsets[name.Name], _ = d.offset(name.Pos())
		}
	}
	var likeliest []string
	for name := range wanted {
		likeliest = append(likeliest, d.packages[name][0])
	}
	slices.Sort(likeliest)
	if len(likeliest) > 1 {
		_ = d.builder.Need(ctx, likeliest...) // as in importAll
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		importPath, err := d.choosePackage(ctx, d.packages[name], wanted[name])
		if err != nil {
			return false, problems{cell.Problem{Source: d.syntax.Source, Offset: offsets[name], Message: err.Error()}}
		}
		d.automatic[name] = importPath
	}
	return len(wanted) > 0, nil
}

// choosePackage returns the first candidate that has all the members, or else the first.
func (d *draft) choosePackage(ctx context.Context, candidates, members []string) (string, error) {
	for _, candidate := range candidates {
		if err := d.builder.Need(ctx, candidate); err != nil {
			return "", err
		}
		p, err := d.builder.Import(candidate)
		if err != nil {
			return "", err
		}
		if !slices.ContainsFunc(members, func(member string) bool { return member != cursorName && p.Scope().Lookup(member) == nil }) {
			return candidate, nil
		}
	}
	return candidates[0], nil
}
