package plotting

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/plotting/internal/page"
)

// A sheet is one drawing of a figure, or of one panel. Each drawing has a new
// sheet, so that several goroutines can draw one figure.
type sheet struct {
	*Figure
	theme
	plot   *plot.Plot
	legend []entry
	named  map[string]bool // the keys and labels of all that has been drawn

	size   vg.Point
	framed vg.Point  // the part of the size that the margin, title and legend take
	gutter vg.Length // the width of the categories' names on the y axis
	indent vg.Length // room to the left of the plot, for slanted names

	// xScale and yScale say what each axis shows. Only axes that show the same can be shared.
	xScale, yScale     string
	series, references roster
	parent             *sheet // the whole, if this is a panel
	grid               *grid  // the panels, if this is the whole
}

const (
	chartWidth  = 5.5 * vg.Inch
	chartHeight = 3.4 * vg.Inch
	largestSide = 200 * vg.Inch // a PDF page can be no larger
	margin      = vg.Length(3)
)

// compose lays the figure out.
func (f *Figure) compose() (*sheet, error) {
	f = f.orMistake()
	th, err := newTheme(f)
	if err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		return nil, err
	}

	// The room for the axes depends on the legend, which only drawing the data
	// reveals. So a figure with a legend is drawn twice.
	s := newSheet(f, th, f.size())
	s.framed = s.measureFrame()
	if err := s.drawContent(); err != nil {
		return nil, err
	}
	if framed := s.measureFrame(); len(s.legend) > 0 {
		s = newSheet(f, th, f.size())
		s.framed = framed
		if err := s.drawContent(); err != nil {
			return nil, err
		}
	}

	if f.Customize != nil {
		for _, p := range s.plots() {
			f.Customize(p)
		}
	}
	if room := s.dataSize(); !(min(room.X, room.Y) > 0) {
		return nil, fault.Inputf("the figure is too small for its text: give it a larger width or height, or a smaller font size")
	}
	return s, nil
}

// check finds the mistakes in a figure's size and choices.
func (f *Figure) check() error {
	for _, inches := range []float64{f.Width, f.Height} {
		if inches != 0 && !(inches >= 1 && vg.Length(inches)*vg.Inch <= largestSide) {
			return fault.Inputf("a figure's width and height are from 1 to %v inches, not %v", largestSide/vg.Inch, inches)
		}
	}
	if known := []string{"top", "right", "none"}; f.Legend != "" && !slices.Contains(known, f.Legend) {
		return fault.Inputf("no legend position %q; %s", f.Legend, fault.Suggest(f.Legend, known))
	}
	if known := []string{"x", "y", "both", "none"}; f.Share != "" && !slices.Contains(known, f.Share) {
		return fault.Inputf("panels cannot share %q; %s", f.Share, fault.Suggest(f.Share, known))
	}
	if _, isGrid := f.kind.(panels); f.Share != "" && !isGrid {
		return fault.Inputf("Share is for the axes of Panels, and this figure has no panels")
	}
	return nil
}

// size returns the size of a chart. A kind may change a side that the user has not set.
func (f *Figure) size() vg.Point {
	size := vg.Point{X: chartWidth, Y: chartHeight}
	if f.Width != 0 {
		size.X = vg.Length(f.Width) * vg.Inch
		size.Y = max(size.X*chartHeight/chartWidth, min(2.5*vg.Inch, size.X))
	}
	if f.Height != 0 {
		size.Y = vg.Length(f.Height) * vg.Inch
	}
	return size
}

func newSheet(f *Figure, th theme, size vg.Point) *sheet {
	own := *f // a kind may fill in what the user has left open
	return &sheet{Figure: &own, theme: th, plot: th.newPlot(), named: map[string]bool{}, size: size, series: newRoster(), references: newRoster()}
}

func (s *sheet) drawContent() error {
	if err := s.content().draw(s); err != nil {
		return err
	}
	return s.checkNames()
}

// plots lists the sheet's plot, or those of its panels.
func (s *sheet) plots() []*plot.Plot {
	if s.grid == nil {
		return []*plot.Plot{s.plot}
	}
	var all []*plot.Plot
	for _, panel := range s.grid.sheets {
		all = append(all, panel.plot)
	}
	return all
}

// rehearsal returns a canvas of the sheet's size, on which to measure without drawing.
func (s *sheet) rehearsal() draw.Canvas {
	return draw.NewCanvas(page.New(s.size, nil), s.size.X, s.size.Y)
}

func (s *sheet) measureFrame() vg.Point { return s.size.Sub(s.paintFrame(s.rehearsal()).Size()) }

// dataSize returns the size of the area inside the axes.
func (s *sheet) dataSize() vg.Point {
	c := s.paintFrame(s.rehearsal())
	if s.grid != nil {
		return s.grid.dataAreas(c)[0].Size()
	}
	return s.plot.DataCanvas(draw.Crop(c, s.indent, 0, 0, 0)).Size()
}

// room estimates the size of the area inside the axes, before they have their ticks.
func (s *sheet) room() vg.Point {
	room := s.size.Sub(s.framed).Sub(vg.Point{X: max(4.4*s.em, s.gutter+2.4*s.em), Y: 3 * s.em})
	return vg.Point{X: max(room.X, s.em), Y: max(room.Y, s.em)}
}

// titleLines returns the title broken to the sheet's width, and the room that it takes.
func (s *sheet) titleLines() (string, vg.Length) {
	if s.Title == "" {
		return "", 0
	}
	title := wrap(s.Title, s.heading, s.size.X-2*margin)
	return title, s.heading.Height(title) + s.em/2
}

// paintFrame draws the title and the legend, and returns the room that they leave for the plot.
func (s *sheet) paintFrame(c draw.Canvas) draw.Canvas {
	c = draw.Crop(c, margin, -margin, margin, -margin)
	title, height := s.titleLines()
	write(c, s.heading, vg.Point{X: c.Center().X, Y: c.Max.Y - height/2 + s.em/4}, draw.XCenter, title)
	c.Max.Y -= height
	return s.paintLegend(c)
}

// paint draws the whole sheet. The background of the plot, or of the first panel, becomes that of the page.
func (s *sheet) paint() *page.Page {
	p := page.New(s.size, s.plots()[0].BackgroundColor)
	for _, each := range s.plots() {
		each.BackgroundColor = nil
	}
	c := s.paintFrame(draw.NewCanvas(p, s.size.X, s.size.Y))
	if s.grid != nil {
		s.grid.paint(c)
	} else {
		s.plot.Draw(draw.Crop(c, s.indent, 0, 0, 0))
	}
	return p
}

// painter makes a function a plot.Plotter.
type painter func(draw.Canvas, *plot.Plot)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }
