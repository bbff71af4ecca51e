package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A generator writes random notebooks, and beside each the ordinary program
// that does the same. Its code is written with "$" before each of the
// notebook's names. A cell has that without the signs. The program has a
// numbered name for each meaning, so that the compiler alone keeps them apart.
type generator struct {
	*rand.Rand
	// decls holds each declaration, a type's with its methods.
	decls map[string]string
	// fields holds the types of each struct's fields.
	fields    map[string][]string
	variables map[string]generated
	// numbers holds the number of each meaning in the program.
	numbers map[string]int
	program *strings.Builder
}

type generated struct{ typ, layout, symbol string }

var (
	dollarName = regexp.MustCompile(`\$(\w+)`)
	structs    = []string{"A", "B", "C"}
)

func choose[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

// reached returns the text of all the declarations that code leads to.
func (g *generator) reached(code string, text func(name string) string) string {
	found := map[string]string{}
	for queue := []string{code}; len(queue) > 0; queue = queue[1:] {
		for _, m := range dollarName.FindAllStringSubmatch(queue[0], -1) {
			if _, seen := found[m[1]]; !seen {
				found[m[1]] = text(m[1])
				queue = append(queue, found[m[1]])
			}
		}
	}
	return code + fmt.Sprint(found)
}

func (g *generator) layout(typ string) string {
	return g.reached(typ, func(name string) string { first, _, _ := strings.Cut(g.decls[name], "\n"); return first })
}

// compiled returns code as the program has it, and adds the declarations that it needs.
func (g *generator) compiled(code string) string {
	return dollarName.ReplaceAllStringFunc(code, func(name string) string {
		if v, ok := g.variables[name[1:]]; ok {
			return "(*(*" + g.compiled(v.typ) + ")(unsafe.Pointer(&" + v.symbol + ")))"
		}
		meaning := g.reached(name, func(name string) string { return g.decls[name] + g.variables[name].symbol })
		if g.numbers[meaning] == 0 {
			g.numbers[meaning] = len(g.numbers) + 1
			g.program.WriteString(g.compiled(g.decls[name[1:]]) + "\n")
		}
		return fmt.Sprint(name[1:], "_", g.numbers[meaning])
	})
}

// redefine gives a name a random meaning, and returns the part of it that a cell must hold.
func (g *generator) redefine(name string) string {
	small := g.IntN(3) + 1
	head, method, _ := strings.Cut(g.decls[name], "\n")
	switch i := slices.Index(structs, name); {
	case name == "N":
		g.decls[name] = fmt.Sprint("const $N = ", small)
	case name == "f":
		g.decls[name] = fmt.Sprint("func $f() int { ", choose(g, "", "type L [2]string; dump(L{}); "), "return ", small, choose(g, "", " + $count", " * $N"), " }")
	case name == "local":
		g.decls[name] = "func $local() any { type L struct{ V " + choose(g, "int }; return L{1}", `string }; return L{"l"}`, "*int }; return L{}") + " }"
	case name == "Box":
		g.decls[name] = "type $Box[T any] struct{ " + choose(g, "V T", "P *string; V T", "V T; Q [2]int") + " }\n" +
			"func (b $Box[T]) tag() string { type L struct{ V T; " + choose(g, "S string", "I int") + " }; return dump(L{V: b.V}) }"
	case head != "" && g.IntN(2) == 0:
		method = fmt.Sprintf("func (v $%s) tag() string { return fmt.Sprint(%d, %s, dump(v)) }", name, small, choose(g, "$f()", "0"))
		g.decls[name] = head + "\n" + method
		return method
	default:
		kinds := []string{"int", "string", "[]int", "[$N]int", "map[string]int", "any"}
		for _, earlier := range structs[:i] {
			kinds = append(kinds, "$"+earlier, "*$"+earlier, "$Box[$"+earlier+"]")
		}
		g.fields[name], head = nil, "type $"+name+" struct{"
		for j := range small {
			g.fields[name] = append(g.fields[name], choose(g, kinds...))
			head += fmt.Sprintf(" F%d %s;", j, g.fields[name][j])
		}
		if head += " }"; method != "" {
			g.decls[name] = head + "\n" + method
			return head
		}
		g.decls[name] = head + "\nfunc (v $" + name + ") tag() string { return dump(v) }"
	}
	return g.decls[name]
}

// value returns an expression of a type, most of whose memory is on the heap.
func (g *generator) value(typ string) string {
	n := g.IntN(100)
	switch {
	case typ == "int":
		return fmt.Sprint(n)
	case typ == "string":
		return fmt.Sprintf("strconv.Itoa(%d00)", n)
	case typ == "any":
		return "any(" + g.value(choose(g, "int", "string", "[]int")) + ")"
	case typ[0] == '*':
		return "new(" + g.value(typ[1:]) + ")"
	case typ[0] == '[':
		return typ + "{" + g.value(typ[strings.Index(typ, "]")+1:]) + "}"
	case strings.HasPrefix(typ, "map"):
		return typ + `{"k": ` + g.value(typ[len("map[string]"):]) + "}"
	case strings.HasPrefix(typ, "$Box"):
		return typ + "{V: " + g.value(typ[len("$Box["):len(typ)-1]) + "}"
	}
	var fields []string
	for _, field := range g.fields[typ[1:]] {
		fields = append(fields, g.value(field))
	}
	return typ + "{" + strings.Join(fields, ", ") + "}"
}

// define declares a variable, and returns the statement for the cell and for the program.
func (g *generator) define(name, typ, value string) (string, string) {
	compiled := g.compiled(value)
	if g.variables[name].typ != typ {
		symbol := fmt.Sprint("variable_", len(g.numbers)+1)
		g.numbers[symbol] = len(g.numbers) + 1
		g.program.WriteString("var " + symbol + " " + g.compiled(typ) + "\n")
		g.variables[name] = generated{typ, g.layout(typ), symbol}
	}
	return "$" + name + " := " + value, g.compiled("$"+name) + " = " + compiled
}

// holding returns the names of the variables that hold data, in order.
func (g *generator) holding() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.variables)), func(name string) bool { return len(name) > 1 })
}

