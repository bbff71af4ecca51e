package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// An invocation is one use of a magic.
type invocation struct {
	session *Session
	*backend
	cell *record
	args string
}

// runCode runs Go code as a part of the cell.
func (in invocation) runCode(ctx context.Context, code string) error {
	return in.run(ctx, in.session.name(in.cell.Count), code, in.cell.Count == 0)
}

// magics has each of [cell.Magics] but %time, which is compiled with the cell, and those that run other code of the notebook.
var magics = map[string]func(context.Context, invocation) error{
	"%help": help, "%who": who, "%forget": forget, "%reset": reset, "%cd": changeDir,
	"%env": environment, "%get": get, "%set": set, "%export": export, "!": shell,
	"%save": save, "%stale": listStale, "%test": runTests, "%bench": runBenchmarks,
}

// checkMagics refuses a cell with a misspelled magic before any of it runs.
func checkMagics(parts []cell.Part) error {
	var known []string
	for _, m := range cell.Magics {
		known = append(known, m.Name)
	}
	for _, part := range parts {
		if part.Magic == "" {
			continue
		}
		i := slices.Index(known, part.Magic)
		if i < 0 {
			return wire.Fail("unknown magic", fmt.Sprintf("%s; %s", part.Magic, fault.Suggest(part.Magic, known)))
		}
		m := cell.Magics[i]
		if m.Args == "" && part.Args != "" && part.Args != "-f" || part.Args == "" && m.Args != "" && m.Args[0] != '[' {
			return wire.Fail("usage", usage(m))
		}
	}
	return nil
}

// table prints rows in columns.
func (in invocation) table(rows [][]string) {
	var text, trimmed strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush()
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	in.out.print(trimmed.String())
}

func help(_ context.Context, in invocation) error {
	in.out.print(`A cell holds any Go: declarations and statements, mixed. Its last expression is shown.
Values stay from cell to cell, and anything can be redefined.
Standard packages and termhood's own need no import. An interrupt cancels ctx.
An error that nothing reads fails the cell.

`)
	var rows [][]string
	for _, m := range cell.Magics {
		rows = append(rows, []string{usage(m), m.Help})
	}
	in.table(rows)
	return nil
}

func usage(m cell.Magic) string {
	if m.Name == "!" {
		return m.Name + m.Args
	}
	return strings.TrimSpace(m.Name + " " + m.Args)
}

func who(ctx context.Context, in invocation) error {
	reply, err := in.checker.ask(ctx, wire.Request{Kind: wire.RequestList})
	if err != nil {
		return err
	}
	if len(reply.Names) == 0 {
		in.out.print("Nothing is declared.\n")
		return nil
	}
	var symbols []string
	var variables, decls [][]string
	for _, name := range reply.Names {
		if name.Kind == "var" {
			symbols, variables = append(symbols, name.Symbol), append(variables, []string{"var " + name.Name, name.Type})
		} else {
			decls = append(decls, []string{strings.Join(strings.Fields(name.Type), " ")})
		}
	}
	// A String method that panics costs the values, not the list.
	outcome, err := in.obey(ctx, wire.Order{Kind: wire.OrderDescribe, Symbols: symbols})
	if outcome == nil {
		return err
	}
	for i, value := range outcome.Lines {
		variables[i] = append(variables[i], value)
	}
	in.table(append(variables, decls...))
	return nil
}

func forget(ctx context.Context, in invocation) error {
	names := strings.Fields(strings.ReplaceAll(in.args, ",", " "))
	if err := in.change(ctx, wire.Request{Kind: wire.RequestForget, Args: names}); err != nil {
		return err
	}
	for _, name := range names {
		delete(in.ledger.writers, name)
	}
	return nil
}

func reset(ctx context.Context, in invocation) error {
	in.session.restart(in.session.latest())
	b, err := in.session.ready(ctx)
	if err != nil {
		return err
	}
	// The working folder and the environment are no declarations, and stay.
	b.place.Store(in.place.Load())
	b.worker.close()
	return b.replaceWorker()
}

func get(ctx context.Context, in invocation) error {
	return in.change(ctx, wire.Request{Kind: wire.RequestGet, Args: strings.Fields(in.args)})
}

func shell(ctx context.Context, in invocation) error {
	_, err := in.obey(ctx, wire.Order{Kind: wire.OrderShell, Text: in.args})
	return err
}

// unquoted lets an argument be written as a Go string, or in single quotes.
func unquoted(text string) string {
	if len(text) >= 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		return text[1 : len(text)-1]
	}
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}

// path resolves an argument against the worker's folder.
func (in invocation) path(argument string) string {
	name := unquoted(argument)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		return home + name[1:]
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.place.Load().dir, name)
}

func changeDir(ctx context.Context, in invocation) error {
	_, err := in.obey(ctx, wire.Order{Kind: wire.OrderChdir, Text: in.path(in.args)})
	if err == nil {
		in.out.print(in.place.Load().dir + "\n")
	}
	return err
}

func environment(ctx context.Context, in invocation) error {
	env := in.place.Load().env
	if in.args == "" {
		in.out.print(strings.Join(slices.Sorted(slices.Values(env)), "\n") + "\n")
		return nil
	}
	if i := strings.IndexAny(in.args, "= \t"); i >= 0 {
		value := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(in.args[i:]), "="))
		_, err := in.obey(ctx, wire.Order{Kind: wire.OrderSetenv, Name: in.args[:i], Text: unquoted(value)})
		return err
	}
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, in.args+"="); ok {
			in.out.print(value + "\n")
			return nil
		}
	}
	return fmt.Errorf("%s is not set", in.args)
}

func set(ctx context.Context, in invocation) error {
	name, value, ok := strings.Cut(in.args, "=")
	if !ok {
		return wire.Fail("usage", "%set NAME=VALUE")
	}
	reply, err := in.checker.ask(ctx, wire.Request{Kind: wire.RequestAssign, Name: strings.TrimSpace(name), Code: strings.TrimSpace(value)})
	if err != nil {
		return err
	}
	return in.runCode(ctx, reply.Text)
}

// ParameterCell returns a cell that gives new values to the variables which
// the cell code declares. Each setting is NAME=VALUE, and VALUE is read as the
// variable's type when the cell runs. An unknown name is an input error.
func ParameterCell(code string, settings []string) (string, error) {
	var declared, lines []string
	for _, part := range cell.Parts(code, func(string) bool { return false }) {
		declared = append(declared, cell.Parse(cell.NewSource("", part.Code)).Declared()...)
	}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return "", fault.Inputf("the parameter %q is not of the form NAME=VALUE", setting)
		}
		if !slices.Contains(declared, name) {
			return "", fault.Inputf("the parameters cell declares no %q; %s", name, fault.Suggest(name, declared))
		}
		if value == "" || value != strings.TrimSpace(value) || strings.ContainsAny(value, "\r\n") {
			value = strconv.Quote(value)
		}
		lines = append(lines, "%set "+name+"="+value)
	}
	return strings.Join(lines, "\n"), nil
}
