version: 1
title: Both papers' methods on a model-labelled teaching sample
steps:
  text: {use: corpus, source: sample}
tables:
  sample:
    cells: {from: text}
