package notebook

import (
	"context"
	"fmt"
	gofmt "go/format"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/instrument"
)

const exportHeading = "// This program was exported from a notebook by termhood.\n"

// An exporter writes the cells that have run as one ordinary program. Where a
// notebook has given a name several meanings, the later ones are x_2, x_3.
type exporter struct {
	*writer
	// versions belongs to the cell that is being written.
	versions *versions
	// names maps what is to be named to its name.
	names map[string]string
	// taken holds the names given so far, and words all that occur in any cell.
	taken, words map[string]bool
	written      map[string]bool
	// typeOf holds the type that each variable's symbol is declared with.
	typeOf map[string]string
	// helpers holds the functions of package rt that the program needs a stand-in for.
	helpers []string
	main    strings.Builder
}

// Export returns the named cells as a program, and whether that imports more than the standard library.
func (n *Notebook) Export(ctx context.Context, cells []string) (program string, needsModule bool, err error) {
	return n.export(ctx, n.runsOf(cells), "main", n.committed.activeDecls())
}

// runsOf returns the cells with some names, in that order.
func (n *Notebook) runsOf(names []string) []ran {
	var runs []ran
	for _, name := range names {
		if at := slices.IndexFunc(n.history, func(r ran) bool { return r.source.Name == name }); at >= 0 {
			runs = append(runs, n.history[at])
		}
	}
	return runs
}

// export writes a file in which the function entry does what some cells did. It also holds the declarations that are listed.
func (n *Notebook) export(ctx context.Context, runs []ran, entry string, also []*decl) (program string, needsModule bool, err error) {
	defer n.forgetParsed()
	e := &exporter{names: map[string]string{}, taken: map[string]bool{"main": true, "init": true}, words: map[string]bool{}, written: map[string]bool{}, typeOf: map[string]string{}}
	e.writer = newWriter(nil, e)
	e.bare = true
	blank := ""
	for _, r := range n.history {
		for _, t := range cell.Code(r.source.Text) {
			e.words[t.Text] = true
		}
	}
	for _, r := range runs {
		e.cell(r)
	}
	// What no statement has used yet is still the user's work.
	e.enter(n.committed)
	for _, d := range also {
		e.need(d.head)
	}
	for _, path := range n.importedForEffect() {
		blank += fmt.Sprintf("import _ %q\n", path)
	}
	e.line(format("\nfunc @() {\n@}", text(entry), text(strings.TrimPrefix(e.main.String(), "\n"))))
	for _, name := range e.helpers {
		e.line(helpers[name](text(e.local(strings.ToLower(name), "helper"))))
	}
	f := e.finish(blank)
	c, err := n.check(ctx, false, f)
	if err != nil {
		return "", false, err
	}
	if len(c.errors) > 0 {
		return "", false, fmt.Errorf("these cells cannot be written as one program: %s", c.errors[0].Msg)
	}
	formatted, err := gofmt.Source([]byte(exportHeading + groupImports(instrument.UseAll(n.instrumentFile(f, c)))))
	needsModule = slices.ContainsFunc(append(f.paths, n.importedForEffect()...), func(path string) bool { return !n.builder.Package(path).Standard })
	return string(formatted), needsModule, err
}

