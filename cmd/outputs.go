package cmd

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/lib/dataset"
)

// This file puts every command under the rule of package outfile. A command
// only has to write with outfile.Save, and to name its outputs by outputFlags.
// Its arguments, and its other flags that take text, count as its inputs.

// outputFlags are the flags that name a file or folder to write.
var outputFlags = []string{"out", "save", "missing", "receipt"}

// Annotations by which a command or a flag tells this file about itself.
const (
	editableKey  = "termhood.editable"
	unguardedKey = "termhood.unguarded"
	endingsKey   = "termhood.endings"
)

// bindForce gives cmd the flag --force, since some of what it writes is corrected by hand.
func bindForce(cmd *cobra.Command) {
	cmd.Flags().Bool("force", false, "replace files that were edited, or that termhood did not write")
}

// writesEditable says that people correct all that cmd writes by hand, and gives it --force.
func writesEditable(cmd *cobra.Command) {
	bindForce(cmd)
	mark(cmd, editableKey)
}

// guardsItself says that cmd's outputs are checked elsewhere, or may replace its input.
func guardsItself(cmd *cobra.Command) { mark(cmd, unguardedKey) }

func mark(cmd *cobra.Command, key string) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[key] = "true"
}

// guarded runs a command so that it loses nothing of the user's. It checks the
// outputs that the flags name before any work, and the files themselves after it.
func guarded(cmd *cobra.Command, args []string, run func(*cobra.Command, []string) error) error {
	writes := slices.ContainsFunc(outputFlags, func(name string) bool { return cmd.Flags().Lookup(name) != nil })
	if !writes || cmd.Annotations[unguardedKey] != "" {
		return run(cmd, args)
	}
	call := outfile.Call{Inputs: inputsOf(cmd, args), Editable: cmd.Annotations[editableKey] != ""}
	if force, err := cmd.Flags().GetBool("force"); err == nil {
		call.Force, call.ForceName = force, "--force"
	}
	outputs, err := outputsOf(cmd, args)
	if err != nil {
		return err
	}
	if err := call.Check(cmd.Context(), outputs...); err != nil {
		return err
	}
	return outfile.Guard(cmd.Context(), call, func(ctx context.Context) error {
		cmd.SetContext(ctx)
		return run(cmd, args)
	})
}

// inputsOf lists the paths that a command line names for reading.
func inputsOf(cmd *cobra.Command, args []string) []string {
	inputs := slices.Clone(args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch value := flag.Value.(type) {
		case *optionFlag:
			if value.field.Source {
				inputs = append(inputs, value.given...)
			}
		case pflag.SliceValue:
			inputs = append(inputs, value.GetSlice()...)
		default:
			if value.Type() == "string" && !slices.Contains(outputFlags, flag.Name) {
				inputs = append(inputs, value.String())
			}
		}
	})
	return slices.DeleteFunc(inputs, dataset.Builtin)
}

// outputsOf lists the paths that a command line names for writing, and standard
// output. It refuses a name that promises a format which is not written.
func outputsOf(cmd *cobra.Command, args []string) ([]string, error) {
	var outputs []string
	for _, name := range outputFlags {
		flag := cmd.Flags().Lookup(name)
		if flag == nil || flag.Value.String() == "" || flag.Value.String() == "-" {
			continue
		}
		path := flag.Value.String()
		if err := checkEnding(cmd, flag, path); err != nil {
			return nil, err
		}
		outputs = append(outputs, path)
		if format := cmd.Flags().Lookup("format"); name == "out" && format != nil {
			outputs = append(outputs, standoffFiles(path, format, args)...)
		}
	}
	if !slices.Contains(outputs, outfile.Stdout) && !slices.Contains(outputs, "/dev/fd/1") && cmd.OutOrStdout() == os.Stdout {
		outputs = append(outputs, outfile.Stdout)
	}
	return outputs, nil
}

// standoffFiles foresees the annotation files that a folder would get for the
// documents named on the command line, so that a clash is found before any work.
func standoffFiles(folder string, format *pflag.Flag, args []string) []string {
	option, ok := format.Value.(*optionFlag)
	if info, err := os.Stat(folder); !ok || len(option.given) == 0 || err != nil || !info.IsDir() {
		return nil
	}
	ending := map[string]string{"a2": ".a2", "brat": ".ann"}[option.given[0]]
	if ending == "" {
		return nil
	}
	var files []string
	for _, input := range args {
		files = append(files, filepath.Join(folder, strings.TrimSuffix(filepath.Base(input), filepath.Ext(input))+ending))
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// formatEndings gives the endings of the formats that are not named after theirs.
var formatEndings = map[string][]string{
	"markdown": {".md"}, "latex": {".tex"}, "html": {".html", ".htm"}, "brat": {".ann"},
	"bioc": {".xml"}, "skos": {".ttl"}, "turtle": {".ttl"},
}

// tableEndings are those under which any table can be written.
var tableEndings = strings.Fields(".tsv .csv .xlsx .json .md .tex .html .htm")

// knownEndings are those that promise a format, to people and to other programs.
var knownEndings = slices.Concat(tableEndings, strings.Fields(`
	.xlsm .xls .ods .numbers .doc .docx .odt .rtf .pdf .ppt .pptx .epub .ipynb
	.tbx .tmx .xliff .xlf .xml .xhtml .rdf .owl .ttl .nt .jsonld .obo .skos .bib .ris
	.ann .a1 .a2 .conll .conllu .pubtator .bioc .jsonl .ndjson .yaml .yml .toml
	.parquet .feather .arrow .sqlite .db .npy .npz .pkl .pickle .h5 .hdf5 .pt .onnx .safetensors .rds .rdata .mat
	.png .jpg .jpeg .gif .svg .eps .tif .tiff .gz .tgz .zip .tar .bz2 .xz .zst .7z`))

// writesEndings says which of knownEndings an output flag can write, besides the
// choices of --format. A flag that says nothing can write those of tables.
func writesEndings(cmd *cobra.Command, flag string, endings ...string) {
	_ = cmd.Flags().SetAnnotation(flag, endingsKey, endings) // It fails only for a flag that is missing.
}

// checkEnding refuses a file whose name promises a format that the flag does not write.
func checkEnding(cmd *cobra.Command, flag *pflag.Flag, path string) error {
	written, declared := flag.Annotations[endingsKey]
	if !declared {
		written = tableEndings
	}
	if format := cmd.Flags().Lookup("format"); format != nil && flag.Name == "out" {
		if option, ok := format.Value.(*optionFlag); ok {
			for _, choice := range option.field.Choices() {
				written = slices.Concat(written, []string{"." + choice}, formatEndings[choice])
			}
		}
	}
	ending := strings.ToLower(filepath.Ext(path))
	if !slices.Contains(knownEndings, ending) || slices.Contains(written, ending) {
		return nil
	}
	advice := "name another file"
	if slices.Contains(written, ".csv") && slices.Contains([]string{".xlsm", ".xls", ".ods", ".numbers"}, ending) {
		advice = "a spreadsheet opens an .xlsx or a .csv"
	}
	return fault.Inputf("%s: --%s of %q writes no %s files; %s", path, flag.Name, cmd.CommandPath(), ending, advice)
}
