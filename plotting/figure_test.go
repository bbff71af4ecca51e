package plotting

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/image/font/gofont/goregular"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/tabular"
)

func line(x, y []float64) *Figure { return Lines(Series{Name: "s", X: x, Y: y}) }

func decode(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestMistakesAreInputErrors(t *testing.T) {
	table := tabular.New("dim", "arch")
	table.Add(tabular.Int(1), tabular.Text("cbow"))
	styled := func(restyle func(*Figure)) *Figure { return with(line([]float64{0, 1}, []float64{1, 2}), restyle) }
	for want, f := range map[string]*Figure{
		"1 y values for 2 x values":           line([]float64{1, 2}, []float64{1}),
		"1 in Low, 0 in High":                 Lines(Series{X: []float64{1}, Y: []float64{1}, Low: []float64{0}}),
		"for 1 categories":                    Bars([]string{"a"}, Series{}),
		"a value for each cell":               Heatmap([]string{"a"}, []string{"b"}, [][]float64{{}}),
		`"a" is its own ancestor`:             Taxonomy(Node{ID: "c", Parents: []string{"a"}}, Node{ID: "a", Parents: []string{"b"}}, Node{ID: "b", Parents: []string{"a"}}),
		"two nodes":                           Taxonomy(Node{ID: "a"}, Node{ID: "a"}),
		"the limit is 500":                    Taxonomy(make([]Node, 501)...),
		"not 3":                               MethodDiagram(3),
		`did you mean "dim"`:                  TableLines(table, "dimm", "dim", ""),
		`holds the text "cbow"`:               TableLines(table, "dim", "arch", ""),
		`cannot show 0, a value of "s"`:       styled(func(f *Figure) { f.X.Log = true }),
		`cannot show -1, a value of "floor"`:  styled(func(f *Figure) { f.Y.Log, f.References = true, []Reference{{"floor", -1}} }),
		`cannot show 0, a value of "control"`: with(Bars([]string{"a"}, Series{Name: "x", Y: []float64{1}}, Series{Name: "control", Y: []float64{0}}), func(f *Figure) { f.Y.Log = true }),
		`key "t", but nothing in the figure is called that; choose from s`: styled(func(f *Figure) { f.Names["t"] = "T" }),
		"cannot start at -1":     styled(func(f *Figure) { f.Y.Log, f.Y.Min, f.Y.Max = true, -1, 2 }),
		"cannot run from 2 to 1": styled(func(f *Figure) { f.Y.Min, f.Y.Max = 2, 1 }),
		"not 600":                styled(func(f *Figure) { f.Width = 600 }),
		"million pixels":         styled(func(f *Figure) { f.DPI = 1e5 }),
		`no colour "#12"`:        styled(func(f *Figure) { f.Colors = []string{"#12"} }),
		`no font "Arial"`:        styled(func(f *Figure) { f.Font = "Arial" }),
		`did you mean "right"`:   styled(func(f *Figure) { f.Legend = "rihgt" }),
		"too small":              styled(func(f *Figure) { f.Width, f.FontSize, f.X.Label = 1, 100, "x" }),
	} {
		if err := f.Write(io.Discard, "png"); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
	}
}

// Whatever the numbers, a chart is refused or drawn, and has no NaN in it.
func TestAnyNumbersCanBeDrawn(t *testing.T) {
	awkward := []float64{0, 1, 1 + 1e-15, -1, 0.3, 7e4, 1e-300, 1e300, -math.MaxFloat64, math.MaxFloat64, math.NaN(), math.Inf(1)}
	chart := rapid.Custom(func(t *rapid.T) *Figure {
		n := rapid.IntRange(0, 3).Draw(t, "n")
		values := rapid.SliceOfN(rapid.SampledFrom(awkward), n, n)
		s := Series{X: values.Draw(t, "x"), Y: values.Draw(t, "y"), Low: values.Draw(t, "low"), High: values.Draw(t, "high")}
		names := make([]string, n)
		f := rapid.SampledFrom([]*Figure{Lines(s), Scatter(s), Histogram(0, s), BoxPlot(s), Bars(names, s), Heatmap([]string{"r"}, names, [][]float64{s.Y})}).Draw(t, "kind")
		f.X.Log, f.Y.Log = rapid.Bool().Draw(t, "log x"), rapid.Bool().Draw(t, "log y")
		return f
	})
	for seed := range 400 {
		f := chart.Example(seed)
		var b strings.Builder
		if err := f.Write(&b, "svg"); err != nil && !fault.IsInput(err) || strings.Contains(b.String(), "NaN") || strings.Contains(b.String(), "Inf") {
			t.Fatalf("seed %d: %v, drawing\n%v", seed, err, f.Table())
		}
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		log  bool
		data []float64
		want string
	}{
		{false, []float64{0.3048, 0.57}, "0.30 0.35 0.40 0.45 0.50 0.55"},
		{false, []float64{-1, 1}, "−1 0 1"},
		{false, []float64{0, 30844}, "0 5,000 10,000 15,000 20,000 25,000 30,000"},
		{true, []float64{10, 2000}, "10 20 50 100 200 500 1,000 2,000"},
		{true, []float64{1, 30844}, "1 10 100 1,000 10,000"},
		{true, []float64{200, 500}, "200 300 400 500"},
		{true, []float64{100}, "50 100 150 200"},
		{true, []float64{1e-6, 1e-3}, "10^{−6} 10^{−5} 0.0001 0.001"},
	} {
		f := Scatter(Series{X: c.data, Y: c.data})
		f.X.Log = c.log
		if got := ticksOf(t, f); got != c.want {
			t.Errorf("%v: got %s, want %s", c.data, got, c.want)
		}
	}
	if got := ticksOf(t, line([]float64{50, 150, 400}, []float64{1, 2, 3})); got != "50 150 400" {
		t.Errorf("the axis of a sweep is labelled %s", got)
	}
}

// ticksOf returns the labels of a figure's horizontal axis.
func ticksOf(t *testing.T, f *Figure) string {
	t.Helper()
	s, err := f.compose()
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, tick := range s.plot.X.Tick.Marker.Ticks(s.plot.X.Min, s.plot.X.Max) {
		if !tick.IsMinor() {
			labels = append(labels, tick.Label)
		}
	}
	return strings.Join(labels, " ")
}

func TestThinningKeepsThePeak(t *testing.T) {
	points := make([]vg.Point, 77000)
	for i := range points {
		points[i] = vg.Point{X: vg.Length(i) / 200, Y: vg.Length(i % 7)}
	}
	points[40123].Y = 99
	kept := thin(points)
	if len(kept) > 1600 || !slices.Contains(kept, points[40123]) || kept[len(kept)-1] != points[len(points)-1] {
		t.Errorf("kept %d points, or lost the peak or the end", len(kept))
	}
}

func TestScripts(t *testing.T) {
	for in, want := range map[string][]string{
		"Mα³β²c²":     {"M", "α³β²c²", ""},
		"M1 on GENIA": {"M", "1", " on GENIA"},
		"x^{2} a_b":   {"x", "2", " a_b"},
		"MDS, M10":    {"MDS, M10"},
	} {
		var got []string
		for _, r := range (typesetter{scripts: true}).runs(in) {
			got = append(got, r.text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", in, diff)
		}
	}
}

func TestFontsHaveTheCharactersThatWeDraw(t *testing.T) {
	for name := range fontVariants {
		face, fonts, _ := findFont(name)
		for _, r := range "αβκ²³−×…′“”é" {
			if glyph, err := fonts.Lookup(face, 9).Face.GlyphIndex(nil, r); glyph == 0 || err != nil {
				t.Errorf("%q lacks %c", name, r)
			}
		}
	}
}

func TestSVGHoldsOnlyShapesAndText(t *testing.T) {
	const hostile = `</svg><script>alert("&")</script>`
	f := Taxonomy(Node{ID: hostile})
	f.Title = hostile
	decoder := xml.NewDecoder(bytes.NewReader(render(t, f, "svg")))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		if e, ok := token.(xml.StartElement); ok && !slices.Contains([]string{"svg", "g", "path", "style", "text"}, e.Name.Local) {
			t.Errorf("the SVG has a %s element", e.Name.Local)
		}
	}
}

func TestPDFHasNoDateOfToday(t *testing.T) {
	if pdf := render(t, twoLines(), "pdf"); bytes.Count(pdf, []byte("(D:1970")) != bytes.Count(pdf, []byte("(D:")) {
		t.Error("the PDF holds the time at which it was written")
	}
}

func TestRestyling(t *testing.T) {
	fontFile := filepath.Join(t.TempDir(), "go.ttf")
	if err := os.WriteFile(fontFile, goregular.TTF, 0o644); err != nil {
		t.Fatal(err)
	}
	plain := render(t, twoLines(), "svg")
	for name, restyle := range map[string]func(*Figure){
		"font file": func(f *Figure) { f.Font = fontFile },
		"colours":   func(f *Figure) { f.Colors = []string{"Teal"} },
		"names":     func(f *Figure) { f.Names = map[string]string{"Baseline": "Root"} },
		"no legend": func(f *Figure) { f.Legend = "none" },
	} {
		if bytes.Equal(plain, render(t, with(twoLines(), restyle), "svg")) {
			t.Errorf("%s changed nothing", name)
		}
	}
	sized := with(twoLines(), func(f *Figure) { f.Width, f.Height, f.DPI = 3, 2, 50 })
	if got := decode(t, render(t, sized, "png")).Bounds().Size(); got != image.Pt(150, 100) {
		t.Errorf("3 by 2 inches at 50 dots an inch is %v", got)
	}
}

// legendOf returns the names in a figure's legend.
func legendOf(t *testing.T, f *Figure) []string {
	t.Helper()
	s, err := f.compose()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, e := range s.legend {
		names = append(names, e.name)
	}
	return names
}

func TestNamesRenameByKeyOrByText(t *testing.T) {
	for _, c := range []struct {
		names map[string]string
		want  []string
	}{
		{nil, []string{"CBOW", "b"}},
		{map[string]string{"cbow": "Ours"}, []string{"Ours", "b"}},
		{map[string]string{"CBOW": "Ours"}, []string{"Ours", "b"}},
		{map[string]string{"CBOW": "b", "b": "CBOW"}, []string{"b", "CBOW"}},
	} {
		for _, first := range []string{"cbow", "CBOW"} {
			series := []Series{{Name: first, X: []float64{1}, Y: []float64{1}}, {Name: "b", X: []float64{1}, Y: []float64{2}}}
			for _, f := range []*Figure{Lines(series...), Bars([]string{"one"}, series...)} {
				f.Label("cbow", "CBOW")
				maps.Copy(f.Names, c.names)
				if got := legendOf(t, f); !slices.Equal(got, c.want) {
					t.Errorf("%v with the names %v has the legend %q, want %q", f, c.names, got, c.want)
				}
			}
		}
	}
}

func TestSaveKeepsTheOldFileOnAMistake(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "figure.SVG")
	f := twoLines()
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	if err := MethodDiagram(3).Save(path); err == nil {
		t.Error("a mistake was saved")
	}
	if saved, err := os.ReadFile(path); err != nil || !bytes.Equal(saved, render(t, f, "svg")) {
		t.Errorf("the file is not the first figure: %v", err)
	}
	if err := f.Save(path + ".jpg"); !fault.IsInput(err) {
		t.Errorf("saving as JPEG: %v", err)
	}
}

