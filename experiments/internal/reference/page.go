package main

import (
	"fmt"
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
	b.WriteString("# Steps\n\nEvery kind of step that a [spec](specs.md) can `use`. `make generate` writes this page from the code.\n\n")
	b.WriteString(links(steps.Kinds.Names(), " · ") + "\n")
	for _, name := range steps.Kinds.Names() {
		kind := steps.Kinds.Get(name)
		fmt.Fprintf(&b, "\n## %s\n\n%s\n", name, sentence(kind.Doc()))
		if kind.Columns != nil {
			fmt.Fprintf(&b, "Columns: %s.\n", code(kind.Columns))
		}
		own := slices.DeleteFunc(slices.Clone(kind.Fields), func(f option.Field) bool { return f.Owner == fileOptions })
		writeKeys(&b, own)
		if len(own) < len(kind.Fields) {
			b.WriteString("\nIt also takes the [keys for files](#keys-for-files).\n")
		}
	}
	b.WriteString("\n## Keys for files\n\nA step ignores the columns that it does not read.\n")
	writeKeys(&b, option.Fields(fileOptions))
	return []byte(b.String()), nil
}

// fileOptions are shared by every step that reads a file, and are listed once.
var fileOptions = reflect.TypeFor[pipeline.FileOptions]()

func writeKeys(b *strings.Builder, fields []option.Field) {
	if len(fields) > 0 {
		b.WriteString("\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, f := range fields {
		fmt.Fprintf(b, "| `%s` | %s | %s | %s |\n", f.Key, takes(f), byDefault(f), strings.NewReplacer("|", `\|`, "\n\n", " ").Replace(meaning(f)))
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
		what = "step: " + links(steps.Makers(f), ", ")
	case f.Source:
		what = "dataset or path"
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
	case f.Required || f.IsInput() && !f.Optional:
		return "required"
	case f.Default != "":
		return code(f.Defaults())
	case f.IsInput() || f.IsList() || f.Type.Kind() == reflect.Pointer || f.Kind() == reflect.String:
		return ""
	}
	return code([]string{fmt.Sprint(reflect.Zero(f.Type))})
}
