package plotting

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
)

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// A span is the range of the finite values that it has been shown.
type span struct {
	low, high float64
	seen      bool
	fractions bool   // whether any value is not a whole number
	lowest    string // the name of the series that has the lowest value
}

// includeOf includes the values of a named series, so that an error can say whose value is at fault.
func (s *span) includeOf(name string, values ...float64) {
	before := *s
	if s.include(values...); s.seen != before.seen || s.low != before.low {
		s.lowest = name
	}
}

func (s *span) include(values ...float64) {
	for _, x := range values {
		if !finite(x) {
			continue
		}
		if !s.seen {
			s.low, s.high, s.seen = x, x, true
		}
		s.low, s.high, s.fractions = min(s.low, x), max(s.high, x), s.fractions || x != math.Trunc(x)
	}
}

// padded returns the span with a little room at each end.
func (s span) padded(log bool) (low, high float64) {
	const room = 0.04
	switch {
	case !s.seen && log:
		return 1, 10
	case !s.seen:
		return 0, 1
	case log && s.low == s.high:
		return s.low / 2, s.high * 2
	case log:
		factor := math.Pow(s.high/s.low, room)
		return s.low / factor, s.high * factor
	case s.low == 0 && s.high == 0:
		return -1, 1
	case s.high-s.low <= 1e-12*math.Abs(s.low):
		return s.low - math.Abs(s.low)/10, s.high + math.Abs(s.low)/10
	}
	pad := (s.high - s.low) * room
	return s.low - pad, s.high + pad
}

// limits returns the ends of the axis that the user has set. An end that fits the data is NaN.
func (style Axis) limits() (low, high float64) {
	low, high = style.Min, style.Max
	if !finite(low) || style.Min == 0 && (style.Max == 0 || style.Log) {
		low = math.NaN()
	}
	if !finite(high) || style.Max == 0 && style.Min >= 0 {
		high = math.NaN()
	}
	return low, high
}

// setRange sets the range and the scale of an axis, from the data and the user's limits.
func (style Axis) setRange(axis *plot.Axis, name string, data span) error {
	axis.Min, axis.Max = data.padded(style.Log)
	low, high := style.limits()
	if finite(low) {
		axis.Min = low
	}
	if finite(high) {
		axis.Max = high
	}
	switch {
	case style.Log && data.seen && data.low <= 0:
		return fault.Inputf("the %s axis is logarithmic and cannot show %v, a value of %q", name, data.low, data.lowest)
	case style.Log && low < 0:
		return fault.Inputf("the %s axis is logarithmic and cannot start at %v", name, low)
	case !finite(axis.Max-axis.Min) || axis.Max-axis.Min < 1e-300 || style.Log && !finite(axis.Max/axis.Min):
		return fault.Inputf("the %s axis cannot run from %v to %v", name, axis.Min, axis.Max)
	case style.Log:
		axis.Scale = plot.LogScale{}
	}
	return nil
}

// fit sets the range, label and ticks of an axis of a length, on which a tick's label needs some spacing.
func (s *sheet) fit(axis *plot.Axis, style Axis, name string, data span, length, spacing vg.Length) error {
	if err := style.setRange(axis, name, data); err != nil {
		return err
	}
	axis.Label.Text = wrap(style.Label, s.label, length+2*s.em)
	t := ticker{most: max(float64(length/spacing), 3), whole: data.seen && !data.fractions}
	switch ticks := ticksAt(style.Ticks, axis); {
	case len(ticks) > 0:
		s.labelValues(axis, ticks, length)
	case style.Log:
		axis.Tick.Marker = plot.TickerFunc(t.logarithmic)
	default:
		axis.Tick.Marker = plot.TickerFunc(t.linear)
	}
	return nil
}

// scale says what an axis of numbers shows, for panels to compare.
func (style Axis) scale() string {
	if style.Log {
		return "logarithms"
	}
	return "numbers"
}

// fitX fits the x axis to data.
func (s *sheet) fitX(data span) error {
	s.xScale = s.X.scale()
	return s.fit(&s.plot.X, s.X, "x", data, s.room().X, 4.2*s.em)
}

// fitY fits the y axis to data and the references, and draws its grid.
func (s *sheet) fitY(data span) error {
	s.yScale = s.Y.scale()
	s.addGrid(&s.plot.Y)
	return s.fit(&s.plot.Y, s.Y, "y", s.withReferences(data), s.room().Y, 2.1*s.em)
}

// fitYFromZero fits a y axis on which bars stand.
func (s *sheet) fitYFromZero(data span) error {
	if s.Y.Log {
		return s.fitY(data)
	}
	data.include(0)
	if low, high := s.Y.limits(); math.IsNaN(low) && s.withReferences(data).low == 0 {
		s.Y.Min, s.Y.Max = 0, high
	}
	return s.fitY(data)
}

