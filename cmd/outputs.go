package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/termhood/termhood/internal/fault"
)

// outputFlags are the flags that name a file to write.
var outputFlags = []string{"out", "save", "missing"}

// checkOutputs refuses, before any work, an output that would replace one of the
// command's inputs, or whose name promises a format that termhood does not write.
func checkOutputs(cmd *cobra.Command, args []string) error {
	inputs, outputs := slices.Clone(args), []string(nil)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			inputs = append(inputs, list.GetSlice()...)
		} else if slices.Contains(outputFlags, flag.Name) {
			outputs = append(outputs, flag.Value.String())
		} else if _, isOption := flag.Value.(*optionFlag); !isOption {
			inputs = append(inputs, flag.Value.String())
		}
	})
	for _, output := range outputs {
		if ext := strings.ToLower(filepath.Ext(output)); slices.Contains([]string{".xlsx", ".xls", ".ods", ".docx", ".pdf"}, ext) {
			return fault.Inputf("%s: termhood writes no %s files; a spreadsheet opens a .csv", output, ext)
		}
		written, err := os.Stat(output)
		if err != nil || !written.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && os.SameFile(read, written) {
				return fault.Inputf("%s is an input, and writing to it would lose it; name another file", output)
			}
		}
	}
	return nil
}