// importedForEffect lists the packages that cells imported under the name "_".
func (n *Notebook) importedForEffect() []string {
	var paths []string
	for _, r := range n.history {
		paths = append(paths, r.effects...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

var importLine = regexp.MustCompile(`(?m)^import (\S+) "(.*)"\n`)

// groupImports makes one declaration of a file's imports, and leaves out names that say nothing.
func groupImports(file string) string {
	group := ""
	for _, m := range importLine.FindAllStringSubmatch(file[:strings.Index(file+"\n\n", "\n\n")+1], -1) {
		if file = strings.Replace(file, m[0], "", 1); m[1] == packageName(m[2]) {
			m[1] = ""
		}
		group += fmt.Sprintf("%s %q\n", m[1], m[2])
	}
	if group == "" {
		return file
	}
	return strings.Replace(file, "package main\n", "package main\n\nimport (\n"+group+")\n", 1)
}

// helpers are the program's stand-ins for the kernel.
var helpers = map[string]func(name code) code{
	"Result": func(name code) code {
		return format("\nfunc @(values ...interface{}) { @.Println(values...) }", name, packageRef("fmt", "fmt"))
	},
	"Fail": func(name code) code {
		return format("\nfunc @(err error) { @.Fatal(err) }", name, packageRef("log", "log"))
	},
	"Ctx": func(name code) code {
		return format("\nvar @ = @.Background()", name, packageRef("context", "context"))
	},
}

func (e *exporter) enter(s *scope) { e.scope, e.versions = s, newVersions(s) }

func (e *exporter) cell(r ran) {
	statements := slices.DeleteFunc(slices.Clone(r.statements), func(s statement) bool { return s.kernelOnly })
	if len(statements) == 0 {
		return
	}
	e.enter(r.scope)
	var lines []string
	ownFunction := false
	for _, s := range statements {
		for _, t := range cell.Code(s.code.String()) {
			// A label is taken to be there if something jumps to one.
			ownFunction = ownFunction || t.Kind == token.DEFER || t.Kind == token.RETURN || t.Kind == token.GOTO || t.Kind == token.COLON && t.Depth == 0
		}
		if c := e.statement(s); c != nil {
			e.need(c)
			lines = append(lines, e.render(c))
		}
	}
	body := strings.Join(lines, "\n") + "\n"
	// A variable that cannot be declared outside must stay in main's own scope.
	if ownFunction && !slices.ContainsFunc(statements, declaresUnnameable) {
		body = "func() {\n" + body + "}()\n"
	}
	fmt.Fprintf(&e.main, "\n// %s\n%s", r.source.Name, body)
}

func declaresUnnameable(s statement) bool {
	return slices.ContainsFunc(s.declares, func(v *variable) bool { return v.witness != nil })
}

func (e *exporter) statement(s statement) code {
	if s.targets == nil {
		return s.code
	}
	isNew := func(v *variable) bool { return e.typeOf[v.symbol] == "" && !e.written[v.symbol] }
	local := func(v *variable) bool { return v != nil && v.witness != nil && isNew(v) }
	if !slices.ContainsFunc(s.targets, local) {
		return s.assignment(isNew)
	}
	// The others are copied from temporaries, since ":=" would hide them.
	var left []code
	var copies code
	for _, v := range s.targets {
		if v == nil || local(v) {
			left = append(left, bound(v))
			continue
		}
		temporary := reference(refTemporary, fmt.Sprint(v.name, "Value", len(e.names)))
		left, copies = append(left, temporary), format("@\n@ = @", copies, bound(v), temporary)
	}
	return format("@ := @@", commas(left), s.code, copies)
}

// need writes the declarations and variables that code reaches, unless they are written.
func (e *exporter) need(c code) {
	reached := newReach(e.scope, e.versions.methods)
	reached.add(c)
	for _, v := range reached.sortedVariables() {
		if !e.written[v.symbol] {
			if e.written[v.symbol] = true; v.witness == nil {
				e.typeOf[v.symbol] = e.render(v.typ)
				e.line(format("\nvar @ @", bound(v), v.typ))
			}
		}
	}
	decls := sortedDecls(reached.decls)
	for _, d := range decls {
		version := e.versions.of(d)
		if !e.written[version] {
			e.written[version] = true
			e.body.WriteString("\n")
			for line := range strings.Lines(d.doc) {
				e.body.WriteString("// " + line)
			}
			e.declare(d, true)
		}
	}
}

// render spells code without writing it.
func (e *exporter) render(c code) string {
	var s strings.Builder
	for _, p := range c {
		s.WriteString(e.spell(p))
	}
	return s.String()
}

// local gives a thing the user's name if that is free, and else one that no cell uses.
func (e *exporter) local(name, key string) string {
	key = name + " " + key
	if e.names[key] == "" {
		name, _, _ = strings.Cut(name, cell.Mark)
		generated := strings.HasSuffix(key, " temporary") || strings.HasSuffix(key, " helper") && name != "ctx"
		given := name
		for i := 2; e.taken[given] || given == "_" || types.Universe.Lookup(given) != nil || e.words[given] && (generated || given != name); i++ {
			given = fmt.Sprint(name, "_", i)
		}
		e.names[key], e.taken[given] = given, true
	}
	return e.names[key]
}

func (e *exporter) decl(d *decl) string { return e.local(d.key, e.versions.of(d)) }

// variable reads a variable as its type is now, if that type has since been given other methods.
func (e *exporter) variable(v *variable) string {
	name := e.local(v.name, v.symbol)
	if declared := e.typeOf[v.symbol]; declared != "" && declared != e.render(v.typ) {
		return e.render(format("(*(*@)(@.Pointer(&@)))", v.typ, packageRef("unsafe", "unsafe"), text(name)))
	}
	return name
}

func (e *exporter) special(r ref) (string, bool) {
	switch r.kind {
	case refContext:
		r.name = "Ctx"
		fallthrough
	case refRuntime:
		if !slices.Contains(e.helpers, r.name) {
			e.helpers = append(e.helpers, r.name)
		}
		return e.local(strings.ToLower(r.name), "helper"), true
	case refEmbedded, refField:
		// Two versions of a type cannot both have the user's name, so the field takes the version's.
		if d := e.scope.active(r.name); d != nil {
			return e.decl(d), true
		}
	}
	return "", false
}
