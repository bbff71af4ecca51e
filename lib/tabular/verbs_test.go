package tabular

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func scoresTable(t *testing.T) *Table {
	path := filepath.Join(testenv.Folder(t, "s.csv", "method;corpus;score;p\r\nm1;a;0,5;0,5\r\nm1;b;0,7;NA\r\nours;a;0,9;0,01\r\nours;b;;\r\n"), "s.csv")
	table, err := Read(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestVerbsChain(t *testing.T) {
	scores := scoresTable(t)
	for want, table := range map[string]*Table{
		"method score ours 0.9 m1 0.7":                           scores.Where(func(r Row) bool { return r.Float("score") > 0.6 }).Sort("-score").Select("method", "score"),
		"method score score_sd count m1 0.6 0.1414 2 ours 0.9 2": scores.Group([]string{"method"}, Mean("score"), SD("score"), Count()),
		"method a b m1 0.5 0.7 ours 0.9":                         scores.Pivot("method", "corpus", "score"),
		"corpus twice b 1.4":                                     scores.Compute("twice", func(r Row) float64 { return 2 * r.Float("score") }).Slice(1, 2).Select("corpus", "twice"),
		"method score score_2 m1 0.5 0.6":                        scores.Join(scores.Group([]string{"method"}, Mean("score")), "method").Head(1).Select("method", "score", "score_2"),
	} {
		if got := strings.Join(strings.Fields(table.String()), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if err := scores.Sort("scor").Select("method").Head(1).Err(); !fault.IsInput(err) || !strings.Contains(err.Error(), `did you mean "score"`) {
		t.Errorf("a chain with a slip gives %v", err)
	}
}

func TestAStyledTableShowsItsBestAndItsMarks(t *testing.T) {
	table := scoresTable(t).Select("method", "score", "p").Percent(0, "score").BoldMax("score").MarkSignificant("score", "p", 0.05).Header("Test", "score")
	var latex, markdown, html strings.Builder
	_, _, _ = table.WriteLaTeX(&latex), table.WriteMarkdown(&markdown), table.WriteHTML(&html)
	for got, wanted := range map[string][]string{
		latex.String():    {`\textbf{90\%}\rlap{$^{*}$}`, `\multicolumn{1}{c}{Test}`, "p < 0.05", " 70\\% "},
		markdown.String(): {`**90%**\*`, "Test: score"},
		html.String():     {"<b>90%</b><sup>*</sup>", ">70%<"},
	} {
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%q is not in:\n%s", want, got)
			}
		}
	}
}

// generated returns a table with two columns of keys and one of numbers, in each of which some cells are empty.
func generated(seed uint64, rows, keys int) *Table {
	random, t := rand.New(rand.NewPCG(seed, 0)), New("a", "b", "x")
	for range rows {
		row := []Cell{Text("k" + strconv.Itoa(random.IntN(keys))), Int(random.IntN(4)), Number(float64(random.IntN(2000))/8 + 0.0625)}
		if missing := random.IntN(12); missing < len(row) {
			row[missing] = Cell{}
		}
		t.Add(row...)
	}
	return t
}

func BenchmarkSortAndGroupAMillionRows(b *testing.B) {
	t := generated(0, 1e6, 10_000)
	for b.Loop() {
		if err := t.Sort("a", "-x").Group([]string{"a", "b"}, Mean("x"), SD("x"), Count()).Err(); err != nil {
			b.Fatal(err)
		}
	}
}
