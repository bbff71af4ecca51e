# yaml-language-server: $schema=spec.schema.json
# Every number, table and figure of paper.tex. Run "make" to build both.
version: 1
title: Does fitting C-Value* help on a small corpus?
about: The results that paper.tex quotes, on the model-labelled teaching sample.

params:
  train: 0.6   # the share of the candidates that the parameters are fitted to

steps:
  corpus: {source: sample}
  terms: {source: sample}
  candidates: {corpus: corpus}
  split: {candidates: candidates, gold: terms, train: $train}
  ranker: {split: split, sweep: {measure: &measures [cvalue, frequency, m1, m_a3c]}}
  scores: {use: ranking_scores, ranker: ranker, split: split}
  compare:
    scores: {from: scores, over: measure}
    base: {from: scores, where: {measure: cvalue}}
    sweep: {measure: [rprec, ap]}
  curves: {use: ranking_curves, split: split, measures: *measures}

style: {font: serif, font_size: 8, width: one-column}

tables:
  corpus:
    title: The sample
    cells: {from: split, row: sample, value: [documents, words, candidates, gold_candidates, train, test]}
  scores:
    title: Scores in percent on the test part. A star marks a significant difference from the C-value.
    cells: {from: compare, row: $system, column: $measure, value: score, p: p_holm}
    rows: &names {cvalue: C-value, frequency: Frequency, m1: M1, m_a3c: Mα³c}
    columns: {rprec: R-precision, ap: Average precision}
    best: max
    show: {"*": {percent: true, group: Test part}}
  parameters:
    title: The fitted parameters
    cells: {from: ranker, where: {measure: m_a3c}, row: fitted, value: [alpha_r, alpha_h, alpha_m, c_h]}
    digits: 2

figures:
  gain:
    title: The gain in average precision over the C-value
    kind: differences
    cells: {from: compare, where: {measure: ap}, row: $system, column: ap, value: difference, low: low, high: high, p: p_holm}
    rows: *names
    x: Gain in average precision
    digits: 3
  precision:
    title: Precision against the number of ranked terms
    cells: {from: curves, row: $measure, column: $ranked, value: precision}
    rows: *names
    x: Ranked terms
    y: Precision
    log: x
  fmeasure:
    title: F-measure against the number of ranked terms
    cells: {from: curves, row: $measure, column: $ranked, value: fmeasure}
    rows: *names
    x: Ranked terms
    y: F-measure
    log: x
  tradeoff:
    title: Precision against recall
    cells: {from: curves, row: $measure, column: $ranked, x: recall, value: precision}
    rows: *names
    x: Recall
    y: Precision
  curves:
    title: Three views of the rankings
    panels: {precision: Precision, fmeasure: F-measure, tradeoff: Precision and recall}
    per_row: 3
    width: two-columns
