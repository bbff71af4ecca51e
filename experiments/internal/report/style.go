package report

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/plotting"
)

// restyle gives a figure the size, the look and the axes that a spec asks for.
func restyle(f *plotting.Figure, layout spec.Figure) (err error) {
	f.X = axis(cmp.Or(layout.X, f.X.Label), slices.Contains(layout.Log, "x"), layout.XLimits, layout.XTicks)
	f.Y = axis(cmp.Or(layout.Y, f.Y.Label), slices.Contains(layout.Log, "y"), layout.YLimits, layout.YTicks)
	f.Height, f.DPI, f.FontSize = layout.Height, layout.DPI, layout.FontSize
	f.Colors, f.Legend, f.Share = layout.Colors, layout.Legend, layout.Share
	if f.Font = layout.Font.Value; filepath.Ext(f.Font) != "" {
		f.Font = layout.Font.At.Path(f.Font)
	}
	f.Width, err = inches(layout.Width)
	return err
}

func axis(label string, log bool, limits, ticks []float64) plotting.Axis {
	a := plotting.Axis{Label: label, Log: log, Ticks: ticks}
	if limits != nil {
		a.Min, a.Max = limits[0], limits[1]
	}
	return a
}

func inches(width spec.Text) (float64, error) {
	switch width.Value {
	case "":
		return 0, nil
	case "one-column":
		return plotting.OneColumn, nil
	case "two-columns":
		return plotting.TwoColumns, nil
	}
	x, err := strconv.ParseFloat(width.Value, 64)
	if err != nil {
		return 0, width.At.Errorf("a width is a number of inches, one-column or two-columns, not %q", width.Value)
	}
	return x, nil
}

// checkStyle refuses a key that the figure's kind would ignore, and a style in which nothing can be drawn.
func checkStyle(id spec.Text, layout spec.Figure) error {
	for _, key := range []struct {
		name, kind string
		set        bool
	}{
		{"fit", "scatter", layout.Fit}, {"labelled", "scatter", layout.Labelled}, {"bins", "histogram", layout.Bins != 0},
		{"panels", "panels", layout.Panels != nil}, {"per_row", "panels", layout.PerRow != 0}, {"share", "panels", layout.Share != ""},
	} {
		if key.set && layout.Kind.Value != key.kind {
			return id.At.Errorf("%s is for a figure of the kind %s, and %s is of the kind %s", key.name, key.kind, id.Value, layout.Kind.Value)
		}
	}

	trial := plotting.Lines()
	if err := restyle(trial, spec.Figure{Style: layout.Style}); err != nil {
		return err
	}
	if layout.Font.Value == "" && layout.Colors == nil && trial.Width == 0 {
		return nil
	}
	if err := trial.Write(io.Discard, "eps"); err != nil {
		return id.At.Errorf("%s: %w", id.Value, err)
	}
	return nil
}
