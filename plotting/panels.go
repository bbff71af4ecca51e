package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/tabular"
)

const mostPanels = 26 // one for each letter

// Panels puts figures in a grid of some columns, row by row, and letters them
// (a), (b) and so on before their titles. With 0 columns, it takes as many as fit.
//
// The panels have one legend, and a series' name has the same colour, dash and
// marker in each. Axes with the same label have one range, and are labelled only
// at the edge of the grid; [Figure.Share] changes that.
//
// The whole starts with the font and colours of the first figure, and is
// [TwoColumns] wide unless it has one column. Its size and style replace those
// of the panels. Its axes, names, references and Customize apply to every panel.
func Panels(columns int, figures ...*Figure) *Figure {
	if len(figures) == 0 || len(figures) > mostPanels || columns < 0 {
		return failed("a grid has from 1 to %d panels in 0 or more columns, not %d in %d", mostPanels, len(figures), columns)
	}
	for i, f := range figures {
		if f == nil {
			return givenNil("Panels", "panel "+letter(i))
		}
		if _, nested := f.kind.(panels); nested {
			return failed("panel %s has panels of its own; give all the figures to one call of Panels", letter(i))
		}
	}
	whole, first := newFigure(panels{columns, slices.Clone(figures)}), figures[0]
	whole.Font, whole.FontSize, whole.Colors, whole.DPI = first.Font, first.FontSize, first.Colors, first.DPI
	return whole
}

func letter(i int) string { return fmt.Sprintf("(%c)", 'a'+i) }

type panels struct {
	columns int
	figures []*Figure
}

func (p panels) String() string { return english.Plural(len(p.figures), "panel", "") }

// table stacks the panels' tables, under a column that gives each row's panel.
func (p panels) table() *tabular.Table {
	stacked := tabular.New("panel")
	tables := make([]*tabular.Table, len(p.figures))
	for i, f := range p.figures {
		tables[i] = f.Table()
		for _, column := range tables[i].Columns {
			if stacked.Column(column) < 0 {
				stacked.Columns = append(stacked.Columns, column)
			}
		}
	}
	for i, t := range tables {
		for _, r := range records(t) {
			row := []tabular.Cell{tabular.Text(string(rune('a' + i)))}
			for _, column := range stacked.Columns[1:] {
				row = append(row, r.cell(column))
			}
			stacked.Add(row...)
		}
	}
	return stacked
}

// columnsIn returns the number of columns in a width. If the user left it open, the rows are filled evenly.
func (p panels) columnsIn(width vg.Length) int {
	n := len(p.figures)
	if p.columns > 0 {
		return min(p.columns, n)
	}
	fitting := max(int(width/(2*vg.Inch)), 1)
	rows := (n + fitting - 1) / fitting
	return (n + rows - 1) / rows
}

func (p panels) draw(s *sheet) error {
	if s.Width == 0 {
		if s.size.X = TwoColumns * vg.Inch; p.columnsIn(s.size.X) == 1 {
			s.size.X = OneColumn * vg.Inch
		}
	}
	g := &grid{theme: s.theme, columns: p.columnsIn(s.size.X)}
	rows := vg.Length((len(p.figures) + g.columns - 1) / g.columns)
	cell := vg.Point{X: (s.size.X - s.framed.X) / vg.Length(g.columns), Y: (s.size.Y - s.framed.Y) / rows}
	if s.Height == 0 {
		cell.Y = max(0.6*cell.X, 16*s.em)
	}

	tallest := cell.Y
	for i, f := range p.figures {
		panel, err := s.drawPanel(f, cell)
		if err != nil {
			return fmt.Errorf("panel %s: %w", letter(i), err)
		}
		g.sheets, tallest = append(g.sheets, panel), max(tallest, panel.size.Y)
	}
	if s.Height == 0 {
		s.size.Y = min(s.framed.Y+rows*tallest, largestSide)
	}
	g.share(s.Share)
	s.grid = g
	return nil
}

