package results

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/experiments/internal/graph"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

// A record is one row of a task's records, at the task's point.
type record struct {
	point  graph.Point
	table  *tabular.Table
	number int
}

// cell returns what the record holds in a column, which is empty if it has none.
func (r record) cell(column string) tabular.Cell {
	if i := r.table.Column(column); i >= 0 {
		return r.table.Rows[r.number][i]
	}
	return tabular.Cell{}
}

// get returns the label of an axis, or else the text of a column.
func (r record) get(name string) string {
	if c, ok := r.point.Get(name); ok {
		return c.Label
	}
	return r.cell(name).String()
}

// has reports whether the record has one of some values on an axis or in a column.
func (r record) has(w spec.Entry[[]spec.Text]) bool {
	have := spec.Text{Value: r.get(w.Key.Value)}.Label()
	return slices.ContainsFunc(w.Value, func(want spec.Text) bool { return want.Label() == have })
}

func (src *source) keeps(r record) bool {
	lacks := func(w spec.Entry[[]spec.Text]) bool { return !r.has(w) }
	return !slices.ContainsFunc(src.filters, lacks) && !slices.ContainsFunc(src.Except, r.has)
}

// A sample is one record's part in a cell.
type sample struct {
	value, low, high, mark, p, x tabular.Cell
}

// A pile is the samples that fall in one cell.
type pile struct {
	key     Key
	label   string
	from    *source
	samples []sample
	first   record
	drawn   map[string]bool // the samples' places along the axes of over
}

// pivot sorts the records of the sources into piles, in the order of their first records.
func pivot(sources []*source, records func(*graph.Task) *tabular.Table) ([]*pile, error) {
	var piles []*pile
	byKey := map[Key]*pile{}
	for _, src := range sources {
		if src.columns == nil && len(src.runs) > 0 {
			src.columns = records(src.runs[0].Task).Columns
			if err := src.checkNames(); err != nil {
				return nil, err
			}
		}
		found := false
		for _, run := range src.runs {
			kept := src.records(run.Point, records(run.Task))
			found = found || len(kept) > 0
			for i, r := range kept {
				for _, value := range src.values(r) {
					key := src.key(r, value, i, len(kept))
					if byKey[key] == nil {
						byKey[key] = &pile{key: key, label: src.fill(src.Label, r, value), from: src, first: r, drawn: map[string]bool{}}
						piles = append(piles, byKey[key])
					}
					if err := byKey[key].add(src, r, value); err != nil {
						return nil, err
					}
				}
			}
		}
		if !found && len(src.filters) > 0 {
			return nil, src.noRecord(records)
		}
	}
	return piles, nil
}

// noRecord says which of the values that the source asks for no record has.
func (src *source) noRecord(records func(*graph.Task) *tabular.Table) error {
	for _, w := range src.filters {
		have, found := map[string]bool{}, false
		for _, run := range src.runs {
			for i := range records(run.Task).Rows {
				r := record{run.Point, records(run.Task), i}
				have[r.get(w.Key.Value)], found = true, found || r.has(w)
			}
		}
		if !found && len(w.Value) > 0 {
			want := w.Value[0].Value
			return w.Key.At.Errorf("no record of step %s has %s %q; %s", src.step.ID, w.Key.Value, want, fault.Suggest(want, slices.Sorted(maps.Keys(have))))
		}
	}
	return src.From.At.Errorf("no record of step %s has all these values", src.step.ID)
}

func (src *source) records(point graph.Point, table *tabular.Table) []record {
	var kept []record
	for i := range table.Rows {
		if r := (record{point, table, i}); src.keeps(r) {
			if kept = append(kept, r); len(kept) == src.Top {
				break
			}
		}
	}
	return kept
}

// values names the columns to show for which the record has a value.
func (src *source) values(r record) []string {
	var names []string
	for _, value := range src.Value {
		names = append(names, value.Value)
	}
	if names == nil {
		used := slices.Clone(src.settled)
		for _, facet := range src.facets() {
			used = append(used, facet.Value)
		}
		names = slices.DeleteFunc(slices.Clone(r.table.Columns), func(name string) bool { return slices.Contains(used, name) })
	}
	return slices.DeleteFunc(names, func(name string) bool { return r.cell(name).IsEmpty() })
}

