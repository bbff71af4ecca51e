version: 1
title: "Beyond C-Value*: other measures, a learned ranker, and the talk's open questions"
about: >-
  The learned ranker's features and settings were chosen on GENIA's training part, and by leaving out one of
  ACTER's corruption, dressage and wind energy corpora in turn. GENIA's test part and heart failure are scored only to report.

params:
  search_seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  # General language: web text and, for text that is itself scientific, the abstracts of an unrelated field.
  general: ud-ewt
  general_science: [ud-ewt, acl-rd-tec-2]

steps:
  term_text:
    use: corpus
    sweep:
      source: &english {genia: genia, acl: acl-rd-tec-2, corruption: acter/corp, dressage: acter/equi, wind: acter/wind, heart: acter/htfl}
  term_gold: {use: terms, sweep: {source: *english}}

  # Within each corpus: the talk's candidates, split 60/40.
  term_candidates: {use: candidates, corpus: term_text}
  term_split: {use: split, candidates: term_candidates, gold: term_gold}
  term_ranker:
    use: ranker
    split: term_split
    sweep:
      method:
        frequency: {measure: frequency}
        cvalue: {measure: cvalue}
        ncvalue: {measure: ncvalue}
        basic: {measure: basic}
        combobasic: {measure: combobasic}
        rake: {measure: rake}
        tfidf: {measure: tfidf}
        weirdness: {measure: weirdness, reference: $general}
        contrast: {measure: contrast}
        m1: {measure: m1}
        m_a3c: {measure: m_a3c}
        best: {measure: learned, reference: $general}
  term_score: {use: ranking_scores, ranker: term_ranker, split: term_split}
  genia_interval:
    use: ranking_intervals
    ranker: {from: term_ranker, where: {source: genia}}
    split: &genia {from: term_split, where: {source: genia}}

  # Across domains: trained on three, with the cut-off, and scored on heart failure.
  domain: {use: split, candidates: term_candidates, gold: term_gold, train: 1}
  span_candidates:
    use: candidates
    corpus: {from: term_text, where: {source: &acter [corruption, dressage, wind, heart]}}
    spans: true
  span_domain: {use: split, candidates: span_candidates, gold: {from: term_gold, where: {source: *acter}}, train: 1}
  formula_ranker:
    use: ranker
    split: &three {from: domain, where: {source: [corruption, dressage, wind]}, over: source}
    reference: $general_science
    sweep: {measure: [frequency, cvalue, ncvalue, basic, combobasic, rake, tfidf, weirdness, contrast, m1, m_a3c]}
  formula_interval: {use: ranking_intervals, ranker: formula_ranker, split: &heart {from: domain, where: {source: heart}}}
  heart_ranker:
    use: ranker
    split: {from: span_domain, where: {source: [corruption, dressage, wind]}, over: source}
    measure: learned
    sweep:
      ablation:
        best: {reference: $general_science}
        reference: {}
        background: {reference: $general_science, without: background}
        context: {reference: $general_science, without: context}
        words: {reference: $general_science, without: words}
        relatives: {reference: $general_science, without: relatives}
        labels: {reference: $general_science, without: labels}
        trees: {reference: $general_science, without: trees}
  heart_interval: {use: ranking_intervals, ranker: heart_ranker, split: {from: span_domain, where: {source: heart}}}
  spanless_ranker: {use: ranker, split: *three, measure: learned, reference: $general_science}
  spanless_interval: {use: ranking_intervals, ranker: spanless_ranker, split: *heart}

  genia_ablation:
    use: ranker
    split: *genia
    measure: learned
    reference: $general
    sweep: {without: [background, context, words, relatives, labels, trees]}
  genia_ablation_interval: {use: ranking_intervals, ranker: genia_ablation, split: *genia}

  # The cross-validation that chose the settings.
  held_out_ranker:
    use: ranker
    measure: learned
    reference: $general_science
    sweep:
      held_out:
        corruption: {split: {from: span_domain, where: {source: [dressage, wind]}, over: source}}
        dressage: {split: {from: span_domain, where: {source: [corruption, wind]}, over: source}}
        wind: {split: {from: span_domain, where: {source: [corruption, dressage]}, over: source}}
  held_out_score:
    use: ranking_scores
    ranker: held_out_ranker
    split: {from: span_domain, where: {source: [corruption, dressage, wind]}, as: {source: held_out}}

  # How the score grows with the training data.
  share_split:
    use: split
    candidates: {from: term_candidates, where: {source: genia}}
    gold: &genia_gold {from: term_gold, where: {source: genia}}
    sweep:
      percent: {0.3: {keep: 0.003}, 1: {keep: 0.01}, 3: {keep: 0.03}, 10: {keep: 0.1}, 30: {keep: 0.3}, 100: {keep: 1}}
  share_fitted: {use: ranker, split: share_split, sweep: {measure: [m1, m_a3c], seed: [0, 1, 2]}}
  share_fitted_score: {use: ranking_scores, ranker: share_fitted, split: share_split}
  share_learned: {use: ranker, split: share_split, measure: learned, reference: $general}
  share_learned_score: {use: ranking_scores, ranker: share_learned, split: share_split}

  # How rankers carry from each corpus to each other.
  carried_score:
    use: ranking_scores
    ranker: {from: term_ranker, where: {method: [m_a3c, best]}, as: {source: trained_on}}
    split: term_split

  # Whether breeding beats drawing at random.
  searched:
    use: ranker
    split: *genia
    sweep: {measure: [m_a3c, m_a3b2c2], search: [genetic, random], seed: $search_seeds}
  searched_fitness: {use: fitness, ranker: searched}
  searched_score: {use: ranking_scores, ranker: searched, split: *genia}

  # What the tags and the kind of candidates change.
  m1: {use: ranker}
  genia_raw: {use: corpus, source: genia/raw}
  genia_tagger: {use: tagger, corpus: &genia_text {from: term_text, where: {source: genia}}}
  genia_kinds:
    use: candidates
    corpus: *genia_text
    sweep:
      kind: {talk: {}, no_prepositions: {no_prepositions: true}, variants: {variants: true}, spans: {spans: true}, raw: {corpus: genia_raw}}
  genia_kinds_split: {use: split, candidates: genia_kinds, gold: *genia_gold}
  genia_kinds_score: {use: ranking_scores, ranker: m1, split: genia_kinds_split}
  heart_kinds:
    use: candidates
    corpus: {from: term_text, where: {source: heart}}
    sweep:
      kind: {talk: {}, no_prepositions: {no_prepositions: true}, variants: {variants: true}, spans: {spans: true}, trained_tagger: {tagger: genia_tagger}}
  heart_kinds_split: {use: split, candidates: heart_kinds, gold: {from: term_gold, where: {source: heart}}}
  heart_kinds_score: {use: ranking_scores, ranker: m1, split: heart_kinds_split}

