// Package plotting draws termhood's figures in one theme, as PDF, SVG, EPS, PNG or TIFF.
//
// Each kind of figure is one function that returns a [Figure]. [Lines], [Bars],
// [Scatter], [Histogram], [BoxPlot], [Heatmap] and [Taxonomy] draw any data,
// [Panels] puts several figures in a grid, and the others draw a result of
// package pipeline. A figure shows itself in a notebook. To restyle it, set its
// fields; nothing is drawn, and no mistake is reported, until it is shown or written.
//
// In a title, an axis label or a series' name, _{...} is a subscript and ^{...}
// a superscript, and a C-Value* model's name, like Mα³c, is set as the talk sets
// it. Terms and concept labels are drawn as they are.
package plotting

import (
	"gonum.org/v1/plot"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// OneColumn and TwoColumns are the usual widths, in inches, of a figure in a
// paper that is set in two columns. They are 84 and 174 millimetres.
const (
	OneColumn  = 3.3
	TwoColumns = 6.85
)

// A Figure is data to draw, with its style. A field left at zero takes its default.
type Figure struct {
	Title string
	X, Y  Axis

	// Width and Height are in inches. A chart is 5.5 by 3.4 by default. A
	// diagram takes the room that it needs, and shrinks to fit a size that is set.
	Width, Height float64
	// DPI is the resolution of a PNG or TIFF file, 300 by default.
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
	// References are named lines across a chart, such as a baseline.
	References []Reference
	// Share says which axes of [Panels] have one range: "x", "y", "both" or
	// "none". By default, the axes that have the same label do.
	Share string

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
	// Min and Max bound the axis. An infinite end fits the data. So do both
	// ends if both are zero, and the upper end if Max is zero and Min is positive.
	Min, Max float64
	// Ticks are the values to label. By default they are round numbers, or the
	// points' own x where [Lines] has only a few, as in a sweep.
	Ticks []float64
}

// A Reference is a named level, which is drawn across the axis of the values.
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

// mistake is the kind of a figure that could not be made. Drawing it returns the reason.
type mistake struct{ err error }

func (m mistake) draw(*sheet) error     { return m.err }
func (m mistake) table() *tabular.Table { return tabular.New() }
func (m mistake) String() string        { return m.err.Error() }

// failed returns a figure that reports an input error when it is shown or written.
func failed(format string, args ...any) *Figure {
	return newFigure(mistake{fault.Inputf(format, args...)})
}

// givenNil returns the figure of a function whose argument is nil.
func givenNil(function, argument string) *Figure {
	return failed("plotting.%s was given nil for its %s; look at the error of the call that should have made it", function, argument)
}

// orMistake returns f, or in place of a nil figure one that says so.
func (f *Figure) orMistake() *Figure {
	if f == nil {
		return failed("the figure is nil; look at the error of the call that should have made it")
	}
	return f
}

// content returns the figure's kind. The zero Figure is a pair of empty axes.
func (f *Figure) content() kind {
	if k := f.orMistake().kind; k != nil {
		return k
	}
	return lines{}
}

// Table returns the data that the figure draws, at full precision and before any thinning.
func (f *Figure) Table() *tabular.Table {
	if h, ok := f.content().(histogram); ok {
		h.log = f.X.Log // the only kind whose numbers depend on its axes
		return h.table()
	}
	return f.content().table()
}

// String describes the figure in one line.
func (f *Figure) String() string {
	f = f.orMistake()
	s := "Figure: "
	if f.Title != "" {
		s += f.Title + "; "
	}
	if f.X.Label != "" && f.Y.Label != "" {
		s += f.Y.Label + " by " + f.X.Label + "; "
	}
	return s + f.content().String()
}
