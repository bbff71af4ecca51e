version: 1
steps:
  corpus: {source: sample/dev}
  terms: {source: sample}
  candidates: {corpus: corpus}
  split: {candidates: candidates, gold: terms}
  ranker: {split: split, sweep: {measure: [cvalue, m_a3c]}}
  scores: {use: ranking_scores, ranker: ranker, split: split}
tables:
  t: {cells: {from: scores, where: {part: test}, row: $measure, value: [rprec, ap]}}
