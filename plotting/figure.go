// Package plotting draws termhood's figures, in one theme and as PNG, SVG or PDF.
//
// Each kind of figure is one function that returns a [Figure]. [Lines], [Bars],
// [Heatmap] and [Taxonomy] draw any data; the others draw a result of package
// pipeline. A figure shows itself in a notebook. To restyle it, set its fields;
// nothing is drawn, and no mistake is reported, until it is shown or written.
//
// In a title, an axis label or a series' name, _{...} is a subscript and ^{...}
// a superscript, and a C-Value* model's name, like Mα³c, is set as the talk sets
// it. Terms and concept labels are drawn as they are.
package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// A Figure is data to draw, with its style. A zero field means the theme's choice.
type Figure struct {
	Title string
	X, Y  Axis

	// Width and Height are in inches. A chart is 5.5 by 3.4, a page's width; a
	// column is about 3.3 wide. A diagram takes the room that it needs, and
	// shrinks to fit a size that is set.
	Width, Height float64
	// DPI is the resolution of a PNG file, 300 by default.
	DPI int

	// Font is "sans" (the default), "serif", "mono", or the path of a .ttf or .otf file.
	Font string
	// FontSize is in points, 9 by default.
	FontSize float64
	// Colors are given to the series in turn, as "#0072b2" or by their CSS
	// names. The default ones stay distinct to colour-blind readers.
	Colors []string

	// Legend is "top" (the default), "right" or "none". It is always outside the axes.
	Legend string
	// Names renames series, references and categories, each by its key, such as
	// "cbow", or by the text that is shown for it. Any other key is a mistake.
	Names map[string]string
	// References are horizontal lines across [Lines] and [Bars], such as a baseline.
	References []Reference

	// Customize, if set, is given the finished gonum plot just before each drawing.
	Customize func(*plot.Plot)

	kind   kind
	labels []label
}

// newFigure returns a figure of one kind, ready to be restyled.
func newFigure(k kind) *Figure { return &Figure{kind: k, Names: map[string]string{}} }

// An Axis is the style of one of a chart's axes.
type Axis struct {
	Label string
	Log   bool
	// Min and Max bound the axis. With both zero it fits the data, and with
	// only Max zero and Min positive, its upper end does.
	Min, Max float64
}

// A Reference is a named level on the y axis.
type Reference struct {
	Name string
	Y    float64
}

// A kind is one way of drawing data. A new kind is a type with these methods
// and a function that returns a Figure of it.
type kind interface {
	// draw adds plotters and legend entries to the sheet.
	draw(*sheet) error
	// table returns the data.
	table() *tabular.Table
	// String says in a few words what is drawn.
	String() string
}

// mistake is the kind of a figure that could not be made, and says why when drawn.
type mistake struct{ err error }

func (m mistake) draw(*sheet) error     { return m.err }
func (m mistake) table() *tabular.Table { return tabular.New() }
func (m mistake) String() string        { return m.err.Error() }

func failed(format string, args ...any) *Figure {
	return newFigure(mistake{fault.Inputf(format, args...)})
}

// content returns the figure's kind. The zero Figure is a pair of empty axes.
func (f *Figure) content() kind {
	if f.kind == nil {
		return lines{}
	}
	return f.kind
}

// Table returns the data that the figure draws, at full precision and before any thinning.
func (f *Figure) Table() *tabular.Table { return f.content().table() }

// String describes the figure in one line.
func (f *Figure) String() string {
	s := "Figure: "
	if f.Title != "" {
		s += f.Title + "; "
	}
	if f.X.Label != "" && f.Y.Label != "" {
		s += f.Y.Label + " by " + f.X.Label + "; "
	}
	return s + f.content().String()
}

// A sheet is one drawing of a figure.
type sheet struct {
	*Figure
	theme
	plot   *plot.Plot
	legend []entry
	named  map[string]bool // the keys and labels of all that has been drawn
	size   vg.Point
	indent vg.Length // room to the left of the plot
}

const (
	chartWidth  = 5.5 * vg.Inch
	chartHeight = 3.4 * vg.Inch
	largestSide = 200 * vg.Inch // a PDF page can be no larger
	margin      = vg.Length(3)
)

// compose lays the figure out afresh, so that a figure can be drawn from several goroutines.
func (f *Figure) compose() (*sheet, error) {
	th, err := newTheme(f)
	if err != nil {
		return nil, err
	}
	s := &sheet{Figure: f, theme: th, plot: th.newPlot(), named: map[string]bool{}, size: vg.Point{X: chartWidth, Y: chartHeight}}
	for _, inches := range []float64{f.Width, f.Height} {
		if inches != 0 && !(inches >= 1 && vg.Length(inches)*vg.Inch <= largestSide) {
			return nil, fault.Inputf("a figure's width and height are from 1 to %v inches, not %v", largestSide/vg.Inch, inches)
		}
	}
	if f.Legend != "" && f.Legend != "top" && f.Legend != "right" && f.Legend != "none" {
		return nil, fault.Inputf("no legend position %q; %s", f.Legend, fault.Suggest(f.Legend, []string{"top", "right", "none"}))
	}
	if f.Width != 0 {
		s.size.X = vg.Length(f.Width) * vg.Inch
		s.size.Y = max(s.size.X*chartHeight/chartWidth, min(2.5*vg.Inch, s.size.X))
	}
	if f.Height != 0 {
		s.size.Y = vg.Length(f.Height) * vg.Inch
	}
	if err := f.content().draw(s); err != nil {
		return nil, err
	}
	if err := s.checkNames(); err != nil {
		return nil, err
	}
	if f.Customize != nil {
		f.Customize(s.plot)
	}
	rehearsal := s.paintFrame(draw.NewCanvas(new(recorder.Canvas), s.size.X, s.size.Y))
	if room := s.plot.DataCanvas(rehearsal).Size(); min(room.X, room.Y) <= 0 {
		return nil, fault.Inputf("the figure is too small for its text: give it a larger Width or Height, or a smaller FontSize")
	}
	return s, nil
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
	return draw.Crop(s.paintLegend(c), s.indent, 0, 0, 0)
}

// painter makes a function a plot.Plotter.
type painter func(draw.Canvas, *plot.Plot)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) { paint(c, p) }
