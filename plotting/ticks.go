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
)

// A ticker places at most a number of labels at round values.
type ticker struct {
	most  float64
	whole bool // the values are counts, so no tick falls between whole numbers
}

// linear returns the ticks of a linear axis. It returns more than it should, rather than a single one.
func (t ticker) linear(low, high float64) []plot.Tick {
	if ticks := t.multiples(low, high); len(ticks) >= 2 {
		return ticks
	}
	t.most *= 1.7
	return t.multiples(low, high)
}

// multiples returns ticks at the multiples of 1, 2 or 5 times a power of ten.
func (t ticker) multiples(low, high float64) []plot.Tick {
	least := (high - low) / t.most
	if t.whole && high-low >= 1 {
		least = max(least, 1)
	}
	step, power := roundStep(least)
	var ticks []plot.Tick
	for i := range int(t.most) + 2 {
		if x := (math.Ceil(low/step-1e-9) + float64(i)) * step; x <= high+step*1e-9 {
			ticks = append(ticks, plot.Tick{Value: min(max(x, low), high), Label: tickLabel(x, max(-power, 0))})
		}
	}
	return ticks
}

// roundStep returns the smallest of 1, 2 or 5 times a power of ten that is at least x, and that power.
func roundStep(x float64) (step float64, power int) {
	power = int(math.Floor(math.Log10(x)))
	for _, multiple := range []float64{1, 2, 5} {
		if step = multiple * math.Pow10(power); step >= x {
			return step, power
		}
	}
	return 10 * math.Pow10(power), power + 1
}

// significant rounds x to twelve digits, which removes the error of arithmetic from a number such as 3 × 0.1.
func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 11, 64), 64)
	return rounded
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

// Lines with at most this many values of x are taken for a sweep.
const mostSwept = 16

// swept returns the distinct values among xs, in order, if they look like those
// of a sweep: a few numbers, each short enough for a label. Otherwise it returns nil.
func swept(xs []float64) []float64 {
	var values []float64
	for _, x := range xs {
		if !finite(x) || slices.Contains(values, x) {
			continue
		}
		digits, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
		if len(values) == mostSwept || len(digits) > len("1.23") && (x != math.Trunc(x) || math.Abs(x) >= 1e6) {
			return nil
		}
		values = append(values, x)
	}
	slices.Sort(values)
	return values
}

// decimalsOf returns the number of decimals that x needs, after rounding away the error of arithmetic.
func decimalsOf(x float64) int {
	digits, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', 9, 64), "e")
	exponent, _ := strconv.Atoi(power)
	return max(len(strings.TrimRight(digits, "0"))-len("1.")-exponent, 0)
}

// ticksAt returns a labelled tick for each of the values that lie on the axis, in order.
func ticksAt(values []float64, axis *plot.Axis) []plot.Tick {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !(axis.Min <= x && x <= axis.Max) })
	slices.Sort(values)
	common := 0
	for _, x := range values {
		common = max(common, decimalsOf(x))
	}
	_, log := axis.Scale.(plot.LogScale)
	var ticks []plot.Tick
	for _, x := range slices.Compact(values) {
		if log {
			common = decimalsOf(x)
		}
		ticks = append(ticks, plot.Tick{Value: x, Label: tickLabel(x, common)})
	}
	return ticks
}

// labelValues puts ticks at the given values of an axis of a length. Labels that
// would collide are turned, or if that is not enough, some are left out.
func (s *sheet) labelValues(axis *plot.Axis, ticks []plot.Tick, length vg.Length) {
	gap := func(a, b plot.Tick) vg.Length { return vg.Length(axis.Norm(b.Value)-axis.Norm(a.Value)) * length }
	apart := func(a, b plot.Tick) bool {
		if axis == &s.plot.Y {
			return gap(a, b) >= s.em
		}
		return gap(a, b) >= (s.small.Width(a.Label)+s.small.Width(b.Label))/2+s.em/3
	}
	narrowest, widest, crowded := length, vg.Length(0), false
	for i := 1; i < len(ticks); i++ {
		narrowest, widest = min(narrowest, gap(ticks[i-1], ticks[i])), max(widest, gap(ticks[i-1], ticks[i]))
		crowded = crowded || !apart(ticks[i-1], ticks[i])
	}

	// A reader can count along even steps, so only uneven ones are worth turning the labels for.
	turnable := crowded && axis == &s.plot.X && widest > 1.05*narrowest
	switch {
	case turnable && narrowest >= 1.25*s.em:
		s.turnLabels(math.Pi / 4)
	case turnable && narrowest >= 0.8*s.em:
		s.turnLabels(math.Pi / 2)
	case crowded:
		last := ticks[0]
		for i := 1; i < len(ticks); i++ {
			if apart(last, ticks[i]) {
				last = ticks[i]
			} else {
				ticks[i].Label = ""
			}
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

// turnLabels turns the labels of the x axis by an angle, so that each ends under its tick.
func (s *sheet) turnLabels(angle float64) {
	style := &s.plot.X.Tick.Label
	style.Rotation, style.XAlign, style.YAlign = angle, draw.XRight, draw.YCenter
	style.Handler = shifted{style.Handler, vg.Point{X: -s.em / 6, Y: -s.em / 4}}
}