func TestFigureShowsItself(t *testing.T) {
	bundle, err := twoLines().MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	if got := string(bundle["text/plain"]); got != "Figure: Wang score by Dimensions; 2 lines through 16 points" {
		t.Errorf("the text is %q", got)
	}
	if got := decode(t, bundle["image/png; scale=2"]).Bounds().Dx(); got != 1320 {
		t.Errorf("the picture is %d pixels wide", got)
	}
}

func TestLayersNeverOverlap(t *testing.T) {
	hierarchies := rapid.Custom(func(t *rapid.T) hierarchy {
		var h hierarchy
		for i := range rapid.IntRange(1, 25).Draw(t, "nodes") {
			side := rapid.Float64Range(10, 90)
			h.boxes = append(h.boxes, box{size: vg.Point{X: vg.Length(side.Draw(t, "width")), Y: vg.Length(side.Draw(t, "height"))}})
			h.parents = append(h.parents, rapid.SliceOfNDistinct(rapid.IntRange(0, max(i-1, 0)), 0, min(i, 3), rapid.ID).Draw(t, "parents"))
		}
		return h
	})
	for seed := range 100 {
		h := hierarchies.Example(seed)
		if problem := overlap(h, h.arrange(9, seed%2 == 1), seed%2 == 1); problem != "" {
			t.Fatalf("seed %d: %s", seed, problem)
		}
	}
}