tables:
  ranking:
    title: Term ranking, within a corpus and across domains
    note: >-
      GENIA: average precision on the 40% test part, with gold tags. Heart failure: F1 against all gold terms, with the
      parameters and the cut-off from ACTER's three other English domains. Intervals resample the terms.
    cells:
      - {from: genia_interval, row: $method, column: genia, value: ap, low: ap_low, high: ap_high}
      - {from: formula_interval, row: $measure, column: heart, value: f1, low: f1_low, high: f1_high}
      - {from: heart_interval, where: {ablation: best}, row: best, column: heart, value: f1, low: f1_low, high: f1_high}
    rows: &methods
      frequency: Frequency
      cvalue: C-value
      ncvalue: NC-value
      basic: Basic
      combobasic: ComboBasic
      rake: RAKE
      tfidf: TF-IDF
      weirdness: Weirdness
      contrast: Contrast
      m1: M1
      m_a3c: Mα³c
      best: Learned
    columns: &headline {genia: GENIA AP, heart: Heart failure F1}
    digits: 3

  ranking_ablations:
    title: The learned ranker with one thing left out
    cells:
      - {from: genia_interval, where: {method: best}, row: best, column: genia, value: ap, low: ap_low, high: ap_high}
      - {from: genia_ablation_interval, row: $without, column: genia, value: ap, low: ap_low, high: ap_high}
      - {from: heart_interval, row: $ablation, column: heart, value: f1, low: f1_low, high: f1_high}
      - {from: spanless_interval, row: spans, column: heart, value: f1, low: f1_low, high: f1_high}
    rows:
      best: Nothing
      context: The words around a term
      background: General language
      reference: The reference corpora only
      words: The regression over words
      relatives: The labels of relatives
      labels: Both of those
      trees: The boosted trees
      spans: Spans among the candidates
    columns: *headline
    digits: 3

  ranking_crossval:
    title: The learned ranker on each training domain, when trained on the other two
    cells:
      - {from: held_out_score, where: {part: all}, row: $held_out, value: [f1, precision, recall, coverage]}
    rows: {corruption: Corruption, dressage: Dressage, wind: Wind energy}
    columns: {f1: F1, precision: Precision, recall: Recall, coverage: Coverage}
    digits: 3

  ranking_corpora:
    title: Average precision on each corpus's test part, when fitted to its training part
    cells:
      - {from: term_score, where: {part: test}, row: $method, column: $source, value: ap}
    rows: *methods
    columns: &corpora {genia: GENIA, acl: ACL RD-TEC, corruption: Corruption, dressage: Dressage, wind: Wind energy, heart: Heart failure}
    digits: 3

  ranking_candidates:
    title: M1 on other kinds of candidate
    note: Average precision counts all gold terms. GENIA has its gold tags, and heart failure the general tagger's, unless a row says otherwise.
    cells:
      - {from: genia_kinds_score, where: {part: all}, row: $kind, column: genia.$value, value: [ranked, coverage, ap_all]}
      - {from: heart_kinds_score, where: {part: all}, row: $kind, column: heart.$value, value: [ranked, coverage, ap_all]}
    rows: {talk: The talk's, no_prepositions: No prepositions, variants: Variants grouped, spans: With spans, raw: From raw text, trained_tagger: Tagger trained on GENIA}
    columns:
      genia.ranked: GENIA candidates
      genia.coverage: Coverage
      genia.ap_all: AP
      heart.ranked: Heart failure candidates
      heart.coverage: Coverage
      heart.ap_all: AP
    digits: 3

  ranking_search:
    title: The genetic algorithm and a random search, each with 3,981 evaluations on GENIA
    cells:
      - {from: searched, over: seed, row: $measure, column: $search.$value, value: fitness}
      - {from: searched_score, where: {part: test}, over: seed, row: $measure, column: $search.$value, value: ap}
    rows: {m_a3c: Mα³c, m_a3b2c2: Mα³β²c²}
    columns: {genetic.fitness: Genetic fitness, random.fitness: Random fitness, genetic.ap: Genetic test AP, random.ap: Random test AP}
    digits: 3

figures:
  ranking_growth:
    title: Average precision on GENIA's test part as the training data grows
    cells:
      - {from: share_fitted_score, where: {part: test}, over: seed, row: $measure, column: $percent, value: ap}
      - {from: share_learned_score, where: {part: test}, row: best, column: $percent, value: ap}
    rows: {m1: M1, m_a3c: Mα³c, best: Learned}
    x: Percent of the training part
    y: Average precision
    log: x

  ranking_transfer:
    title: Average precision of Mα³c on each corpus's test part, by the corpus that it was fitted to
    kind: heatmap
    cells:
      - {from: carried_score, where: {part: test, method: m_a3c}, row: $trained_on, column: $source, value: ap}
    rows: *corpora
    columns: *corpora
    x: Scored on
    y: Fitted to

  ranking_transfer_learned:
    title: Average precision of the learned ranker on each corpus's test part, by the corpus that it was trained on
    kind: heatmap
    cells:
      - {from: carried_score, where: {part: test, method: best}, row: $trained_on, column: $source, value: ap}
    rows: *corpora
    columns: *corpora
    x: Scored on
    y: Trained on

  ranking_fitness:
    title: The best fitness by generation on GENIA
    cells:
      - {from: searched_fitness, over: seed, row: $measure.$search, column: $generation, value: best}
    rows: {m_a3c.genetic: "Mα³c, genetic", m_a3c.random: "Mα³c, random", m_a3b2c2.genetic: "Mα³β²c², genetic", m_a3b2c2.random: "Mα³β²c², random"}
    x: Generation
    y: Best fitness

claims:
  learned_ranker:
    text: The learned ranker beats every formula, within each corpus and across domains.
    check:
      - all: {table: ranking, row: best}
        above: {table: ranking, row: &formulas [frequency, cvalue, ncvalue, basic, combobasic, rake, tfidf, weirdness, contrast, m1, m_a3c]}
        by: column
      - {all: {table: ranking_corpora, row: best}, above: {table: ranking_corpora, row: *formulas}, by: column}
  genetic_search:
    text: At equal cost, the genetic algorithm reaches a higher fitness than a random search.
    check:
      - {all: {table: ranking_search, column: genetic.fitness}, above: {table: ranking_search, column: random.fitness}, by: row}
