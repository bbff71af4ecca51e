package notebook

import (
	"context"
	"errors"
	"regexp"
	"slices"
)

// defining matches a call such as pipeline.DefineMeasure("name", up to its first argument.
var defining = regexp.MustCompile(`\b\w+\.Define[A-Z]\w*(\[[^(]*\])?\(\s*("[^"]*"|\w+)`)

// Definitions returns a Go file whose init function makes the calls of packages' Define
// functions that the named cells made, with the statements and declarations that those depend on.
func (n *Notebook) Definitions(ctx context.Context, cells []string) (string, error) {
	runs := n.runsOf(cells)
	defined, needed := map[string]bool{}, map[string]bool{}
	// From the last statement back, so that a variable is known to be needed before its assignments are met.
	for i, r := range slices.Backward(runs) {
		var kept []statement
		for _, s := range slices.Backward(r.statements) {
			call := defining.FindString(s.code.String())
			isNeeded := func(v *variable) bool { return needed[v.symbol] }
			if (call == "" || defined[call]) && !slices.ContainsFunc(slices.Concat(s.declares, s.changes), isNeeded) {
				continue
			}
			for _, v := range s.declares {
				delete(needed, v.symbol)
			}
			reached := newReach(r.scope, r.scope.methods())
			reached.add(s.code)
			for symbol := range reached.variables {
				needed[symbol] = true
			}
			defined[call], kept = true, append(kept, s)
		}
		slices.Reverse(kept)
		runs[i].statements = kept
	}
	if delete(defined, ""); len(defined) == 0 {
		return "", errors.New("no cell has called a function such as pipeline.DefineMeasure, so there is nothing to save")
	}
	file, _, err := n.export(ctx, runs, "init", nil)
	return file, err
}