// drawPanel draws a figure on a sheet of its own, in a cell of the whole.
func (s *sheet) drawPanel(f *Figure, cell vg.Point) (*sheet, error) {
	panel := newSheet(f, s.theme, cell)
	panel.parent, panel.series.seats, panel.references.seats = s, s.series.seats, s.references.seats
	panel.framed = vg.Point{X: s.em / 2, Y: 2 * s.em} // the gap between panels, and the heading
	panel.Width, panel.Height = float64(cell.X/vg.Inch), s.Height
	panel.X, panel.Y = f.X.under(s.X), f.Y.under(s.Y)
	panel.References = slices.Concat(f.References, s.References)
	if panel.Legend != "none" {
		panel.Legend = s.Legend
	}
	if err := panel.drawContent(); err != nil {
		return nil, err
	}
	if f.Customize != nil {
		f.Customize(panel.plot)
	}
	return panel, nil
}

// under returns a panel's axis with what is set on the same axis of the whole.
func (style Axis) under(whole Axis) Axis {
	style.Label, style.Log = cmp.Or(whole.Label, style.Label), whole.Log || style.Log
	if whole.Min != 0 || whole.Max != 0 {
		style.Min, style.Max = whole.Min, whole.Max
	}
	if whole.Ticks != nil {
		style.Ticks = whole.Ticks
	}
	return style
}

// A grid is the drawn panels of a figure, row by row.
type grid struct {
	theme
	columns int
	sheets  []*sheet
}

// share gives one range to the axes that belong together, and leaves their labels to the outermost panel.
func (g *grid) share(choice string) {
	g.shareAxis("x", choice, func(s *sheet) (*plot.Axis, string, string) { return &s.plot.X, s.xScale, s.X.Label })
	g.shareAxis("y", choice, func(s *sheet) (*plot.Axis, string, string) { return &s.plot.Y, s.yScale, s.Y.Label })
}

func (g *grid) shareAxis(name, choice string, of func(*sheet) (axis *plot.Axis, scale, label string)) {
	forced := choice == name || choice == "both"
	if choice != "" && !forced {
		return
	}
	together := func(a, b *sheet) bool {
		_, aScale, aLabel := of(a)
		_, bScale, bLabel := of(b)
		return aScale != "" && aScale == bScale && (forced || aLabel == bLabel)
	}
	for _, a := range g.sheets {
		for _, b := range g.sheets {
			if together(a, b) {
				axis, _, _ := of(a)
				other, _, _ := of(b)
				axis.Min, axis.Max = min(axis.Min, other.Min), max(axis.Max, other.Max)
			}
		}
	}

	// Go inwards from the edge that keeps the labels, so that its ticks pass along a whole row or column.
	for k := range g.sheets {
		inner, outer := k, k-1
		if name == "x" {
			inner = len(g.sheets) - 1 - k
			outer = inner + g.columns
		}
		if name == "y" && inner%g.columns == 0 || outer >= len(g.sheets) || !together(g.sheets[inner], g.sheets[outer]) {
			continue
		}
		axis, _, label := of(g.sheets[inner])
		outerAxis, _, outerLabel := of(g.sheets[outer])
		axis.Tick.Marker, axis.Tick.Label.Handler = outerAxis.Tick.Marker, hidden{axis.Tick.Label.Handler}
		if label == outerLabel {
			axis.Label.Text = ""
		}
	}
}

// headingOf returns the letter and title of the i-th panel, broken to the width of its data.
func (g *grid) headingOf(i int, width vg.Length) string {
	return wrap(letter(i)+" "+g.sheets[i].Title, g.label, width)
}

// insets is the room that a panel needs on each side of its data.
type insets struct{ left, bottom, right, top vg.Length }

// around returns the rectangle that holds an area and its insets.
func (in insets) around(area vg.Rectangle) vg.Rectangle {
	return rectangle(area.Min.X-in.left, area.Min.Y-in.bottom, area.Max.X+in.right, area.Max.Y+in.top)
}

