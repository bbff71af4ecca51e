package plotting

import (
	"bytes"
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/termhood/termhood/lib/tabular"
)

var galleryFolder = flag.String("gallery", "", "keep the test figures in this `folder`, to look at")

var formats = []string{"png", "svg", "pdf", "eps", "tiff"}

func twoLines() *Figure {
	x := []float64{10, 20, 50, 100, 200, 500, 1000, 2000}
	series := func(name string, shift float64) Series {
		s := Series{Name: name, X: x, Mark: "basis not unique"}
		for _, x := range x {
			y := 0.3 + shift + math.Log10(x)/15
			s.Y, s.Low, s.High, s.Marked = append(s.Y, y), append(s.Low, y-0.04), append(s.High, y+0.05), append(s.Marked, x > 200)
		}
		return s
	}
	f := Lines(series("PCA", 0), series("MDS (Ferré)", -0.03))
	f.X, f.Y.Label = Axis{Label: "Dimensions", Log: true}, "Wang score"
	f.References = []Reference{{"No reduction", 0.56}, {"Baseline", 0.3048}}
	return f
}

func longLines(n int) *Figure {
	var all []Series
	for i, name := range []string{"Frequency", "C-value", "M1", "Mβc", "Mα³c", "Mα³β", "Mαβc", "Mα³βc", "Mα³β²c²"} {
		s := Series{Name: name}
		for k := range n {
			x := float64(k + 1)
			s.X, s.Y = append(s.X, x), append(s.Y, 0.35+(0.3+float64(i)/25)*math.Exp(-3*x/float64(n))+math.Sin(x)/(20+x/9))
		}
		all = append(all, s)
	}
	f := Lines(all...)
	f.X.Label, f.Y.Label = "Ranked terms", "Precision, α_{R} = 10^{−1}"
	return f
}

func with(f *Figure, restyle func(*Figure)) *Figure {
	restyle(f)
	return f
}

// gallery holds a figure of each general kind, in several styles.
func gallery() map[string]*Figure {
	scores := []Series{
		{Name: "2016", Y: []float64{0.3, 0.56, 0.67}, Low: []float64{0.27, 0.5, 0.6}, High: []float64{0.33, 0.62, 0.73}},
		{Name: "2019", Y: []float64{0.41, math.NaN(), 0.71}},
	}
	corpora := []string{"GENIA", "ACL RD-TEC", "heart failure"}
	narrow := func(f *Figure, x, y string) *Figure {
		f.Width, f.X.Label, f.Y.Label = OneColumn, x, y
		return f
	}
	var first, second []float64
	for i := range 200 {
		first, second = append(first, 0.5+math.Sin(float64(i))*math.Sin(float64(7*i))/5), append(second, 0.6+math.Tan(float64(i%11)/8)/30)
	}
	tested := tabular.New("system", "difference", "low", "high", "p", "significant")
	tested.Add(tabular.Text("Mα³c"), tabular.Number(0.13), tabular.Number(0.07), tabular.Number(0.2), tabular.Number(0.0004), tabular.Int(1))
	tested.Add(tabular.Text("Nearest label by tf-idf"), tabular.Number(-0.02), tabular.Number(-0.06), tabular.Number(0.03), tabular.Number(0.31), tabular.Int(0))
	return map[string]*Figure{
		"scatter":     narrow(Scatter(Series{Name: "Corpora", X: []float64{1, 2, 2.1, 5}, Y: []float64{0.3, 0.52, 0.5, 0.7}, Labels: append(corpora, "Ferré"), Fit: true}), "Size", "Score"),
		"histogram":   narrow(Histogram(0, Series{Name: "M1", Y: first}, Series{Name: "Mα³c", Y: second}), "Score", "Count"),
		"boxes":       narrow(BoxPlot(Series{Name: "M1", Y: first}, Series{Name: "Mα³c", Y: second}), "", "Score"),
		"differences": narrow(Differences(tested), "Difference", ""),
		"panels":      narrow(Panels(1, twoLines(), with(twoLines(), func(f *Figure) { f.Title = "Again" })), "", ""),
		"method1":     MethodDiagram(1),
		"method2":     MethodDiagram(2),
		"method4":     MethodDiagram(4),
		"method5":     with(MethodDiagram(5), func(f *Figure) { f.Width, f.Title = 3.3, "Shrunk to a column" }),
		"lines":       twoLines(),
		"long":        longLines(3000),
		"column": with(twoLines(), func(f *Figure) {
			f.Width, f.Font, f.FontSize, f.Title = 3.3, "serif", 8, "A title with <tags> & 50% of a_b, too long for one line of a column's width"
			f.Colors, f.Names = []string{"black", "#888"}, map[string]string{"PCA": "Mα³c"}
		}),
		"zoomed": with(longLines(300), func(f *Figure) {
			f.Legend, f.Y.Min, f.Y.Max, f.X.Min, f.X.Max = "right", 0.4, 0.8, 20, 90
			f.Customize = func(p *plot.Plot) {
				labels, _ := plotter.NewLabels(plotter.XYLabels{XYs: plotter.XYs{{X: 60, Y: 0.75}}, Labels: []string{"α=1, Ferré"}})
				p.Add(labels)
			}
		}),
		"bars": with(Bars([]string{"baseline", "Mα³c", "nearest label by tf-idf"}, scores...), func(f *Figure) {
			f.Y.Label, f.References = "Wang score", []Reference{{"Published", 0.5968}}
		}),
		"slanted": with(Bars([]string{"characteristically", "a second and much longer category name", "third"}, scores...),
			func(f *Figure) { f.Width = 2.4 }),
		"heatmap": with(Heatmap(corpora, corpora, [][]float64{{0.629, 0.518, 0.349}, {0.6, 0.522, math.NaN()}, {0.58, 0.49, 0.373}}),
			func(f *Figure) { f.X.Label, f.Y.Label = "Scored on", "Fitted on" }),
		"taxonomy": Taxonomy(
			Node{ID: "root", Label: "bacteria habitat"},
			Node{ID: "living organism", Parents: []string{"root"}},
			Node{ID: "marine", Label: "marine eukaryotic species", Parents: []string{"living organism"}},
			Node{ID: "plant", Parents: []string{"living organism"}},
			Node{ID: "aquatic plant", Parents: []string{"plant", "marine"}},
			Node{ID: "sponge", Parents: []string{"marine"}},
			Node{ID: "algae", Parents: []string{"aquatic plant"}, Highlight: true},
			Node{ID: "submersed aquatic plant", Parents: []string{"aquatic plant"}},
			Node{ID: "seaweed", Label: "seaweed x_{1}", Parents: []string{"submersed aquatic plant", "root"}}),
	}
}

func render(t testing.TB, f *Figure, format string) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := f.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// checkRepeatable draws a figure twice in each format, and keeps it if -gallery is set.
func checkRepeatable(t *testing.T, name string, f *Figure) {
	t.Helper()
	if *galleryFolder == "" {
		f.DPI = 60
	}
	for _, format := range formats {
		first := render(t, f, format)
		if !bytes.Equal(first, render(t, f, format)) {
			t.Errorf("%s.%s differs when drawn again", name, format)
		}
		if *galleryFolder != "" {
			if err := os.WriteFile(filepath.Join(*galleryFolder, name+"."+format), first, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestGalleryIsRepeatable(t *testing.T) {
	for name, f := range gallery() {
		checkRepeatable(t, name, f)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, format := range formats {
		b.Run(format, func(b *testing.B) {
			f := longLines(300)
			for b.Loop() {
				render(b, f, format)
			}
		})
	}
}
