package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/pipeline"
)

func stepsPage() ([]byte, error) {
	var b strings.Builder
	b.WriteString("# Steps\n\nEvery kind of step that a [spec](specs.md) can `use`. A key that comes from other steps takes the id of a step of one of those kinds.\nAny other with no default is off, zero or empty. `make generate` writes this page from the code.\n")
	for _, name := range steps.Kinds.Names() {
		kind := steps.Kinds.Get(name)
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", name, sentence(kind.Doc()))
		if kind.Columns != nil {
			fmt.Fprintf(&b, "Columns: %s.\n", code(kind.Columns))
		}
		byHome := map[string][]option.Field{}
		for _, f := range kind.Fields {
			byHome[homeOf(f, name)] = append(byHome[homeOf(f, name)], f)
		}
		writeKeys(&b, byHome[name])
		for _, home := range slices.Sorted(maps.Keys(byHome)) {
			if home == "" {
				b.WriteString("\nIt takes the [keys for files](#keys-for-files).\n")
			} else if home != name {
				fmt.Fprintf(&b, "\nIt takes %s as %s does.\n", code(keysOf(byHome[home])), links([]string{home}, ""))
			}
		}
	}
	b.WriteString("\n## Keys for files\n\nA step ignores the columns that it does not read.\n")
	writeKeys(&b, option.Fields(fileOptions))
	return []byte(b.String()), nil
}

// fileOptions are shared by every step that reads a file, and are listed once.
var fileOptions = reflect.TypeFor[pipeline.FileOptions]()

// homeOf names the step under which a key of some step is described: the simplest of those that
// share it. The keys for files have a section of their own, and no such step.
func homeOf(f option.Field, step string) string {
	if f.Owner == fileOptions {
		return ""
	}
	sharing := slices.DeleteFunc(steps.Kinds.Names(), func(name string) bool {
		return !slices.ContainsFunc(steps.Kinds.Get(name).Fields, func(other option.Field) bool { return other.Owner == f.Owner && other.Key == f.Key })
	})
	return slices.MinFunc(append(sharing, step), func(a, b string) int { return len(steps.Kinds.Get(a).Fields) - len(steps.Kinds.Get(b).Fields) })
}

func keysOf(fields []option.Field) (keys []string) {
	for _, f := range fields {
		keys = append(keys, f.Key)
	}
	return keys
}

func writeKeys(b *strings.Builder, fields []option.Field) {
	if len(fields) > 0 {
		b.WriteString("\n")
	}
	for _, f := range fields {
		fmt.Fprintf(b, "- `%s` (%s%s): %s\n", f.Key, takes(f), byDefault(f), strings.ReplaceAll(meaning(f), "\n\n", " "))
	}
}

func meaning(f option.Field) string { return sentence(codehash.Own.FieldDoc(f.Owner, f.Name)) }

func sentence(text string) string {
	runes := []rune(text)
	if len(runes) > 0 && runes[0] < unicode.MaxASCII {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}

func code(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

func links(kinds []string, separator string) string {
	var all []string
	for _, kind := range kinds {
		all = append(all, fmt.Sprintf("[%s](#%[1]s)", kind))
	}
	return strings.Join(all, separator)
}

func takes(f option.Field) string {
	what := map[string]string{"string": "text", "boolean": "true or false", "integer": "whole number", "number": "number"}[jsonType(f)]
	switch {
	case f.IsInput():
		what = "from " + links(steps.Makers(f), ", ")
	case f.Source:
		what = "dataset or path"
	case f.Type == reflect.TypeFor[pipeline.Measure]() || f.Type == reflect.TypeFor[[]pipeline.Measure]():
		what = "a [measure](ranking.md#measures)"
	case f.Choices() != nil:
		what = code(f.Choices())
	case f.Min != "" && f.Max != "":
		what += ", " + f.Min + " to " + f.Max
	case f.Min != "":
		what += ", from " + f.Min
	}
	if f.IsList() {
		return what + "; one or a list"
	}
	return what
}

func byDefault(f option.Field) string {
	switch {
	case f.Required:
		return "; required"
	case f.Optional:
		return "; optional"
	case f.Default != "":
		return "; default " + code(f.Defaults())
	}
	return ""
}