func overlap(h hierarchy, d diagram, sideways bool) string {
	for i, a := range d.boxes {
		for j, b := range d.boxes[:i] {
			if intersect(around(a.centre, a.size), around(b.centre, b.size)) {
				return fmt.Sprintf("boxes %d and %d overlap", i, j)
			}
			after := !sideways && a.centre.Y < b.centre.Y || sideways && a.centre.X > b.centre.X
			if slices.Contains(h.parents[i], j) && !after {
				return fmt.Sprintf("box %d does not follow its parent %d", i, j)
			}
		}
	}
	return ""
}

func TestDistributionsAreSummedUpAsNumPyDoes(t *testing.T) {
	values := Series{Name: "s", Y: []float64{1, 2, 3, 4, 5, 6, 7, 30, math.NaN()}}
	if got := strings.Fields(BoxPlot(values).Table().String()); !slices.Equal(got[8:], strings.Fields("s 8 1 2.75 4.5 6.25 7 1")) {
		t.Errorf("the box is %v", got)
	}
	if counts, err := Histogram(2, values).Table().Floats("count"); err != nil || !slices.Equal(counts, []float64{7, 1}) {
		t.Errorf("the bins hold %v (error %v)", counts, err)
	}
}

func TestAFigureOfNilSaysSo(t *testing.T) {
	for _, f := range []*Figure{Precision(nil), ReductionCurve(nil), ConceptMap(nil), ParseTree(nil), Panels(1, nil), MatrixHeatmap(nil, nil, nil), nil} {
		if err := f.Write(io.Discard, "svg"); !fault.IsInput(err) || !strings.Contains(err.Error(), "nil") {
			t.Errorf("got %v, want an input error about nil", err)
		}
	}
}