// key returns the cell of one value of a task's i-th record out of n.
func (src *source) key(r record, value string, i, n int) Key {
	key := Key{src.fill(src.Row, r, value), src.fill(src.Column, r, value)}
	if src.Row.Value == "" {
		parts := r.point.Without(src.settled).Labels()
		if n > 1 && !slices.ContainsFunc(src.settled, src.varies) {
			parts = append(parts, strconv.Itoa(i+1))
		}
		key.Row = cmp.Or(strings.Join(parts, "."), src.step.ID)
	}
	if src.Column.Value == "" {
		key.Column = value
	}
	return Key{cmp.Or(key.Row, none), cmp.Or(key.Column, none)}
}

// varies reports whether a name is a column that can differ among the records kept of one task.
func (src *source) varies(name string) bool {
	return src.isColumn(name) && !slices.Contains(graph.Fixed(src.Where), name)
}

// none stands for an empty key, such as the parent of a root.
const none = "none"

func (src *source) fill(t spec.Template, r record, value string) string {
	return t.Fill(func(name string) string {
		_, isAxis := r.point.Get(name)
		switch param, isParam := src.params.Get(name); {
		case name == "value":
			return value
		case isParam && !isAxis && r.table.Column(name) < 0:
			return param.String()
		}
		return r.get(name)
	})
}

func (p *pile) add(src *source, r record, value string) error {
	place := ""
	for _, name := range src.Over {
		place += strconv.Quote(r.get(name.Value))
	}
	if p.from != src {
		return src.From.At.Errorf("the cell %s is filled already, from step %s", p.key, p.from.step.ID)
	}
	if p.drawn[place] {
		return src.From.At.Errorf("two values fall in the cell %s, which differ in %s: write that with a $ in row or column, or name it in where or over",
			p.key, src.difference(p.first, r))
	}
	s := sample{r.cell(value), r.cell(src.Low.Value), r.cell(src.High.Value), r.cell(src.Mark.Value), r.cell(src.P.Value), r.cell(src.X.Value)}
	if len(p.samples) > 0 && (s.value.IsText() || p.samples[0].value.IsText()) && s.value != p.samples[0].value {
		return src.From.At.Errorf("%s is text, which has no mean", value)
	}
	p.samples, p.drawn[place] = append(p.samples, s), true
	return nil
}

// difference names the first axis or column that tells two records apart, and is not averaged over.
func (src *source) difference(a, b record) string {
	for _, name := range slices.Concat(src.step.Axes, src.columns) {
		if a.get(name) != b.get(name) && !slices.Contains(src.settled, name) {
			return name
		}
	}
	return "value"
}

// cell sums up the pile.
func (p *pile) cell() *Cell {
	c := &Cell{Key: p.key, Value: p.samples[0].value, SD: math.NaN()}
	_, c.count = c.Value.Int()
	c.Low, _ = p.spread(func(s sample) tabular.Cell { return s.low })
	c.High, _ = p.spread(func(s sample) tabular.Cell { return s.high })
	c.X, _ = p.spread(func(s sample) tabular.Cell { return s.x })
	c.P = Number(p.samples[0].p)
	for _, s := range p.samples {
		c.P = max(c.P, Number(s.p)) // A mean is significant only if each of its values is.
	}
	marks, _ := p.spread(func(s sample) tabular.Cell { return s.mark })
	c.Marked = marks != 0 && !math.IsNaN(marks)
	c.remark(p.from.Note)
	if len(p.samples) > 1 && !c.Value.IsText() {
		var mean float64
		if mean, c.SD = p.spread(func(s sample) tabular.Cell { return s.value }); c.SD != 0 {
			c.Value = tabular.Number(mean)
		}
		var over []string
		for _, name := range p.from.Over {
			over = append(over, name.Value)
		}
		c.Over = strconv.Itoa(len(p.samples)) + " values of " + strings.Join(over, " and ")
	}
	return c
}

// spread returns the mean and the sample standard deviation, added up in the
// order of the sweep. They are NaN if a value is missing.
func (p *pile) spread(field func(sample) tabular.Cell) (mean, sd float64) {
	first, n := Number(field(p.samples[0])), float64(len(p.samples))
	// Working from the first value gives equal values their own mean exactly.
	for _, s := range p.samples {
		mean += Number(field(s)) - first
	}
	mean = first + mean/n
	for _, s := range p.samples {
		d := Number(field(s)) - mean
		sd += float64(d * d)
	}
	return mean, math.Sqrt(sd / (n - 1))
}

// Number returns a cell's number, or NaN.
func Number(c tabular.Cell) float64 {
	if x, ok := c.Float(); ok {
		return x
	}
	return math.NaN()
}
