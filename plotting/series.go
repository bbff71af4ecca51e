package plotting

import (
	"slices"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// A Series is one line of [Lines], one colour of [Bars] or [Scatter], or the
// values of a [Histogram] or a [BoxPlot]. Its slices have one length, or are
// nil. A NaN is a missing value.
type Series struct {
	Name string
	// X and Y are the points. With no X, lines and scatter plots draw Y against 1, 2, 3 and so on.
	X, Y []float64
	// Low and High are an interval around each Y.
	Low, High []float64
	// Marked points are drawn hollow, and the legend says that they are Mark.
	Marked []bool
	Mark   string

	// Labels name the points of a scatter plot.
	Labels []string
	// Fit adds the line of least squares to a scatter plot.
	Fit bool
}

// check reports slices whose length is not n.
func (s Series) check(n int, of string) error {
	wrong := func(length int) bool { return length != 0 && length != n }
	switch {
	case len(s.Y) != n:
		return fault.Inputf("series %q has %d y values for %d %s", s.Name, len(s.Y), n, of)
	case len(s.Low) != len(s.High) || wrong(len(s.Low)) || wrong(len(s.Marked)):
		return fault.Inputf("series %q has %d values, but %d in Low, %d in High and %d in Marked",
			s.Name, n, len(s.Low), len(s.High), len(s.Marked))
	case wrong(len(s.Labels)):
		return fault.Inputf("series %q has %d values, but %d in Labels", s.Name, n, len(s.Labels))
	}
	return nil
}

// asPoints returns the series with an x for each y, or the first mistake in their lengths.
func asPoints(series []Series) ([]Series, error) {
	series = slices.Clone(series)
	for i := range series {
		s := &series[i]
		if s.X == nil {
			for k := range s.Y {
				s.X = append(s.X, float64(k+1))
			}
		}
		if err := s.check(len(s.X), "x values"); err != nil {
			return nil, err
		}
	}
	return series, nil
}

func (s Series) hasInterval(i int) bool {
	return i < len(s.Low) && finite(s.Low[i]) && finite(s.High[i])
}

func (s Series) marked(i int) bool { return i < len(s.Marked) && s.Marked[i] }

// countValues returns the number of values in all the series.
func countValues(series []Series) int {
	n := 0
	for _, s := range series {
		n += len(s.Y)
	}
	return n
}

// spans returns the range of the series' points along each axis, with their intervals.
func (s *sheet) spans(all []Series) (xs, ys span) {
	for _, series := range all {
		name := s.name(series.Name)
		xs.includeOf(name, series.X...)
		for _, values := range [][]float64{series.Y, series.Low, series.High} {
			ys.includeOf(name, values...)
		}
	}
	return xs, ys
}

// explainMarks says in the legend what the hollow points of the series mean.
func (s *sheet) explainMarks(all []Series) {
	explained := map[string]bool{}
	for _, series := range all {
		if slices.Contains(series.Marked, true) && !explained[series.Mark] {
			explained[series.Mark] = true
			s.explain(series.Mark, s.dot(0, ink, true))
		}
	}
}

// pointsTable has a row for each point of each series.
func pointsTable(series []Series) *tabular.Table {
	return seriesTable(series, func(s Series, i int) tabular.Cell { return tabular.Number(s.X[i]) })
}

// seriesTable has a row for each value of each series; x gives its place on the x axis.
func seriesTable(series []Series, x func(s Series, i int) tabular.Cell) *tabular.Table {
	t := tabular.New("series", "x", "y")
	labelled := slices.ContainsFunc(series, func(s Series) bool { return len(s.Labels) > 0 })
	if labelled {
		t.Columns = append(t.Columns, "label")
	}
	if slices.ContainsFunc(series, func(s Series) bool { return len(s.Low) > 0 }) {
		t.Columns = append(t.Columns, "low", "high")
	}
	for _, s := range series {
		for i, y := range s.Y {
			row := []tabular.Cell{tabular.Text(s.Name), x(s, i), tabular.Number(y)}
			if len(s.Labels) > 0 {
				row = append(row, tabular.Text(s.Labels[i]))
			} else if labelled {
				row = append(row, tabular.Cell{})
			}
			if s.hasInterval(i) {
				row = append(row, tabular.Number(s.Low[i]), tabular.Number(s.High[i]))
			}
			t.Add(row...)
		}
	}
	return t
}
