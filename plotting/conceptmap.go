package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/lib/pipeline"
	"github.com/termhood/termhood/lib/tabular"
)

// ConceptMap draws terms and concepts in two dimensions, with a line from each
// term to its concept. It names as many points as it can without covering
// another point or name, concepts first.
func ConceptMap(m *pipeline.ConceptMap) *Figure {
	if m == nil {
		return givenNil("ConceptMap", "map")
	}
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

// A place is a term or a concept on the map.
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
	if err := cmp.Or(s.fitX(xs), s.fit(&s.plot.Y, s.Y, "y", ys, s.room().Y, 3.5*s.em)); err != nil {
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
	labels := labeller{Canvas: c, theme: th}
	concepts := map[string]vg.Point{}
	for _, concept := range m.concepts {
		concepts[concept.concept] = at(concept)
	}
	for _, term := range m.terms {
		if concept, ok := concepts[term.concept]; ok {
			c.StrokeLines(th.pen(mix(white, grey, 0.4), 0.4, nil), c.ClipLinesXY([]vg.Point{at(term), concept})...)
			labels.lines = append(labels.lines, segment{at(term), concept})
		}
	}
	groups := [][]place{m.terms, m.concepts}
	for i, group := range groups {
		for _, p := range group {
			if c.Contains(at(p)) {
				th.mark(c, i, th.color(i), at(p), false)
				labels.points = append(labels.points, at(p))
			}
		}
	}
	for i, group := range slices.Backward(groups) {
		for _, p := range group {
			labels.add(th.color(i), at(p), p.name)
		}
	}
	labels.paint()
}
