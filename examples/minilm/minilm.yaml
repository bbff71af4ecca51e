# yaml-language-server: $schema=spec.schema.json
# Run it with: termhood run minilm.yaml --allow-code
# It downloads the corpora and the model. The top of minilm.py says what Python needs.
version: 1
title: A pretrained sentence encoder beside termhood's normalizers
about: >-
  The encoder all-MiniLM-L6-v2 of sentence-transformers, as a normalizer that takes the nearest example,
  and in place of CONTES's mean of word vectors. Each system is trained on a training set and scored on a development set.

params:
  python: python3

steps:
  ontology: {sweep: {source: {bb4: bb4-2019, ncbi: ncbi-disease}}}
  train: {use: mentions, sweep: {source: {bb4: bb4-2019/train, ncbi: ncbi-disease/train}}}
  dev: {use: mentions, sweep: {source: {bb4: bb4-2019/dev, ncbi: ncbi-disease/dev}}}

  nearest:
    use: command
    run: [$python, minilm.py, link, "{ontology}", "{train}", "{mentions}", "{out}"]
    with: {ontology: ontology, train: train, mentions: dev}
    gives: predictions
  minilm: {use: scores, predictions: nearest, gold: dev}

  encoded:
    use: command
    run: [$python, minilm.py, encode, "{out}", "{train}", "{mentions}"]
    with: {train: train, mentions: dev}
    gives: vectors
  contes: {use: evaluation, ontology: ontology, train: train, gold: dev, vectors: encoded, encoder: whole, ridge: 1}

  rerank: {use: evaluation, ontology: ontology, train: train, gold: dev, method: rerank}
  compare:
    scores: [minilm, contes]
    base: rerank
    sweep: {measure: [wang, accuracy]}

tables:
  scores:
    title: Scores on the development sets. A star marks a significant difference from termhood's default.
    cells: {from: compare, row: $system, column: $source.$measure, value: score, p: p_holm}
    rows: {rerank: termhood's default, minilm: Nearest example by MiniLM, contes: CONTES with MiniLM and a ridge}
    columns: {bb4.wang: Wang score, bb4.accuracy: Accuracy, ncbi.wang: Wang score, ncbi.accuracy: Accuracy}
    show: {"bb4.*": {group: Bacteria Biotope 2019}, "ncbi.*": {group: NCBI disease}}
    best: max
    digits: 3