func (g *generator) statement() (string, string) {
	typ := choose(g, "", "", "*", "[]", "map[string]") + choose(g, "$A", "$B", "$C", "$Box[$B]", "$Box[string]", "string")
	name := choose(g, "x", "y", "z")
	if len(g.holding()) == 0 || g.IntN(4) == 0 {
		return g.define(name, typ, g.value(typ))
	}
	old := choose(g, g.holding()...)
	if g.IntN(7) == 0 {
		return g.define(name, "*"+g.variables[old].typ, "&$"+old)
	}
	tagged := choose(g, "$A", "$B", "*$C", "$Box[$A]")
	code := choose(g,
		"$"+old+" = "+g.value(g.variables[old].typ),
		"$bag = append($bag, $"+old+", &$"+old+", $local())",
		"$tags = append($tags, "+g.value(tagged)+")",
		"$calls = append($calls, func() string { return dump($"+old+") + dump($f()) })",
		"$count++",
		"for range 2 { runtime.GC(); $bag[0] = strings.Split(strings.Repeat(\"junk,\", 3000), \",\")[0] }")
	return code, g.compiled(code)
}

// observation prints all that the variables hold, and what the interfaces' types are.
func (g *generator) observation() string {
	code := `for _, v := range $bag { _, a := v.($A); _, b := v.(*$B); _, c := v.($Box[$B]); fmt.Println(dump(v), a, b, c, v == $local()) }
for _, v := range $tags { _, a := v.($A); _, c := v.(*$C); fmt.Println(v.tag(), a, c) }
for _, call := range $calls { fmt.Println(call()) }`
	for _, name := range g.holding() {
		code += fmt.Sprintf("\nif v, ok := any($%[1]s).(tagger); ok { fmt.Println(v.tag()) } else { fmt.Println(dump($%[1]s)) }", name)
	}
	return code
}

const generatorPrelude = `type tagger interface{ tag() string }
func dump(v any) string { text, _ := json.Marshal(v); return fmt.Sprintf("%T%s", v, text) }
`

