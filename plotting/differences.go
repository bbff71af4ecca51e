package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// Differences draws how far each system is from a base, with its interval,
// beside a line at zero. It takes the result of pipeline.Compare, or a table
// with the columns system, difference, low and high. A column p_holm, or else
// p, is written at the right, and a point is hollow where a column significant is 0.
func Differences[T *pipeline.Comparison | *tabular.Table](comparison T) *Figure {
	if comparison == nil {
		return givenNil("Differences", "comparison")
	}
	t, isTable := any(comparison).(*tabular.Table)
	if !isTable {
		t = any(comparison).(interface{ Table() *tabular.Table }).Table()
	}
	for _, name := range []string{"system", "difference", "low", "high"} {
		if t.Column(name) < 0 {
			return failed("a table of differences needs the column %q; %s", name, fault.Suggest(name, t.Columns))
		}
	}

	d := differences{pColumn: "p_holm"}
	if t.Column(d.pColumn) < 0 {
		d.pColumn = "p"
	}
	var bases []string
	for _, r := range records(t) {
		if r.cell("difference").IsText() {
			return failed("the difference of %q is the text %q, not a number", r.text("system"), r.text("difference"))
		}
		if r.cell("difference").IsEmpty() {
			bases = append(bases, r.text("system"))
		} else {
			d.rows = append(d.rows, r)
		}
	}
	f := newFigure(d)
	if f.X.Label = "Difference from the base"; len(bases) == 1 {
		f.X.Label = "Difference from " + bases[0]
	}
	return f
}

type differences struct {
	rows    []record
	pColumn string
}

func (d differences) String() string {
	return english.Plural(len(d.rows), "difference", "") + " with intervals"
}

func (d differences) table() *tabular.Table {
	t := tabular.New("system", "difference", "low", "high", d.pColumn, "significant")
	for _, r := range d.rows {
		row := make([]tabular.Cell, len(t.Columns))
		for j, column := range t.Columns {
			row[j] = r.cell(column)
		}
		t.Add(row...)
	}
	return t
}

func insignificant(r record) bool { return r.number("significant") == 0 }

// pValue writes a record's p-value as papers do, or nothing if it has none.
func (d differences) pValue(r record) string {
	switch p := r.number(d.pColumn); {
	case !finite(p):
		return ""
	case p < 0.001:
		return "p < 0.001"
	default:
		return fmt.Sprintf("p = %.3f", p)
	}
}

func (d differences) draw(s *sheet) error {
	var (
		xs    span
		names []string
		aside vg.Length // the width of the p-values
	)
	xs.includeOf("no difference", 0)
	for _, r := range d.rows {
		xs.includeOf(r.text("system"), r.number("difference"), r.number("low"), r.number("high"))
		names, aside = append(names, r.text("system")), max(aside, s.small.Width(d.pValue(r)))
	}
	if aside > 0 {
		aside += s.em / 2
	}
	if s.Height == 0 {
		s.size.Y = min(s.framed.Y+3.5*s.em+2*s.em*vg.Length(max(len(d.rows), 2)), largestSide)
	}

	s.categoriesOnY(names)
	s.gutter += aside - 1.5*s.em
	s.addGrid(&s.plot.X)
	if err := s.fitX(s.withReferences(xs)); err != nil {
		return err
	}
	if slices.ContainsFunc(d.rows, insignificant) {
		s.explain("Significant", s.dot(0, ink, false))
		s.explain("Not significant", s.dot(0, ink, true))
	}
	s.addReferences(&s.plot.X)
	s.plot.Add(rightMargin{aside, func(c draw.Canvas, p *plot.Plot) { d.paint(c, p, s, aside) }})
	return nil
}

func (d differences) paint(c draw.Canvas, p *plot.Plot, s *sheet, aside vg.Length) {
	x, y := p.Transforms(&c)
	s.level(c, &p.X, s.pen(ink, 0.7, nil), 0)
	for i, r := range d.rows {
		level := y(float64(len(d.rows) - 1 - i))
		at := func(column string) vg.Point { return vg.Point{X: x(r.number(column)), Y: level} }
		if finite(r.number("low")) && finite(r.number("high")) {
			s.whisker(c, ink, at("low"), at("high"))
		}
		if c.Contains(at("difference")) {
			s.mark(c, 0, ink, at("difference"), insignificant(r))
		}
		if y(1)-y(0) >= s.em {
			write(c, s.small, vg.Point{X: c.Max.X + aside, Y: level}, draw.XRight, d.pValue(r))
		}
	}
}

// rightMargin is a plotter that keeps a width free to the right of the data.
type rightMargin struct {
	width vg.Length
	painter
}

// GlyphBoxes implements plot.GlyphBoxer, by which gonum learns what room a plotter needs.
func (m rightMargin) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 0.5, Rectangle: rectangle(0, 0, cmp.Or(m.width, 1), 1)}}
}
