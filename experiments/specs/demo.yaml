# yaml-language-server: $schema=spec.schema.json
version: 1
title: Both papers' methods on a model-labelled teaching sample
about: >-
  The steps and the kinds of figure of both papers, on a small sample that is built into termhood.
  A language model wrote and labelled that sample for teaching: its scores show how the methods work,
  and say nothing of how well. The specs contes and cvalue run the same steps on the real corpora.
  VST is the vector space of the terms, and VSO that of the ontology. M1 is C-Value* with every parameter at 1, and the
  other models are named for the parameters that they fit. AP is average precision, and R-prec is precision among the
  first R terms, where R is the number of gold ones.

params:
  dim: 80      # of the word vectors; cross-validation on the training mentions gains nothing above it
  window: 50   # the whole sentence, as in the paper
  epochs: 30   # a small text needs more passes than the paper's 5
  seed: 0

steps:
  text: {use: corpus, source: sample}

  # CONTES: word vectors, a projection onto the ontology, and the Wang score.
  ontology: {source: sample}
  train: {use: mentions, source: sample/train}
  dev: {use: mentions, source: sample/dev}
  vectors: {corpus: text, dim: $dim, window: $window, epochs: $epochs, seed: $seed}
  normalizer:
    ontology: ontology
    train: train
    sweep:
      method:
        baseline: {method: baseline}
        exact: {method: exact}
        contes: {method: contes, vectors: vectors}
        tfidf: {method: tfidf}
  predictions: {normalizer: normalizer, mentions: dev}
  scores: {predictions: predictions, gold: dev}
  reduction_curve: {ontology: ontology, train: train, gold: dev, vectors: vectors, dims: [2, 5, 10, 20, 40, 80]}

  # The same for each architecture and size of word vector.
  swept_vectors:
    use: vectors
    corpus: text
    window: $window
    epochs: $epochs
    seed: $seed
    sweep: {arch: [cbow, skipgram], dim: [10, 20, 40, 80, 160]}
  swept_normalizer: {use: normalizer, ontology: ontology, train: train, vectors: swept_vectors}
  swept_predictions: {use: predictions, normalizer: swept_normalizer, mentions: dev}
  swept_scores: {use: scores, predictions: swept_predictions, gold: dev}

  # C-Value*: candidate terms, parameters fitted on 60% of them, and scores on the rest.
  terms: {source: sample}
  candidates: {corpus: text}
  split: {candidates: candidates, gold: terms, seed: $seed}
  ranker:
    split: split
    seed: $seed
    sweep: {measure: [frequency, cvalue, m1, m_bc, m_a3c, m_a3b, m_abc, m_a3bc, m_a3b2c2]}
  ranking_scores: {ranker: ranker, split: split}
  ranking_curves: {split: split, seed: $seed}
  ranking: {ranker: {from: ranker, where: {measure: m1}}, candidates: candidates}

tables:
  normalization:
    title: Normalizing the sample's dev mentions
    note: &sample On a model-labelled teaching sample.
    cells:
      - {from: scores, row: $method, value: wang, low: low, high: high}
      - {from: scores, row: $method, value: accuracy}
    rows: {baseline: Always the root, exact: Exact label, contes: CONTES, tfidf: Nearest label by tf-idf}
    columns: {wang: Wang score, accuracy: Accuracy}
    notes: &marked {text: *sample}
  split:
    title: Ranking the sample's candidate terms
    note: *sample
    cells: {from: ranking_scores, where: {part: [train, test]}, row: $measure, column: $part.$value, value: [rprec, ap]}
    rows: {frequency: Frequency, cvalue: C-value, m1: M1, m_bc: Mβc, m_a3c: Mα³c, m_a3b: Mα³β, m_abc: Mαβc, m_a3bc: Mα³βc, m_a3b2c2: Mα³β²c²}
    columns: {train.rprec: R-prec train, test.rprec: R-prec test, train.ap: AP train, test.ap: AP test}
    notes: *marked
  top_terms:
    title: The first ten terms by M1
    note: *sample
    cells: {from: ranking, top: 10, row: $term, value: [score, frequency]}
    columns: {score: Score, frequency: Frequency}
    digits: 2
    notes: *marked

figures:
  dimensions:
    title: The score against the size of the word vectors
    cells: {from: swept_scores, row: $arch, column: $dim, value: wang, low: low, high: high}
    rows: {cbow: CBOW, skipgram: Skip-gram}
    x: VST dimension
    y: &wang Wang score (model-labelled sample)
    notes: *marked
  reduction:
    title: The score against the size of the reduced concept space
    cells: {from: reduction_curve, row: $reduction, column: $dim, value: wang, low: low, high: high, mark: tied}
    rules:
      - {from: scores, where: {method: contes}, row: unreduced, value: wang}
      - {from: scores, where: {method: baseline}, row: baseline, value: wang}
    rows: {pca: PCA, mds: MDS, unreduced: No reduction, baseline: Baseline}
    marked: basis not unique
    x: VSO dimension
    log: x
    y: *wang
    notes: *marked
  precision: &curve
    title: Precision against the number of ranked terms
    cells: {from: ranking_curves, row: $measure, label: $label, column: $ranked, value: precision}
    x: Ranked terms
    y: Precision (model-labelled sample)
    log: x
    notes: *marked
  avgprecision:
    <<: *curve
    title: Average precision against the number of ranked terms
    cells: {from: ranking_curves, row: $measure, label: $label, column: $ranked, value: avgprecision}
    y: Average precision (model-labelled sample)
  fmeasure:
    <<: *curve
    title: F-measure against the number of ranked terms
    cells: {from: ranking_curves, row: $measure, label: $label, column: $ranked, value: fmeasure}
    y: F-measure (model-labelled sample)