// notebook returns the cells of a notebook, and adds to the program a function that stands for them.
func (g *generator) notebook(seed int) (cells []string) {
	g.Rand = rand.New(rand.NewPCG(uint64(seed), 0))
	g.decls, g.fields, g.variables = map[string]string{}, map[string][]string{}, map[string]generated{}
	names := []string{"N", "f", "local", "Box", "A", "B", "C"}
	body := ""
	for i := range 4 {
		var lines []string
		add := func(inCell, inProgram string) { lines, body = append(lines, inCell), body+inProgram+"\n" }
		for _, name := range names {
			if i == 0 || g.IntN(4) == 0 {
				lines = append(lines, g.redefine(name))
			}
		}
		maps.DeleteFunc(g.variables, func(_ string, v generated) bool { return v.layout != g.layout(v.typ) })
		if i == 0 {
			add(g.define("count", "int", "0"))
			add(g.define("bag", "[]any", "[]any{0}"))
			add(g.define("tags", "[]tagger", "[]tagger{}"))
			add(g.define("calls", "[]func() string", "[]func() string{}"))
		}
		// The declarations may have a cell of their own.
		if cells = append(cells, ""); i > 0 && g.IntN(2) == 0 {
			cells[len(cells)-1], lines = strings.Join(lines, "\n"), nil
		}
		for range 6 {
			add(g.statement())
		}
		add(g.observation(), g.compiled(g.observation()))
		cells = append(cells, strings.Join(lines, "\n"))
	}
	fmt.Fprintf(g.program, "func init() {\n%sfmt.Println(\"=====\")\n}\n", body)
	return append(cells, "%forget $"+strings.Join(append(names, slices.Sorted(maps.Keys(g.variables))...), " $"))
}

// compareGenerated runs the notebooks of some seeds, all in one
// session so that their symbols meet, and compares them with their program.
func compareGenerated(t *testing.T, u *user, first, count int) {
	g := &generator{numbers: map[string]int{}, program: new(strings.Builder)}
	g.program.WriteString(`package main
import ("encoding/json"; "fmt"; "runtime"; "strconv"; "strings"; "unsafe")
var _, _, _ = runtime.GC, strconv.Itoa, strings.Split
func main() {}
` + generatorPrelude)
	var notebooks [][]string
	for seed := first; seed < first+count; seed++ {
		notebooks = append(notebooks, g.notebook(seed))
	}
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"go.mod": "module generated\ngo 1.26\n", "main.go": g.program.String()})
	wants := strings.Split(noise.ReplaceAllString(goRun(t, dir), ""), "=====")

	u.run(generatorPrelude)
	for start := 0; start < count; start += lanes {
		group := notebooks[start:min(start+lanes, count)]
		for lane, got := range runSideBySide(u, group) {
			if want := strings.Fields(wants[start+lane]); len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("seed %d:\n%s\nprints:\n%s\nand its program:\n%s", first+start+lane, strings.Join(group[lane], "\n-----\n"), got, want)
			}
		}
	}
	u.allThin()
}

// lanes is how many notebooks share their cells, and so the cost of linking.
const lanes = 5

// noise matches the kernel's notices, and the numbers that tell names apart.
var noise = regexp.MustCompile(`(?m)^dropped the variable.*\n?|_\d+`)

// runSideBySide joins the cells of notebooks, each with names of its own, and returns the words that each prints.
func runSideBySide(u *user, notebooks [][]string) [][]string {
	const separator = "====="
	words := make([][]string, len(notebooks))
	for i := range notebooks[0] {
		code := ""
		for lane, cells := range notebooks {
			code += dollarName.ReplaceAllString(cells[i], fmt.Sprint("${1}_", lane)) + "\n"
			if i%2 == 1 {
				code += fmt.Sprintf("fmt.Println(%q)\n", separator)
			}
		}
		for lane, output := range strings.SplitN(noise.ReplaceAllString(u.run(code), ""), separator, len(notebooks)) {
			words[lane] = append(words[lane], strings.Fields(strings.TrimSuffix(output, separator))...)
		}
	}
	return words
}

func TestGeneratedNotebooksAgreeWithTheirPrograms(t *testing.T) {
	compareGenerated(t, newUser(t, testConfig(t)), 0, 3*lanes)
}
