package cmd

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseRepeats refuses a second value for a flag that takes one, since it would
// replace the first in silence. It reads the command line again, and sets nothing.
func refuseRepeats(cmd *cobra.Command, line []string) error {
	again := pflag.NewFlagSet("", pflag.ContinueOnError)
	again.AddFlagSet(cmd.Flags())
	first := map[string]string{}
	var repeat error
	// Cobra has reported any other mistake, or has been told to pass over it.
	_ = again.ParseAll(line, func(flag *pflag.Flag, value string) error {
		earlier, given := first[flag.Name]
		isSwitch := flag.NoOptDefVal != ""
		if given && repeat == nil && !takesSeveral(flag) && (!isSwitch || earlier != value) {
			repeat = fmt.Errorf("--%s takes one value, and was given both %q and %q", flag.Name, earlier, value)
		}
		first[flag.Name] = value
		return nil
	})
	return repeat
}

func takesSeveral(flag *pflag.Flag) bool {
	if option, ok := flag.Value.(*optionFlag); ok {
		return option.field.IsList() || option.field.Key == "encoding" || option.field.Key == "sheet"
	}
	_, isList := flag.Value.(pflag.SliceValue)
	return isList
}
