// Package report renders a run's results as the files that users keep: the
// tables, the figures, results.csv, numbers.tex and report.html. Their bytes
// depend on the results alone, never on the time, the place or the machine.
package report

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/fault"
)

// A Report is all that a run has found.
type Report struct {
	Spec    *spec.Spec
	Grids   []*results.Grid
	Claims  []results.Claim
	Files   []steps.File // made by steps
	Sources []graph.Source
	Code    string // the hash of the code that computed it
}

// A part is a file waiting to be rendered.
type part struct {
	name  string
	write func(io.Writer) error
}

// Render returns every file, named from the run's folder.
func (r *Report) Render(ctx context.Context) ([]steps.File, error) {
	parts := []part{{"results.csv", r.Cells().WriteCSV}, {"numbers.tex", r.writeNumbers}}
	for _, g := range r.Grids {
		more, err := gridParts(g)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	files, err := render(ctx, parts)
	if err != nil {
		return nil, err
	}
	page, err := render(ctx, []part{{"report.html", func(w io.Writer) error { return r.writePage(w, files) }}})
	return slices.Concat(page, files, r.Files), err
}

func gridParts(g *results.Grid) ([]part, error) {
	if !g.IsFigure() {
		names, shown := filesOf(g), Shown(g)
		return []part{{names[0], shown.WriteLaTeX}, {names[1], shown.WriteMarkdown}, {names[2], Data(g).WriteCSV}}, nil
	}
	figure, err := Figure(g)
	if err != nil {
		return nil, err
	}
	var parts []part
	for _, format := range figureFormats(g) {
		parts = append(parts, part{figureFile(g, format), func(w io.Writer) error {
			if err := figure.Write(w, format); err != nil {
				return g.ID.At.Errorf("%w", err)
			}
			return nil
		}})
	}
	return parts, nil
}

func figureFormats(g *results.Grid) []string {
	return append([]string{"pdf", "svg", "png"}, slices.Compact(slices.Sorted(slices.Values(g.Layout.Also)))...)
}

// filesOf names the files that hold a table or figure.
func filesOf(g *results.Grid) []string {
	if !g.IsFigure() {
		name := "tables/" + g.ID.Value
		return []string{name + ".tex", name + ".md", name + ".csv"}
	}
	var names []string
	for _, format := range figureFormats(g) {
		names = append(names, figureFile(g, format))
	}
	return names
}

func figureFile(g *results.Grid, format string) string { return "figures/" + g.ID.Value + "." + format }

func render(ctx context.Context, parts []part) ([]steps.File, error) {
	files := make([]steps.File, len(parts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range parts {
		group.Go(fault.Guard(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			var b bytes.Buffer
			if err := p.write(&b); err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			files[i] = steps.File{Name: p.name, Data: b.Bytes()}
			return nil
		}))
	}
	return files, group.Wait()
}

// A Count is the number of cells with a verdict, or of claims with a status.
type Count struct {
	Name string
	N    int
}

// Verdicts counts the published cells by verdict. It is nil if there are none.
func (r *Report) Verdicts() []Count { return verdicts(r.Grids...) }

func verdicts(grids ...*results.Grid) []Count {
	var all []results.Verdict
	for _, g := range grids {
		for _, c := range g.Cells {
			if c.Verdict != "" {
				all = append(all, c.Verdict)
			}
		}
	}
	return tally(all, results.Verdicts)
}

// Statuses counts the claims by status. It is nil if there are none.
func (r *Report) Statuses() []Count {
	var all []results.Status
	for _, claim := range r.Claims {
		all = append(all, claim.Status)
	}
	return tally(all, []results.Status{results.Holds, results.Fails, results.Untested})
}

func tally[Kind ~string](all, kinds []Kind) []Count {
	if len(all) == 0 {
		return nil
	}
	counts := make([]Count, len(kinds))
	for i, kind := range kinds {
		counts[i].Name = string(kind)
	}
	for _, kind := range all {
		counts[slices.Index(kinds, kind)].N++
	}
	return counts
}