// withReferences returns a span that holds the references too.
func (s *sheet) withReferences(data span) span {
	for _, r := range s.References {
		data.includeOf(s.name(r.Name), r.Y)
	}
	return data
}

// addGrid draws a faint line across the plot at each labelled tick of an axis.
func (s *sheet) addGrid(axis *plot.Axis) {
	s.plot.Add(painter(func(c draw.Canvas, _ *plot.Plot) {
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			if !tick.IsMinor() {
				s.level(c, axis, s.pen(lightGrey, 0.5, nil), tick.Value)
			}
		}
	}))
}

// addReferences draws the reference lines across an axis. They differ by their dashes.
func (s *sheet) addReferences(axis *plot.Axis) {
	patterns := [][]vg.Length{{6, 3}, {1.2, 2}, {8, 2, 1.2, 2}, nil}
	for _, r := range s.References {
		pen := s.pen(grey, 0.9, patterns[s.references.seat(s.name(r.Name))%len(patterns)])
		s.plot.Add(painter(func(c draw.Canvas, _ *plot.Plot) { s.level(c, axis, pen, r.Y) }))
		s.explain(r.Name, dash(pen))
	}
}

// level draws a line across the plot at a value of one of its axes.
func (s *sheet) level(c draw.Canvas, axis *plot.Axis, pen draw.LineStyle, value float64) {
	switch {
	case !(axis.Min <= value && value <= axis.Max):
	case axis == &s.plot.X:
		x := c.X(axis.Norm(value))
		c.StrokeLine2(pen, x, c.Min.Y, x, c.Max.Y)
	default:
		y := c.Y(axis.Norm(value))
		c.StrokeLine2(pen, c.Min.X, y, c.Max.X, y)
	}
}

// categoryTicks gives an axis a place for each name, the i-th at i, and returns
// the length of a place. Where the names are too many, only some get a tick.
func (s *sheet) categoryTicks(axis *plot.Axis, label string, names []string, length vg.Length) (ticks plot.ConstantTicks, slot vg.Length) {
	axis.Label.Text = wrap(label, s.label, length+2*s.em)
	axis.Min, axis.Max = -0.5, float64(max(len(names), 1))-0.5
	slot = length / vg.Length(max(len(names), 1))
	every := int(math.Ceil(float64(1.2 * s.em / slot)))
	for i, name := range names {
		if name = s.name(name); i%every == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		}
	}
	return ticks, slot
}

// categoriesOnX puts names along the x axis. It breaks them into lines, or slants them if they are too wide for that.
func (s *sheet) categoriesOnX(names []string) {
	ticks, slot := s.categoryTicks(&s.plot.X, s.X.Label, names, s.room().X)
	s.xScale = fmt.Sprint(ticks)
	var wrapped plot.ConstantTicks
	for _, tick := range ticks {
		lines := wrap(tick.Label, s.small, slot-s.em/2)
		if s.small.Width(lines) > slot-s.em/4 || strings.Count(lines, "\n") >= 3 {
			s.slant(ticks, slot)
			return
		}
		wrapped = append(wrapped, plot.Tick{Value: tick.Value, Label: lines})
	}
	s.plot.X.Tick.Marker = wrapped
}

// slant turns the names on the x axis, and makes room for them below and to the left.
func (s *sheet) slant(ticks plot.ConstantTicks, slot vg.Length) {
	s.turnLabels(math.Pi / 4)
	deepest := vg.Length(0)
	for i, tick := range ticks {
		ticks[i].Label = shorten(tick.Label, 40)
		reach := s.small.Width(ticks[i].Label) / math.Sqrt2
		deepest = max(deepest, reach)
		s.indent = max(s.indent, (reach-vg.Length(tick.Value)*slot-s.gutter-2*s.em)*1.2)
	}
	s.plot.X.Tick.Marker = ticks
	if s.Height == 0 {
		s.size.Y += deepest * 0.75
	}
}

// categoriesOnY puts names down the y axis, so that the first is at the top, at
// the value len(names)-1. A name takes two lines if it is wide and there is room.
func (s *sheet) categoriesOnY(names []string) {
	ticks, slot := s.categoryTicks(&s.plot.Y, s.Y.Label, names, s.room().Y)
	s.yScale = fmt.Sprint(ticks)
	widest := 0.4 * (s.size.X - s.framed.X)
	for i, tick := range ticks {
		name := wrap(tick.Label, s.small, widest)
		if s.small.Height(name) > max(slot, s.em) || s.small.Width(name) > widest {
			name = shortenTo(tick.Label, s.small, widest)
		}
		ticks[i] = plot.Tick{Value: float64(len(names)-1) - tick.Value, Label: name}
		s.gutter = max(s.gutter, s.small.Width(name))
	}
	s.plot.Y.Tick.Marker = ticks
}
