package cmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/termhood/termhood/experiments"
	"github.com/termhood/termhood/internal/home"
)

var _ = commands.Define("export", newExportCommand)

func newExportCommand(*Env) *cobra.Command {
	var opts experiments.Options
	snakemake := &cobra.Command{
		Use:   "snakemake SPEC",
		Short: "Print a Snakefile with a rule for each task",
		Long: `Snakemake fetches the spec's datasets and prints a Snakefile. Its jobs use this
termhood, this folder and this TERMHOOD_HOME, which every node must see.`,
		Example: `  termhood export snakemake contes > Snakefile
  snakemake --jobs 20 --cluster 'sbatch --parsable -c {threads} --mem {resources.mem_mb}'`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeSpec,
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := experiments.Load(cmd.Context(), args[0], opts)
			if err != nil {
				return err
			}
			file, err := newSnakefile(args[0], opts)
			if err == nil {
				err = plan.Fetch(cmd.Context())
			}
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), file.text(plan.Tasks()))
			}
			return err
		},
	}
	bindSpecFlags(snakemake, &opts)
	bindOutFlag(snakemake, &opts)
	cmd := &cobra.Command{Use: "export", Short: "Hand a spec's tasks to a workflow manager", Example: snakemake.Example}
	cmd.AddCommand(snakemake)
	return cmd
}

// A snakefile uses only input, output, threads, resources and shell, so that
// every Snakemake from 7 on reads it. A receipt's name is its task's key, so
// our hashes decide what is stale.
type snakefile struct {
	dir, home, program, out string
	args                    []string // the flags and the spec
}

func newSnakefile(spec string, opts experiments.Options) (snakefile, error) {
	dir, errDir := os.Getwd()
	home, errHome := home.Dir()
	program, errProgram := os.Executable()
	f := snakefile{dir: dir, home: home, program: program, out: opts.Out}
	for _, setting := range opts.Set {
		f.args = append(f.args, "--set="+setting)
	}
	for _, id := range opts.Only {
		f.args = append(f.args, "--only="+id)
	}
	if opts.AllowCode {
		f.args = append(f.args, "--allow-code")
	}
	f.args = append(f.args, "--", spec)
	return f, cmp.Or(errDir, errHome, errProgram)
}

var notInRuleName = regexp.MustCompile(`[^A-Za-z0-9]+`)

func (f snakefile) text(tasks []experiments.Task) string {
	const reportMegabytes = 500
	var b strings.Builder
	b.WriteString("# Written by termhood. Export again after changing the spec, its data or termhood.\n")
	var keys []string
	for _, task := range tasks {
		keys = append(keys, task.Key)
	}
	// The rule that writes the report has no output, so it always runs: it is quick, and a table may have changed though no task has.
	rule(&b, "all", keys, "", 1, reportMegabytes, f.shell([]string{"run", "--out=" + f.out}, "--jobs={threads}", f.args))
	for i, task := range tasks {
		name := fmt.Sprintf("t%d_%.60s", i+1, strings.Trim(notInRuleName.ReplaceAllString(task.Name, "_"), "_"))
		call := f.shell([]string{"task"}, `--receipt="$OLDPWD"/{output}`, append(slices.Clip(f.args), task.Key))
		rule(&b, name, task.Needs, task.Key, task.Threads, task.Megabytes, call)
	}
	return b.String()
}

// shell returns a call of termhood from the folder of the export. All but the
// flag in its middle is quoted for the shell, with braces hidden from Snakemake.
func (f snakefile) shell(command []string, flag string, args []string) string {
	quote := func(words ...string) string {
		return strings.NewReplacer("{", "{{", "}", "}}").Replace(shellquote.Join(words...))
	}
	return fmt.Sprintf("cd %s && TERMHOOD_HOME=%s %s %s %s %s", quote(f.dir), quote(f.home), quote(f.program), quote(command...), flag, quote(args...))
}

func rule(b *strings.Builder, name string, needs []string, key string, threads, megabytes int, shell string) {
	receipt := func(key string) string { return strconv.Quote(filepath.Join(".termhood-receipts", key)) }
	fmt.Fprintf(b, "\nrule %s:\n", name)
	if len(needs) > 0 {
		b.WriteString("    input:\n")
	}
	for _, need := range needs {
		fmt.Fprintf(b, "        %s,\n", receipt(need))
	}
	if key != "" {
		fmt.Fprintf(b, "    output: %s\n", receipt(key))
	}
	// Go's quoting in ASCII is valid Python.
	fmt.Fprintf(b, "    threads: %d\n    resources: mem_mb=%d\n    shell: %s\n", threads, megabytes, strconv.QuoteToASCII(shell))
}
