package experiments

import (
	"context"
	"fmt"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/usercode"
)

// DefineStep makes a function a kind of step, which a spec can then use by name. The
// fields of Args are its keys, so MinLength is set by min_length. One that points to a value of
// package pipeline takes another step's result. The fields of Record are its table's columns.
//
// Defining the name again replaces it. Results are stored only if the function stands in a
// file that a spec names under "code": any other may read variables that change.
func DefineStep[Args, Record any](name string, run func(ctx context.Context, args Args) ([]Record, error)) error {
	return usercode.Defined(steps.DefineOwn(name, run))
}

// admitCode refuses a spec that would run code of its author's, unless the options allow
// that. It then checks that the spec's Go files are compiled into this program.
func admitCode(s *spec.Spec, opts Options) error {
	if runs := codeOf(s); len(runs) > 0 && !opts.AllowCode {
		return fault.Inputf("%s would run code on this machine, with all your rights:\n  %s\nRead it, and if you trust it, allow it with Options.AllowCode",
			s.Name, strings.Join(runs, "\n  "))
	}
	if len(s.Code) == 0 {
		return nil
	}
	files, err := usercode.Read(codePaths(s))
	if err != nil {
		return s.Code[0].At.Errorf("%w", err)
	}
	return files.Require()
}

func codePaths(s *spec.Spec) (paths []string) {
	for _, name := range s.Code {
		paths = append(paths, name.At.Path(name.Value))
	}
	return paths
}

// codeOf describes each Go file and each command of a spec. Quoting keeps
// a control character in them from hiding anything on a terminal.
func codeOf(s *spec.Spec) (runs []string) {
	for _, path := range codePaths(s) {
		runs = append(runs, fmt.Sprintf("the Go file %q", path))
	}
	for _, step := range s.Steps {
		if spec.KindOf(step).Value != steps.CommandName {
			continue
		}
		// The whole step is shown, since its sweep can change what it runs.
		runs = append(runs, fmt.Sprintf("step %s: %q", step.Key.Value, step.Value))
		names := map[string]bool{}
		step.Value.AddNames(names)
		for _, param := range s.Params {
			if names[param.Key.Value] {
				runs = append(runs, fmt.Sprintf("  where $%s is %q", param.Key.Value, param.Value))
			}
		}
	}
	return runs
}
