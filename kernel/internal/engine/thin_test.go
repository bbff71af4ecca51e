package engine

import "testing"

// libraryConfig is a configuration in which cells need no import line for termhood's packages.
func libraryConfig(t testing.TB) Config {
	config := testConfig(t)
	for _, dir := range []string{"lib/pipeline", "lib/tabular", "plotting", "experiments"} {
		config.Packages = append(config.Packages, "github.com/termhood/termhood/"+dir)
	}
	return config
}

func TestThinCellsKeepWhatTheirVariablesPointTo(t *testing.T) {
	u := newUser(t, libraryConfig(t))
	// These types bring hundreds of symbols into the stand-in library.
	u.run("results, options, figure, table := new(experiments.Results), new(experiments.Options), new(plotting.Figure), tabular.New()\nwhole := plotting.Figure{Names: map[string]string{}, Customize: nil, Colors: make([]string, 99)}")
	u.run("a, b, c, d, e := weak.Make(results), weak.Make(options), weak.Make(figure), weak.Make(table), weak.Make(&whole.Colors[0])")
	u.shows("runtime.GC(); runtime.GC()\nfmt.Println(a.Value() != nil, b.Value() != nil, c.Value() != nil, d.Value() != nil, e.Value() != nil)", "true true true true true")
	u.allThin()
}

func TestThinCellsCallFunctionsInAssembly(t *testing.T) {
	u := newUser(t, testConfig(t))
	u.run("x, text := []float64{1, 2, 3}, []byte(strings.Repeat(\"ab\", 50) + \"c\")")
	u.shows(`fmt.Printf("%.3f %.3f %v %v %v", math.Exp(x[0]), math.Log(x[1]), math.Hypot(x[2], 4), math.Max(x[0], x[1]), math.Floor(x[2]/2))`, "2.718 0.693 5 2 1")
	u.shows("fmt.Println(floats.Sum(x), floats.Dot(x, x), bytes.IndexByte(text, 'c'), bytes.Count(text, []byte{'a'}), bytes.Compare(text, text[2:]))", "6 14 100 50 -1")
	u.shows("sum, exp := floats.Sum, math.Exp\nvar n atomic.Int64\nadd := atomic.AddInt32\nn.Add(2)\nfmt.Println(sum(x), exp(0), n.Load(), add(new(int32), 3), crc32.ChecksumIEEE(text[:2]))", "6 1 2 3 2659403885")
	u.allThin()
}