// axesInsets measures the room that a panel's axes take around an area of data.
// gonum only goes the other way, and its answer depends a little on the size, so this asks a few times.
func (s *sheet) axesInsets(area vg.Rectangle) insets {
	var in insets
	for range 4 {
		outer := in.around(area)
		inner := s.plot.DataCanvas(draw.Canvas{Rectangle: outer})
		in = insets{inner.Min.X - outer.Min.X, inner.Min.Y - outer.Min.Y, outer.Max.X - inner.Max.X, outer.Max.Y - inner.Max.Y}
	}
	return in
}

// ownLegendInsets measures the room that a panel's own legend takes beside an area of data.
func (s *sheet) ownLegendInsets(area vg.Rectangle) (right, top vg.Length) {
	rest := s.paintLegend(draw.Canvas{Canvas: s.rehearsal().Canvas, Rectangle: area})
	return area.Max.X - rest.Max.X, area.Max.Y - rest.Max.Y
}

// dataAreas returns the area inside each panel's axes. All have one size, and they line up in rows and columns.
func (g *grid) dataAreas(c draw.Canvas) []vg.Rectangle {
	rows := (len(g.sheets) + g.columns - 1) / g.columns
	size := vg.Point{X: c.Size().X / vg.Length(g.columns), Y: c.Size().Y / vg.Length(rows)}

	// The insets depend on the size, as a heading wraps, and the size on the insets.
	var byColumn, byRow []insets
	for range 3 {
		byColumn, byRow = g.widestInsets(size, rows)
		size = c.Size()
		for _, in := range byColumn {
			size.X -= in.left + in.right
		}
		for _, in := range byRow {
			size.Y -= in.bottom + in.top
		}
		size = vg.Point{X: size.X / vg.Length(g.columns), Y: size.Y / vg.Length(rows)}
	}

	var areas []vg.Rectangle
	top := c.Max.Y
	for _, row := range byRow {
		left := c.Min.X
		top -= row.top
		for _, column := range byColumn {
			left += column.left
			areas = append(areas, rectangle(left, top-size.Y, left+size.X, top))
			left += size.X + column.right
		}
		top -= size.Y + row.bottom
	}
	return areas[:len(g.sheets)]
}

// widestInsets returns the room that each column and each row needs around data of a size, with the gaps between them.
func (g *grid) widestInsets(size vg.Point, rows int) (byColumn, byRow []insets) {
	byColumn, byRow = make([]insets, g.columns), make([]insets, rows)
	area := vg.Rectangle{Max: size}
	for i, s := range g.sheets {
		in := s.axesInsets(area)
		right, top := s.ownLegendInsets(area)
		in.left, in.right = in.left+s.indent, in.right+right
		in.top += top + g.label.Height(g.headingOf(i, size.X)) + g.em/3
		if i%g.columns > 0 {
			in.left += 0.8 * g.em
		}
		if i >= g.columns {
			in.top += 0.7 * g.em
		}
		column, row := &byColumn[i%g.columns], &byRow[i/g.columns]
		column.left, column.right = max(column.left, in.left), max(column.right, in.right)
		row.bottom, row.top = max(row.bottom, in.bottom), max(row.top, in.top)
	}
	return byColumn, byRow
}

func (g *grid) paint(c draw.Canvas) {
	areas := g.dataAreas(c)
	rise := make([]vg.Length, len(areas)) // of each row's headings above its data
	for i, area := range areas {
		s := g.sheets[i]
		in := s.axesInsets(area)
		s.plot.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: in.around(area)})
		right, top := s.ownLegendInsets(area)
		s.paintLegend(draw.Canvas{Canvas: c.Canvas, Rectangle: insets{right: right, top: in.top + top}.around(area)})
		rise[i/g.columns] = max(rise[i/g.columns], in.top+top+g.label.Height(g.headingOf(i, area.Size().X)))
	}
	for i, area := range areas {
		heading := g.headingOf(i, area.Size().X)
		middle := area.Max.Y + rise[i/g.columns] + g.em/3 - g.label.Height(heading)/2
		write(c, g.label, vg.Point{X: area.Min.X, Y: middle}, draw.XLeft, heading)
	}
}
