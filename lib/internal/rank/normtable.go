package rank

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/termhood/termhood/lib/cvalue"
	"github.com/termhood/termhood/lib/internal/numeric/exact"
)

// A normTable computes the [cvalue.Norm] of many lists of frequencies, for one β after another.
type normTable struct {
	ids    map[string]int32
	sums   []float64 // by list, its norm for β = 1
	lists  []list    // those of several frequencies, whose norm depends on β
	places map[int]int32
	logs   []float64 // of each distinct frequency, at its place

	powers, norms []float64
}

type list struct {
	id   int32
	runs []run
}

// A run is a frequency that a list holds so many times.
type run struct {
	place int32
	times float32
}

// add sorts a list, and returns its index among the distinct ones.
func (t *normTable) add(frequencies []int) int32 {
	if t.ids == nil {
		t.ids, t.places = map[string]int32{}, map[int]int32{}
	}
	slices.Sort(frequencies)
	name := make([]byte, 0, 32)
	for _, f := range frequencies {
		name = binary.AppendUvarint(name, uint64(f))
	}
	id, ok := t.ids[string(name)]
	if !ok {
		id = int32(len(t.sums))
		t.ids[string(name)], t.sums = id, append(t.sums, cvalue.Norm(frequencies, 1))
		if len(frequencies) > 1 {
			t.lists = append(t.lists, list{id, t.runs(frequencies)})
		}
	}
	return id
}

func (t *normTable) runs(sorted []int) (runs []run) {
	for i, f := range sorted {
		if i == 0 || f != sorted[i-1] {
			if _, ok := t.places[f]; !ok {
				t.places[f], t.logs = int32(len(t.logs)), append(t.logs, exact.Log(float64(f)))
			}
			runs = append(runs, run{place: t.places[f]})
		}
		runs[len(runs)-1].times++
	}
	return runs
}

// at returns each list's norm, valid until the next call. No list may be added afterwards.
func (t *normTable) at(beta float64) []float64 {
	if beta == 1 {
		return t.sums
	}
	if t.norms == nil {
		t.norms, t.powers = slices.Clone(t.sums), make([]float64, len(t.logs))
		// Lists of one length lie together, so that the loop over their runs is predictable.
		slices.SortStableFunc(t.lists, func(a, b list) int { return cmp.Compare(len(a.runs), len(b.runs)) })
	}
	for i, log := range t.logs {
		t.powers[i] = exact.Exp(float64(beta * log))
	}
	root := newPower(1 / beta)
	for _, l := range t.lists {
		sum := 0.0
		for _, r := range l.runs {
			sum += float64(float64(r.times) * t.powers[r.place])
		}
		t.norms[l.id] = root.of(sum)
	}
	return t.norms
}

// A power raises many numbers to one exponent y, to about 13 digits and ten
// times as fast as exact.Pow. It writes x as 2^e · m · (1+r), with m one of a
// few values, looks up the powers of the first two, and sums a series for the third.
type power struct {
	ofTwo    [128]float64
	ofMiddle [len(middles)]float64
	binomial [5]float64
}

// middles are those of 64 equal steps from 1 to 2.
var middles = func() (all [64]struct{ inverse, log float64 }) {
	for i := range all {
		m := 1 + float64((float64(i)+0.5)/float64(len(all)))
		all[i].inverse, all[i].log = 1/m, exact.Log(m)
	}
	return all
}()

func newPower(y float64) (p power) {
	p.ofTwo[0], p.binomial[0] = 1, y
	for e, step := 1, exact.Pow(2, y); e < len(p.ofTwo); e++ {
		p.ofTwo[e] = p.ofTwo[e-1] * step
	}
	for i := range middles {
		p.ofMiddle[i] = exact.Exp(float64(y * middles[i].log))
	}
	for k := 1; k < len(p.binomial); k++ {
		p.binomial[k] = p.binomial[k-1] * (y - float64(k)) / float64(k+1)
	}
	return p
}

// of returns x^y, for x from 1 up to 2^128.
func (p *power) of(x float64) float64 {
	const fraction = 1<<52 - 1
	bits, b := math.Float64bits(x), &p.binomial
	step := bits & fraction >> 46
	r := float64(math.Float64frombits(bits&fraction|1023<<52)*middles[step].inverse) - 1
	series := b[0] + float64(r*(b[1]+float64(r*(b[2]+float64(r*(b[3]+float64(r*b[4])))))))
	return float64(p.ofTwo[(bits>>52-1023)%128] * p.ofMiddle[step] * (1 + float64(r*series)))
}
