package experiments_test

import (
	"math"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
)

const sampleRankers = `
steps:
  corpus: {source: sample}
  terms: {source: sample}
  candidates: {corpus: corpus}
  split: {candidates: candidates, gold: terms}
  ranker: {split: split, sweep: {measure: [frequency, m1, rake, m_a3c]}}
  scores: {use: ranking_scores, ranker: ranker, split: split}
`

// cellOf returns a function that reads the numbers of a run.
func cellOf(t *testing.T, results *experiments.Results) func(table, row, column string) float64 {
	return func(table, row, column string) float64 {
		t.Helper()
		x, err := results.Value(table, row, column)
		if err != nil {
			t.Fatal(err)
		}
		return x
	}
}

func TestASweepIsComparedWithOneOfItsPoints(t *testing.T) {
	cell := cellOf(t, newLab(t).run(sampleRankers+`
  compare: {scores: {from: scores, over: measure}, base: {from: scores, where: {measure: m1}}, rounds: 499}
tables:
  scores: {cells: {from: scores, where: {part: test}, row: $measure, value: ap}}
  test: {cells: {from: compare, row: $system, value: [score, difference, p, p_holm]}}
`))
	least, leastCorrected := 1.0, 1.0
	for _, system := range []string{"frequency", "rake", "m_a3c"} {
		want := cell("scores", system, "ap") - cell("scores", "m1", "ap")
		if got := cell("test", system, "difference"); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s differs from m1 by %v, want %v", system, got, want)
		}
		least, leastCorrected = min(least, cell("test", system, "p")), min(leastCorrected, cell("test", system, "p_holm"))
	}
	if leastCorrected != min(1, 3*least) || cell("test", "m1", "score") != cell("scores", "m1", "ap") {
		t.Errorf("the least p is %v, and %v when corrected for three systems", least, leastCorrected)
	}
}

func TestTheChosenRankerIsPassedOn(t *testing.T) {
	cell := cellOf(t, newLab(t).run(sampleRankers+`
  choice: {use: choose_ranker, among: {from: ranker, over: measure}, folds: 3}
  chosen: {use: ranking_scores, ranker: choice, split: split}
tables:
  scores: {cells: {from: scores, where: {part: test}, row: $measure, value: ap}}
  choice: {cells: {from: choice, row: $setting, value: [ap, chosen]}}
  chosen: {cells: {from: chosen, row: $part, value: ap}}
`))
	best := "frequency"
	for _, setting := range []string{"m1", "rake", "m_a3c"} {
		if cell("choice", setting, "ap") > cell("choice", best, "ap") {
			best = setting
		}
	}
	if cell("choice", best, "chosen") != 1 || cell("chosen", "test", "ap") != cell("scores", best, "ap") {
		t.Errorf("%s has the best cross-validated score, and was not the one passed on", best)
	}
}

func TestEvaluationAndChoiceAgreeWithTheirSeparateSteps(t *testing.T) {
	cell := cellOf(t, newLab(t).run(`
steps:
  ontology: {source: sample}
  train: {use: mentions, source: sample/train}
  dev: {use: mentions, source: sample/dev}
  evaluation: {ontology: ontology, train: train, gold: dev, method: tfidf}
  normalizer: {ontology: ontology, train: train, sweep: {method: [baseline, tfidf]}}
  choice: {use: choose_normalizer, among: {from: normalizer, over: method}}
  predictions: {normalizer: choice, mentions: dev}
  scores: {predictions: predictions, gold: dev}
  cross_predictions: {ontology: ontology, train: train, method: tfidf}
  crossed: {use: scores, predictions: cross_predictions, gold: train}
tables:
  t:
    cells:
      - {from: evaluation, row: evaluation, value: wang}
      - {from: scores, row: chosen, value: wang}
      - {from: crossed, row: crossed, value: wang}
      - {from: choice, row: $setting, value: wang}
`))
	if a, b := cell("t", "evaluation", "wang"), cell("t", "chosen", "wang"); a != b {
		t.Errorf("tf-idf scores %v in one step, and %v as the chosen normalizer", a, b)
	}
	if a, b := cell("t", "tfidf", "wang"), cell("t", "crossed", "wang"); a != b {
		t.Errorf("the choice gives tf-idf %v, and cross_predictions %v", a, b)
	}
}

func TestScoresOnAnotherSplitAreNotCompared(t *testing.T) {
	l := newLab(t)
	_, err := experiments.Run(l.ctx, l.write("spec.yaml", "version: 1"+sampleRankers+`
  other: {use: split, candidates: candidates, gold: terms, seed: 1}
  elsewhere: {use: ranking_scores, ranker: {from: ranker, where: {measure: m1}}, split: other}
  compare: {scores: elsewhere, base: {from: scores, where: {measure: m1}}}
tables:
  t: {cells: {from: compare, row: $system, value: p}}
`), experiments.Options{Out: l.path("out")})
	if err == nil || !strings.Contains(err.Error(), "split in the same way") {
		t.Errorf("got %v", err)
	}
}
