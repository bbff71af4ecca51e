# yaml-language-server: $schema=spec.schema.json
# Run it with: termhood run own-method.yaml --allow-code
version: 1
title: Two ranking measures of our own beside C-Value*
about: >-
  One measure is a Go function in mine.go, and one a Python script, rank.py. They rank the candidate terms of the
  model-labelled teaching sample, so the scores show how to compare methods, and say nothing of how good these are.
code: [mine.go]

params:
  source: sample   # or a folder of your texts, with a list of its terms as gold
  gold: sample

steps:
  corpus: {source: $source}
  terms: {source: $gold}
  candidates: {corpus: corpus}
  split: {candidates: candidates, gold: terms}

  # The measures that mine.go defines are named just as the built-in ones are.
  ranker: {split: split, sweep: {measure: [cvalue, m1, m_a3c, standalone, weighted]}}
  ranker_scores: {use: ranking_scores, ranker: ranker, split: split}

  script:
    use: command
    run: [python3, rank.py, "{candidates}", "{out}", $power]
    with: {candidates: candidates}
    gives: ranker
    code: [rank.py]
    sweep: {power: [0, 1]}
  script_scores: {use: ranking_scores, ranker: script, split: split}

  compare:
    scores: [{from: ranker_scores, over: measure}, {from: script_scores, over: power}]
    base: {from: ranker_scores, where: {measure: cvalue}}

tables:
  comparison:
    title: Average precision on the test part, and its difference from that of the C-value
    note: On a model-labelled teaching sample. The p-values come from a paired randomisation test, with Holm's correction.
    cells:
      - {from: compare, row: $system, value: score, p: p_holm}
      - {from: compare, row: $system, value: difference, low: low, high: high}
      - {from: compare, row: $system, value: p_holm}
    rows: &systems
      cvalue: C-value
      m1: M1
      m_a3c: Mα³c
      standalone: Standalone (Go)
      weighted: Weighted (Go, fitted)
      0: Frequency (Python)
      1: Frequency × length (Python)
    columns: {score: Average precision, difference: Difference, p_holm: p}
    digits: 3
    show: {score: {best: max}, p_holm: {digits: 4}}

figures:
  differences:
    title: The difference in average precision from the C-value, with its 95% interval
    kind: differences
    cells: {from: compare, row: $system, value: difference, low: low, high: high, p: p_holm}
    rows: *systems
    x: Difference from the C-value (model-labelled sample)

claims:
  better:
    text: The measure Standalone is significantly better than the C-value.
    check:
      - {all: {table: comparison, row: standalone, column: difference}, above: 0}
      - {all: {table: comparison, row: standalone, column: p_holm}, below: 0.05}
