package plotting

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/termhood/termhood/lib/tabular"
)

// MethodDiagram draws one of the steps of CONTES as boxes and arrows, numbered
// as the paper's figures are: 1, word and term vectors; 2, concept vectors;
// 4, training the projection; 5, normalizing a term.
func MethodDiagram(figure int) *Figure {
	chart, ok := methodCharts[figure]
	if !ok {
		return failed("CONTES's diagrams are Figures 1, 2, 4 and 5, not %d", figure)
	}
	return newFigure(chart)
}

// A role gives a stage its colour.
type role int

const (
	termSide role = iota
	conceptSide
	operation
)

// A stage is a box of a flowchart, on a grid whose rows run down the page.
type stage struct {
	column, row   int
	role          role
	label, detail string
}

// A flowchart is stages, and arrows between them by index.
type flowchart struct {
	subject string
	stages  []stage
	arrows  [][2]int
}

var methodCharts = map[int]flowchart{
	1: {
		subject: "word vectors and term vectors",
		stages: []stage{
			{0, 0, termSide, "A. Corpus", "sentences, without\ntheir stop words"},
			{1, 0, operation, "word2vec", "CBOW or skip-gram"},
			{2, 0, termSide, "Word vectors", "one for each word,\nin d dimensions"},
			{0, 1, termSide, "B. Term", "“sediment of the lake”"},
			{1, 1, termSide, "Its words", "sediment, lake"},
			{2, 1, operation, "Mean", "(v_{sediment} + v_{lake}) / 2"},
			{3, 1, termSide, "Term vector", "a point of the VST"},
		},
		arrows: [][2]int{{0, 1}, {1, 2}, {2, 5}, {3, 4}, {4, 5}, {5, 6}},
	},
	2: {
		subject: "concept vectors",
		stages: []stage{
			{0, 0, conceptSide, "Ontology", "n concepts,\nlinked by “is a”"},
			{1, 0, operation, "An axis for each concept", "1 for itself and its ancestors,\n0 for all others"},
			{2, 0, conceptSide, "Concept vectors", "points of the VSO,\nsuch as (1, 0, 1, 1, 0, 0)"},
			{2, 1, operation, "PCA or MDS", "optional"},
			{1, 1, conceptSide, "Reduced concept vectors", "dense, in fewer dimensions"},
		},
		arrows: [][2]int{{0, 1}, {1, 2}, {2, 3}, {3, 4}},
	},
	4: {
		subject: "training the projection",
		stages: []stage{
			{0, 0, termSide, "Training mentions", "as they stand in the text"},
			{1, 0, termSide, "Term vectors, X", "a row for each example"},
			{0, 2, conceptSide, "Their concepts", "from the annotations"},
			{1, 2, conceptSide, "Concept vectors, Y", "in the same order"},
			{1, 1, operation, "Least squares", "Y = XB + U"},
			{2, 1, conceptSide, "Projection, B", "from the VST to the VSO"},
		},
		arrows: [][2]int{{0, 1}, {2, 3}, {1, 4}, {3, 4}, {4, 5}},
	},
	5: {
		subject: "normalizing a term",
		stages: []stage{
			{0, 0, termSide, "New mention", "“lake mud”"},
			{1, 0, termSide, "Term vector, v", "in the VST"},
			{2, 0, operation, "Projection", "v′ = vB"},
			{1, 1, conceptSide, "Concept vectors", "in the VSO"},
			{2, 1, operation, "Nearest to v′", "by cosine"},
			{3, 1, conceptSide, "Concept", "the prediction"},
		},
		arrows: [][2]int{{0, 1}, {1, 2}, {2, 4}, {3, 4}, {4, 5}},
	},
}

func (f flowchart) String() string { return fmt.Sprintf("a diagram of %s", f.subject) }

func (f flowchart) table() *tabular.Table {
	t := tabular.New("from", "to")
	for _, arrow := range f.arrows {
		t.Add(tabular.Text(f.stages[arrow[0]].label), tabular.Text(f.stages[arrow[1]].label))
	}
	return t
}

func (f flowchart) draw(s *sheet) error {
	var d diagram
	widths, heights := make([]vg.Length, len(f.stages)), make([]vg.Length, len(f.stages))
	for _, st := range f.stages {
		hue := s.color(int(st.role))
		if st.role == operation {
			hue = grey
		}
		b := s.newBox(s.label, s.name(st.label), s.name(st.detail), hue)
		widths[st.column], heights[st.row] = max(widths[st.column], b.size.X), max(heights[st.row], b.size.Y)
		d.boxes = append(d.boxes, b)
	}
	middle := func(sizes []vg.Length, i int) vg.Length {
		at := sizes[i] / 2
		for _, size := range sizes[:i] {
			at += size + 1.9*s.em
		}
		return at
	}
	for i, st := range f.stages {
		d.boxes[i].size = vg.Point{X: widths[st.column], Y: heights[st.row]}
		d.boxes[i].centre = vg.Point{X: middle(widths, st.column), Y: -middle(heights, st.row)}
	}
	for _, arrow := range f.arrows {
		from, to := d.boxes[arrow[0]], d.boxes[arrow[1]]
		d.links = append(d.links, link{[]vg.Point{from.edgeTowards(to.centre), to.edgeTowards(from.centre)}, true})
	}
	s.addDiagram(d)
	return nil
}

// edgeTowards returns the middle of the side that faces a point in the box's row or column.
func (b box) edgeTowards(p vg.Point) vg.Point {
	return nearest(around(b.centre, b.size), p)
}
