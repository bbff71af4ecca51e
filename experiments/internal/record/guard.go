package record

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/outfile"
)

// alwaysWritten names the files that every run writes, besides its record.
var alwaysWritten = []string{"report.html", "results.csv", "numbers.tex"}

// checkEarly refuses, before any work, what the spec and the last record show that a run into dir would lose.
func (r *Run) checkEarly(ctx context.Context, call outfile.Call, dir string) error {
	defer outfile.Lock(dir)()
	last, _ := Read(dir) // Without a record, no file there is known to be termhood's.
	names := map[string]Digest{}
	for _, name := range alwaysWritten {
		names[name] = ""
	}
	if last != nil && r.Only == nil {
		for name := range last.Outputs {
			names[name] = ""
		}
	}
	return r.check(ctx, call, dir, last, names)
}

// check refuses a run into dir that would lose an input, an edit or another spec's
// outputs. It is to replace or remove the named files, by content with the given digests.
func (r *Run) check(ctx context.Context, call outfile.Call, dir string, last *Run, names map[string]Digest) error {
	// A run that was killed while its files took their places has left their digests in the ledger.
	interrupted := outfile.Written(dir)
	paths := []string{filepath.Join(dir, fileName)}
	var replacements []outfile.Replacement
	if last == nil {
		replacements = append(replacements, outfile.Replacement{Path: paths[0]})
	}
	for name, digest := range names {
		replacement := outfile.Replacement{Path: filepath.Join(dir, name), New: digest, Written: []Digest{interrupted[name]}}
		if last != nil {
			replacement.Written = append(replacement.Written, last.digest(name))
		}
		paths, replacements = append(paths, replacement.Path), append(replacements, replacement)
	}
	slices.Sort(paths)
	slices.SortFunc(replacements, func(a, b outfile.Replacement) int { return strings.Compare(a.Path, b.Path) })

	if err := call.Check(ctx, paths...); err != nil {
		return err
	}
	if last != nil && !call.Force && !r.continues(last, dir) {
		return call.Refuse(fmt.Sprintf("%s holds the results.csv, report.html and other outputs of another spec, %s", dir, last.specPath()))
	}
	return call.CheckEdits(replacements)
}

// digest returns what the record knows of a file in its folder.
func (r *Run) digest(name string) Digest { return cmp.Or(r.Outputs[name], r.LeftDigests[name]) }

// specPath returns where the run's spec was, or its name if it is built in.
func (r *Run) specPath() string {
	if doc := r.Spec.Documents[0]; doc.Dir != "" {
		return filepath.Join(doc.Dir, filepath.Base(doc.Name))
	}
	return r.Name
}

// continues reports whether the run is of the same spec as the last one into dir. It
// is if the spec is the same file; if it lies at the same place as seen from dir, as when
// a whole project is moved or copied; or if it has the same text and reads the same data.
func (r *Run) continues(last *Run, dir string) bool {
	now, then := r.specPath(), last.specPath()
	if now == then || sameFile(now, then) {
		return true
	}
	if relative, err := filepath.Rel(last.Folder, then); err == nil && sameFile(now, filepath.Join(dir, relative)) {
		return true
	}
	return slices.Equal(r.Inputs, last.Inputs) &&
		slices.EqualFunc(r.Spec.Documents, last.Spec.Documents, func(a, b spec.Document) bool { return a.Text == b.Text })
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
