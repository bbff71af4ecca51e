package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// ConceptMap draws terms and concepts in two dimensions, with a line from each
// term to its concept. It names as many points as it can without covering
// another, concepts first.
func ConceptMap(m *pipeline.ConceptMap) *Figure {
	kind := conceptMap{data: m.Table()}
	for _, r := range records(kind.data) {
		p := place{r.text("text"), r.text("concept"), r.number("x"), r.number("y")}
		if r.text("kind") == "concept" {
			kind.concepts = append(kind.concepts, p)
		} else {
			kind.terms = append(kind.terms, p)
		}
	}
	f := newFigure(kind)
	f.X.Label, f.Y.Label, f.Height = "First principal axis", "Second principal axis", 4.4
	return f
}

type place struct {
	name, concept string
	x, y          float64
}

type conceptMap struct {
	data            *tabular.Table
	terms, concepts []place
}

func (m conceptMap) table() *tabular.Table { return m.data }

func (m conceptMap) String() string {
	return fmt.Sprintf("a map of %s and %s", english.Plural(len(m.terms), "term", ""), english.Plural(len(m.concepts), "concept", ""))
}

func (m conceptMap) draw(s *sheet) error {
	var xs, ys span
	for _, p := range slices.Concat(m.terms, m.concepts) {
		xs.includeOf(p.name, p.x)
		ys.includeOf(p.name, p.y)
	}
	if err := cmp.Or(s.fitX(xs), s.Y.fit(&s.plot.Y, "y", ys, s.size.Y/(4*s.em))); err != nil {
		return err
	}
	for i, name := range []string{"Term", "Concept"} {
		s.explain(name, s.dot(i, s.color(i), false))
	}
	s.plot.Add(painter(func(c draw.Canvas, p *plot.Plot) { m.paint(c, p, s.theme) }))
	return nil
}

func (m conceptMap) paint(c draw.Canvas, p *plot.Plot, th theme) {
	x, y := p.Transforms(&c)
	at := func(p place) vg.Point { return vg.Point{X: x(p.x), Y: y(p.y)} }
	concepts := map[string]vg.Point{}
	for _, concept := range m.concepts {
		concepts[concept.concept] = at(concept)
	}
	for _, term := range m.terms {
		if concept, ok := concepts[term.concept]; ok {
			c.StrokeLines(th.pen(mix(white, grey, 0.4), 0.4, nil), c.ClipLinesXY([]vg.Point{at(term), concept})...)
		}
	}
	labels := labeller{Canvas: c, gap: 0.4 * th.em}
	groups := [][]place{m.terms, m.concepts}
	for i, group := range groups {
		for _, p := range group {
			if c.Contains(at(p)) {
				th.mark(c, i, th.color(i), at(p), false)
				labels.taken = append(labels.taken, around(at(p), vg.Point{X: th.em / 2, Y: th.em / 2}))
			}
		}
	}
	for i, group := range slices.Backward(groups) {
		style := th.literal
		style.Font.Size, style.Color = 0.78*th.em, mix(th.color(i), ink, 0.3)
		for _, p := range group {
			labels.add(style, at(p), shorten(p.name, 30))
		}
	}
}

// A labeller writes names beside points, where they cover nothing.
type labeller struct {
	draw.Canvas
	gap   vg.Length
	taken []vg.Rectangle
}

// add writes name on the first side of a point that is free, if any is.
func (l *labeller) add(style text.Style, point vg.Point, name string) {
	if !l.Contains(point) {
		return
	}
	size := vg.Point{X: style.Width(name) + 1, Y: style.Font.Size}
	for _, side := range []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 0.9, Y: 1}, {X: -0.9, Y: 1}, {X: 0.9, Y: -1}, {X: -0.9, Y: -1}} {
		centre := point.Add(vg.Point{X: side.X * (size.X/2 + l.gap), Y: side.Y * (size.Y/2 + l.gap)})
		frame := around(centre, size)
		covers := func(other vg.Rectangle) bool { return intersect(frame, other) }
		if l.Contains(frame.Min) && l.Contains(frame.Max) && !slices.ContainsFunc(l.taken, covers) {
			write(l.Canvas, style, centre, draw.XCenter, name)
			l.taken = append(l.taken, frame)
			return
		}
	}
}
