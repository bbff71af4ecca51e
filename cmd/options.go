package cmd

import (
	"embed"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/option"
)

// ownSource holds the comments that are the help of this package's own options.
//
//go:embed *.go
var ownSource embed.FS

func init() { codehash.Own.Add("cmd", ownSource) }

// bindOptions gives cmd a flag for each field of *opts that has one of the keys,
// or for every field if none are given. The key min_count is the flag --min-count.
func bindOptions[Options any](cmd *cobra.Command, opts *Options, keys ...string) {
	value := reflect.ValueOf(opts).Elem()
	for _, field := range option.Fields(value.Type()) {
		if keys != nil && !slices.Contains(keys, field.Key) {
			continue
		}
		flag := cmd.Flags().VarPF(&optionFlag{field: field, opts: value}, strings.ReplaceAll(field.Key, "_", "-"), "", "")
		if field.Kind() == reflect.Bool {
			flag.NoOptDefVal = "true"
		}
		if field.Choices() != nil {
			// This fails only for a flag that is missing, or bound twice.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(field.Choices(), cobra.ShellCompDirectiveNoFileComp))
		}
	}
}

// An optionFlag sets one field of an options struct.
type optionFlag struct {
	field option.Field
	opts  reflect.Value
	given []string
}

func (f *optionFlag) String() string { return f.field.Default }

func (f *optionFlag) Type() string { return f.field.Kind().String() }

func (f *optionFlag) Set(text string) error {
	switch {
	case f.field.IsList():
		f.given = append(f.given, strings.Split(text, ",")...)
	case f.field.Key == "encoding", f.field.Key == "sheet": // one text that lists files, so repeats add up
		f.given = []string{strings.Join(append(f.given, text), ",")}
	default:
		f.given = []string{text}
	}
	return f.field.Set(f.opts, f.given)
}

// explainOptions gives the flags of bindOptions their help, from their fields'
// comments. That means parsing source, so it waits until help is asked for.
func explainOptions(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if f, ok := flag.Value.(*optionFlag); ok && flag.Usage == "" {
				flag.Usage, _, _ = strings.Cut(codehash.Own.FieldDoc(f.field.Owner, f.field.Name), "\n")
				if flag.Usage = strings.TrimSuffix(flag.Usage, "."); f.field.Choices() != nil {
					flag.Usage += " [" + strings.Join(f.field.Choices(), "|") + "]"
				}
			}
		})
		help(cmd, args)
	})
}
