package plotting

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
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

// fit sets the range, scale and ticks of an axis that has room for about n ticks.
func (style Axis) fit(axis *plot.Axis, name string, data span, n vg.Length) error {
	axis.Label.Text = style.Label
	axis.Min, axis.Max = data.padded(style.Log)
	switch {
	case style.Min > 0 && style.Max == 0:
		axis.Min = style.Min
	case style.Min == 0 && style.Max != 0 && style.Log:
		axis.Max = style.Max
	case style.Min != 0 || style.Max != 0:
		axis.Min, axis.Max = style.Min, style.Max
	}
	switch {
	case style.Log && data.seen && data.low <= 0:
		return fault.Inputf("the %s axis is logarithmic and cannot show %v, a value of %q", name, data.low, data.lowest)
	case style.Log && style.Min < 0:
		return fault.Inputf("the %s axis is logarithmic and cannot start at %v", name, style.Min)
	}
	if !finite(axis.Max-axis.Min) || axis.Max-axis.Min < 1e-300 || style.Log && !finite(axis.Max/axis.Min) {
		return fault.Inputf("the %s axis cannot run from %v to %v", name, axis.Min, axis.Max)
	}
	t := ticker{most: max(float64(n), 3), whole: data.seen && !data.fractions}
	axis.Tick.Marker = plot.TickerFunc(t.linear)
	if style.Log {
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(t.logarithmic)
	}
	return nil
}

// fitX fits the x axis to data.
func (s *sheet) fitX(data span) error { return s.X.fit(&s.plot.X, "x", data, s.size.X/(4.8*s.em)) }

// fitY fits the y axis to data and the references, and draws its grid.
func (s *sheet) fitY(data span) error {
	for _, r := range s.References {
		data.includeOf(s.name(r.Name), r.Y)
	}
	s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			if !tick.IsMinor() {
				level(c, p, s.pen(lightGrey, 0.5, nil), tick.Value)
			}
		}
	}))
	return s.Y.fit(&s.plot.Y, "y", data, s.size.Y/(2.6*s.em))
}

// addReferences draws the reference lines, which differ by their dashes.
func (s *sheet) addReferences() {
	patterns := [][]vg.Length{{6, 3}, {1.2, 2}, {8, 2, 1.2, 2}, nil}
	for i, r := range s.References {
		pen := s.pen(grey, 0.9, patterns[i%len(patterns)])
		s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { level(c, p, pen, r.Y) }))
		s.explain(r.Name, dash(pen))
	}
}

// level draws a line across the plot at y.
func level(c draw.Canvas, p *plot.Plot, pen draw.LineStyle, y float64) {
	if p.Y.Min <= y && y <= p.Y.Max {
		at := c.Y(p.Y.Norm(y))
		c.StrokeLine2(pen, c.Min.X, at, c.Max.X, at)
	}
}

// A ticker places at most a number of labels at round values.
type ticker struct {
	most  float64
	whole bool // the values are counts, so no tick falls between whole numbers
}

// linear returns ticks at the multiples of 1, 2 or 5 times a power of ten.
func (t ticker) linear(low, high float64) []plot.Tick {
	least := (high - low) / t.most
	if t.whole && high-low >= 1 {
		least = max(least, 1)
	}
	power := int(math.Floor(math.Log10(least)))
	unit := math.Pow10(power)
	step := unit * 10
	if i := slices.IndexFunc([]float64{1, 2, 5}, func(m float64) bool { return m*unit >= least }); i >= 0 {
		step = []float64{1, 2, 5}[i] * unit
	} else {
		power++
	}
	var ticks []plot.Tick
	for i := range int(t.most) + 2 {
		if x := (math.Ceil(low/step-1e-9) + float64(i)) * step; x <= high+step*1e-9 {
			ticks = append(ticks, plot.Tick{Value: min(max(x, low), high), Label: tickLabel(x, max(-power, 0))})
		}
	}
	return ticks
}

// logarithmic labels the powers of ten, with 2 and 5 times them where there is room.
func (t ticker) logarithmic(low, high float64) []plot.Tick {
	decades := math.Log10(high / low)
	if decades < 1 {
		t.most = max(t.most*0.6, 3) // they crowd towards the upper end
		return t.linear(low, high)
	}
	every := int(math.Ceil(decades / t.most))
	var ticks []plot.Tick
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for m := 1; m < 10 && (m == 1 || every == 1); m++ {
			tick := plot.Tick{Value: float64(m) * math.Pow10(power)}
			if m == 1 && power%every == 0 || (m == 2 || m == 5) && (decades*3 <= t.most || decades < 2) {
				tick.Label = tickLabel(tick.Value, max(-power, 0))
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// tickLabel writes x with commas between thousands and a true minus sign, or with a power of ten.
func tickLabel(x float64, decimals int) string {
	size := math.Abs(x)
	label := strconv.FormatFloat(size, 'f', decimals, 64)
	switch {
	case size >= 1e7 || size != 0 && size < 1e-4:
		digits, power, _ := strings.Cut(strconv.FormatFloat(size, 'e', 6, 64), "e")
		exponent, _ := strconv.Atoi(power)
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
		label = strings.TrimPrefix(digits+"×10^{"+strings.Replace(strconv.Itoa(exponent), "-", "−", 1)+"}", "1×")
	case decimals == 0 || size == 0 && decimals > 4:
		label = humanize.Comma(int64(math.Round(size)))
	}
	if x < 0 {
		return "−" + label
	}
	return label
}

// categories puts names along an axis, the i-th at i. Where they are too many for
// its length it names only some, and on the x axis it slants those that are too wide.
func (s *sheet) categories(axis *plot.Axis, label string, names []string, length vg.Length) {
	axis.Label.Text = label
	axis.Min, axis.Max = -0.5, float64(max(len(names), 1))-0.5
	slot := length / vg.Length(max(len(names), 1))
	every := int(math.Ceil(float64(1.2 * s.em / slot)))
	var ticks, wrapped plot.ConstantTicks
	fits := true
	for i, name := range names {
		if name = shorten(s.name(name), 40); i%every != 0 {
			continue
		}
		lines := wrap(name, s.small, slot-s.em/2)
		fits = fits && s.small.Width(lines) <= slot-s.em/4 && strings.Count(lines, "\n") < 3
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		wrapped = append(wrapped, plot.Tick{Value: float64(i), Label: lines})
	}
	axis.Tick.Marker = ticks
	switch {
	case axis != &s.plot.X:
	case fits:
		axis.Tick.Marker = wrapped
	default:
		s.slant(ticks, slot)
	}
}

// slant turns the labels of the x axis, and makes room for them below and to the left.
func (s *sheet) slant(ticks []plot.Tick, slot vg.Length) {
	style := &s.plot.X.Tick.Label
	style.Rotation, style.XAlign, style.YAlign = math.Pi/4, draw.XRight, draw.YTop
	deepest := vg.Length(0)
	for _, tick := range ticks {
		reach := style.Width(tick.Label) / math.Sqrt2
		deepest = max(deepest, reach)
		s.indent = max(s.indent, (reach-vg.Length(tick.Value)*slot-2*s.em)*1.2)
	}
	if s.Height == 0 {
		s.size.Y += deepest * 0.75
	}
}
