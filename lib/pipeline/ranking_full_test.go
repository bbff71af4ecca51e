//go:build full

package pipeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
	"github.com/termhood/termhood/lib/pipeline"
)

// realSplit divides a real corpus's candidates, with a store that holds no earlier result.
func realSplit(t *testing.T, source string, candidates pipeline.ExtractOptions, opts pipeline.SplitOptions) *pipeline.Split {
	t.Helper()
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	found, gold := termsOf(t, source, candidates)
	return must(pipeline.SplitCandidates(t.Context(), found, gold, opts))
}

func scoreOn(t *testing.T, opts pipeline.RankerOptions, train []*pipeline.Split, test *pipeline.Split, part, column string) float64 {
	t.Helper()
	ranker := must(pipeline.TrainRanker(t.Context(), opts, train...))
	score := valueAt(t, must(pipeline.ScoreRanker(t.Context(), ranker, test)).Table(), part, column)
	t.Logf("%s: %s %.4f", opts.Measure, column, score)
	return score
}

func TestFullRankingOfGENIA(t *testing.T) {
	testenv.Home(t)
	split := realSplit(t, "genia", pipeline.ExtractOptions{}, pipeline.SplitOptions{})
	ap := func(measure pipeline.Measure, reference ...string) float64 {
		return scoreOn(t, pipeline.RankerOptions{Measure: measure, Reference: reference}, []*pipeline.Split{split}, split, "test", "ap")
	}
	cvalue, frequency, m1, fitted := ap("cvalue"), ap("frequency"), ap("m1"), ap("m_a3c")
	if cvalue >= frequency || frequency >= m1 || m1 >= fitted || m1 < 0.56 || fitted < 0.60 {
		t.Error("want C-value < frequency < M1 < Mα³c, with M1 at least 0.56 and Mα³c at least 0.60")
	}
	if ap("learned", "ud-ewt") < 0.89 {
		t.Error("want the learned ranker at 0.89 or more")
	}
}

func TestFullRankingAcrossDomains(t *testing.T) {
	testenv.Home(t)
	var domains []*pipeline.Split
	for _, source := range []string{"acter/corp", "acter/equi", "acter/wind", "acter/htfl"} {
		domains = append(domains, realSplit(t, source, pipeline.ExtractOptions{Spans: true}, pipeline.SplitOptions{Train: 1}))
	}
	opts := pipeline.RankerOptions{Measure: "learned", Reference: []string{"ud-ewt", "acl-rd-tec-2"}}
	if scoreOn(t, opts, domains[:3], domains[3], "all", "f1") < 0.5 {
		t.Error("want an F1 of 0.5 or more on heart failure")
	}
}

func TestFullCoverageOfRawText(t *testing.T) {
	testenv.Home(t)
	for source, least := range map[string]float64{"genia/raw": 0.75, "acter/corp-fr": 0.8} {
		split := realSplit(t, source, pipeline.ExtractOptions{}, pipeline.SplitOptions{})
		if scoreOn(t, pipeline.RankerOptions{Measure: "m1"}, nil, split, "all", "coverage") < least {
			t.Errorf("%s: want a coverage of %v or more", source, least)
		}
	}
}

// shareOfGold returns the share of a ranking's first n terms that are gold.
func shareOfGold(t *testing.T, ranking *pipeline.Ranking, gold *pipeline.Terms, n int) float64 {
	t.Helper()
	var top bytes.Buffer
	path := filepath.Join(t.TempDir(), "top.tsv")
	if err := errors.Join(ranking.Top(n).WriteTSV(&top), os.WriteFile(path, top.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return valueAt(t, must(pipeline.ScoreRankingFile(t.Context(), path, gold, pipeline.FileOptions{})).Table(), "all", "precision")
}

func TestFullContrastBeatsM1OnEveryCorpus(t *testing.T) {
	testenv.Home(t)
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	first, english := map[string]float64{}, map[pipeline.Measure]float64{}
	for _, source := range []string{"acter/corp", "acter/equi", "acter/htfl", "acter/wind", "acter/corp-fr", "genia", "acl-rd-tec-2"} {
		ap := map[pipeline.Measure]float64{}
		for _, measure := range []pipeline.Measure{"m1", "contrast"} {
			candidates, gold := termsOf(t, source, pipeline.ExtractOptions{Wide: measure == "contrast"})
			ranking := must(pipeline.RankTerms(t.Context(), candidates, pipeline.RankOptions{Measure: measure}))
			ap[measure] = valueAt(t, must(pipeline.ScoreRanking(t.Context(), ranking, gold)).Table(), "all", "ap")
			first[source] = shareOfGold(t, ranking, gold, 100)
			if strings.HasPrefix(source, "acter/") && !strings.HasSuffix(source, "-fr") {
				english[measure] += first[source] / 4
			}
			t.Logf("%s, %s: ap %.3f, first 100 %.2f", source, measure, ap[measure], first[source])
		}
		if ap["contrast"] <= ap["m1"] {
			t.Errorf("%s: want an average precision above M1's", source)
		}
	}
	headline := fmt.Sprintf("| %.2f | %.2f |", english["m1"], english["contrast"])
	if !strings.Contains(string(must(os.ReadFile("../../README.md"))), headline) {
		t.Errorf("the README's results lack %q", headline)
	}
	if mean := english["contrast"]; mean < 0.8 || first["acter/corp-fr"] < 0.6 {
		t.Errorf("%.3f of the first 100 are gold in English, and %.2f in French: want 0.8 and 0.6", mean, first["acter/corp-fr"])
	}
}
