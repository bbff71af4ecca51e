version: 1
title: "C-Value*: ranking candidate terms, with parameters fitted by a genetic algorithm"
summary:
  What reproduced: >-
    The order of the methods. On GENIA the fitted models beat M1, which beats frequency and the C-value, on held-out terms as on
    training terms, and the fitted models beat both baselines on other corpora too.
  What did not: >-
    The level of the scores, which are higher than the talk's, and the values of the fitted parameters.
  Why: >-
    The talk does not state the settings of its term extractor, and ours finds 76,265 candidates in GENIA against its 49,249.
    Very different parameters reach almost the same fitness, so their values say little.
about: >-
  The tables and figures of Hamon, Engström and Silvestrov, "Term Ranking Adaptation to the Domain:
  Genetic Algorithm-Based Optimisation of the C-Value" (talk of 17 September 2014). Its two PennBioIE
  corpora are licensed, so ACL RD-TEC 2.0 and ACTER's heart failure corpus stand in, in columns of their own.

# If you hold the PennBioIE corpora, name them in a spec of your own, and their cells are filled:
#
#   version: 1
#   extends: cvalue
#   steps:
#     text: {sweep: {source: {cyp450: ./cyp450/texts, oncology: ./oncology/texts}}}
#     gold: {sweep: {source: {cyp450: ./cyp450/terms.txt, oncology: ./oncology/terms.txt}}}

params:
  seeds: [0, 1, 2]
  models: [frequency, cvalue, m1, m_bc, m_a3c, m_a3b, m_abc, m_a3bc, m_a3b2c2]

steps:
  text:
    use: corpus
    sweep:
      source: {genia: genia, acl: acl-rd-tec-2, heart: acter/htfl}
  gold:
    use: terms
    sweep:
      source: {genia: genia, acl: acl-rd-tec-2, heart: acter/htfl}
  candidates: {corpus: text}
  measures: {}

  # The 60/40 split. Rankers are fitted on GENIA, and scored on every corpus.
  split: {candidates: candidates, gold: gold}
  ranker:
    split: &genia {from: split, where: {source: genia}}
    sweep: {measure: $models, seed: $seeds}
  score: {use: ranking_scores, ranker: ranker, split: split}
  curves: {use: ranking_curves, split: *genia}

  # Ten-fold cross-validation on each corpus.
  fold:
    use: split
    candidates: candidates
    gold: gold
    folds: 10
    sweep: {fold: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
  fold_ranker:
    use: ranker
    split: fold
    sweep: {measure: [frequency, cvalue, m_a3c, m_a3b, m_a3bc], seed: $seeds}
  fold_score: {use: ranking_scores, ranker: fold_ranker, split: fold}

  # The talk's own parameters, on our candidates.
  given:
    use: cvalue_star
    sweep:
      model:
        m1: {alpha_r: 1, alpha_h: 1, alpha_m: 1, beta_h: 1, beta_m: 1, c_h: 1, c_m: 1}
        m_bc: {alpha_r: 1, alpha_h: 1, alpha_m: 1, beta_h: 0.997, beta_m: 0.997, c_h: 0.7095, c_m: 0.7095}
        m_a3c: {alpha_r: 1.1014, alpha_h: 1.0344, alpha_m: 0, beta_h: 1, beta_m: 1, c_h: 0.91, c_m: 0.91}
        m_a3b: {alpha_r: 1.1622, alpha_h: 1.1445, alpha_m: 0.075, beta_h: 1.0132, beta_m: 1.0132, c_h: 1, c_m: 1}
        m_abc: {alpha_r: 1.1604, alpha_h: 1.1604, alpha_m: 1.1604, beta_h: 1.0140, beta_m: 1.014, c_h: 0.9953, c_m: 0.9953}
        m_a3bc: {alpha_r: 1.1067, alpha_h: 1.0961, alpha_m: 0.0857, beta_h: 0.9538, beta_m: 0.9538, c_h: 0.8316, c_m: 0.8316}
        m_a3b2c2: {alpha_r: 1.3005, alpha_h: 0.6093, alpha_m: 0.7381, beta_h: 1.5085, beta_m: 1.1307, c_h: 1.5224, c_m: 1.17}
  given_score: {use: ranking_scores, ranker: given, split: *genia}

  # Two other readings: candidates without prepositions, and N as the number of gold terms.
  bare_candidates: {use: candidates, corpus: {from: text, where: {source: genia}}, no_prepositions: true}
  bare_split: {use: split, candidates: bare_candidates, gold: {from: gold, where: {source: genia}}}
  bare_ranker:
    use: ranker
    split: bare_split
    sweep: {measure: $models, seed: $seeds}
  bare_score: {use: ranking_scores, ranker: bare_ranker, split: bare_split}
  gold_ranker:
    use: ranker
    split: *genia
    total: gold
    sweep: {measure: $models, seed: $seeds}
  gold_score: {use: ranking_scores, ranker: gold_ranker, split: *genia}

tables:
  corpora:
    title: The corpora
    cells:
      - {from: split, row: $source, column: abstracts, value: documents}
      - {from: split, row: $source, column: annotated_terms, value: gold}
      - {from: split, row: $source, value: [words, candidates, gold_candidates]}
    rows: {genia: GENIA, cyp450: CYP450, oncology: Oncology, acl: ACL RD-TEC, heart: Heart failure}
    columns: {abstracts: Abstracts, words: Words, annotated_terms: Annotated terms, candidates: Candidates, gold_candidates: Annotated candidates}
    published:
      genia: {abstracts: 1999, words: 436967, annotated_terms: 36607, candidates: 49249}
      cyp450: {abstracts: 1100, words: 298843, annotated_terms: 42337, candidates: 47168}
      oncology: {abstracts: 1157, words: 276161, annotated_terms: 6704, candidates: 39542}
    notes:
      - {row: [cyp450, oncology], unchecked: &licensed PennBioIE is licensed by the LDC.}
      - {row: [acl, heart], text: &substitute A substitute for the talk's licensed corpora.}
      - {row: genia, column: annotated_terms, text: "Distinct in lower case and without white space, fragments of coordinations left out."}
      - {row: genia, column: candidates, cause: "Our extractor keeps every node of every tree. The talk's settings of YaTeA are not stated, and we could not identify its candidates."}

  configurations:
    title: The model configurations
    cells:
      - {from: measures, where: {measure: $models}, row: $measure, value: formula}
    rows: &models
      frequency: Frequency
      cvalue: C-value
      m1: M1
      m_bc: Mβc
      m_a3c: Mα³c
      m_a3b: Mα³β
      m_abc: Mαβc
      m_a3bc: Mα³βc
      m_a3b2c2: Mα³β²c²
    columns: {formula: Score of a term t}

  split:
    title: GENIA, split at random into 60% for training and 40% for testing
    note: Means over seeds of the search and of the order of ties.
    cells:
      - {from: score, where: {source: genia, part: [train, test]}, over: seed, row: $measure, column: $part.$value, value: [rprec, ap]}
    rows: *models
    columns: {train.rprec: R-prec train, test.rprec: R-prec test, train.ap: AP train, test.ap: AP test}
    published:
      frequency: {train.rprec: 0.4590, test.rprec: 0.4671, train.ap: 0.4338, test.ap: 0.4441}
      cvalue: {train.rprec: 0.3344, test.rprec: 0.3594, train.ap: 0.3935, test.ap: 0.4147}
      m1: {train.rprec: 0.5091, test.rprec: 0.5090, train.ap: 0.5088, test.ap: 0.5124}
      m_bc: {train.rprec: 0.4974, test.rprec: 0.5084, train.ap: 0.4910, test.ap: 0.5002}
      m_a3c: {train.rprec: 0.5259, test.rprec: 0.5285, train.ap: 0.5416, test.ap: 0.5407}
      m_a3b: {train.rprec: 0.5293, test.rprec: 0.5272, train.ap: 0.5387, test.ap: 0.5363}
      m_abc: {train.rprec: 0.5144, test.rprec: 0.5139, train.ap: 0.5266, test.ap: 0.5269}
      m_a3bc: {train.rprec: 0.5197, test.rprec: 0.5207, train.ap: 0.5386, test.ap: 0.5360}
      m_a3b2c2: {train.rprec: 0.5222, test.rprec: 0.5233, train.ap: 0.5330, test.ap: 0.5262}
    notes:
      - cause: &candidates "Our candidates are not the talk's, which we could not identify, and the share of gold among them sets the level of every score."

  parameters:
    title: The parameters fitted on GENIA's training part
    note: Means over seeds. Very different parameters reach almost the same fitness, so their spread is wide.
    cells:
      - from: ranker
        where: {measure: &starred [m1, m_bc, m_a3c, m_a3b, m_abc, m_a3bc, m_a3b2c2]}
        over: seed
        row: $measure
        value: [alpha_r, alpha_h, alpha_m, beta_h, beta_m, c_h, c_m]
    rows: &starred_rows {m1: M1, m_bc: Mβc, m_a3c: Mα³c, m_a3b: Mα³β, m_abc: Mαβc, m_a3bc: Mα³βc, m_a3b2c2: Mα³β²c²}
    columns: {alpha_r: αR, alpha_h: αH, alpha_m: αM, beta_h: βH, beta_m: βM, c_h: cH, c_m: cM}
    published:
      m1: {alpha_r: 1, alpha_h: 1, alpha_m: 1, beta_h: 1, beta_m: 1, c_h: 1, c_m: 1}
      m_bc: {alpha_r: 1, alpha_h: 1, alpha_m: 1, beta_h: 0.997, beta_m: 0.997, c_h: 0.7095, c_m: 0.7095}
      m_a3c: {alpha_r: 1.1014, alpha_h: 1.0344, alpha_m: 0, beta_h: 1, beta_m: 1, c_h: 0.91, c_m: 0.91}
      m_a3b: {alpha_r: 1.1622, alpha_h: 1.1445, alpha_m: 0.075, beta_h: 1.0132, beta_m: 1.0132, c_h: 1, c_m: 1}
      m_abc: {alpha_r: 1.1604, alpha_h: 1.1604, alpha_m: 1.1604, beta_h: 1.0140, beta_m: 1.014, c_h: 0.9953, c_m: 0.9953}
      m_a3bc: {alpha_r: 1.1067, alpha_h: 1.0961, alpha_m: 0.0857, beta_h: 0.9538, beta_m: 0.9538, c_h: 0.8316, c_m: 0.8316}
      m_a3b2c2: {alpha_r: 1.3005, alpha_h: 0.6093, alpha_m: 0.7381, beta_h: 1.5085, beta_m: 1.1307, c_h: 1.5224, c_m: 1.17}
    notes:
      - cause: "The fitness hardly determines the parameters, which vary between seeds, and our candidates are not the talk's."
      - {row: m1, fixed: &fixed The model fixes this parameter at 1.}
      - {row: m_bc, column: alpha_*, fixed: *fixed}
      - {row: m_a3c, column: beta_*, fixed: *fixed}
      - {row: m_a3b, column: c_*, fixed: *fixed}

  crossval:
    title: Ten-fold cross-validation
    note: Means over folds and seeds.
    cells:
      - {from: fold_score, where: {part: test}, over: [fold, seed], row: $measure, column: $source.$value, value: [rprec, ap]}
    rows: {frequency: Frequency, cvalue: C-value, m_a3c: Mα³c, m_a3b: Mα³β, m_a3bc: Mα³βc}
    columns:
      genia.rprec: GENIA R-prec
      genia.ap: GENIA AP
      <<: &others
        cyp450.rprec: CYP450 R-prec
        cyp450.ap: CYP450 AP
        oncology.rprec: Oncology R-prec
        oncology.ap: Oncology AP
        acl.rprec: ACL R-prec
        acl.ap: ACL AP
        heart.rprec: Heart R-prec
        heart.ap: Heart AP
    published:
      frequency: {genia.rprec: 0.3882, genia.ap: 0.3589, cyp450.rprec: 0.3079, cyp450.ap: 0.2434, oncology.rprec: 0.1017, oncology.ap: 0.0615}
      cvalue: {genia.rprec: 0.3055, genia.ap: 0.3509, cyp450.rprec: 0.2711, cyp450.ap: 0.2013, oncology.rprec: 0.1019, oncology.ap: 0.0606}
      m_a3c: {genia.rprec: 0.4318, genia.ap: 0.4212, cyp450.rprec: 0.3540, cyp450.ap: 0.3028, oncology.rprec: 0.0962, oncology.ap: 0.0643}
      m_a3b: {genia.rprec: 0.4324, genia.ap: 0.4098, cyp450.rprec: 0.3595, cyp450.ap: 0.3051, oncology.rprec: 0.0959, oncology.ap: 0.0620}
      m_a3bc: {genia.rprec: 0.4323, genia.ap: 0.4133, cyp450.rprec: 0.3621, cyp450.ap: 0.3074, oncology.rprec: 0.0961, oncology.ap: 0.0643}
    notes:
      - {column: [cyp450.*, oncology.*], unchecked: *licensed}
      - {column: [acl.*, heart.*], text: *substitute}
      - column: genia.*
        cause: "Our candidates are not the talk's. Also, the talk's folds score up to 0.13 below its own 40% split, even for the baselines, which fit nothing; ours agree, and we do not know why its do not."

  transfer:
    title: GENIA's parameters on other corpora
    note: All the candidates of each corpus. Means over seeds.
    cells:
      - {from: score, where: {part: all}, except: {source: genia}, over: seed, row: $measure, column: $source.$value, value: [rprec, ap]}
    rows: *models
    columns: *others
    published:
      frequency: {cyp450.rprec: 0.3315, cyp450.ap: 0.2596, oncology.rprec: 0.1498, oncology.ap: 0.0849}
      cvalue: {cyp450.rprec: 0.2960, cyp450.ap: 0.2042, oncology.rprec: 0.1450, oncology.ap: 0.0800}
      m1: {cyp450.rprec: 0.3677, cyp450.ap: 0.3484, oncology.rprec: 0.1441, oncology.ap: 0.0774}
      m_abc: {cyp450.rprec: 0.4517, cyp450.ap: 0.3837, oncology.rprec: 0.1355, oncology.ap: 0.0771}
      m_a3bc: {cyp450.rprec: 0.3959, cyp450.ap: 0.3515, oncology.rprec: 0.1508, oncology.ap: 0.0917}
      m_a3b2c2: {cyp450.rprec: 0.4074, cyp450.ap: 0.3445, oncology.rprec: 0.1450, oncology.ap: 0.0817}
      m_a3c: {cyp450.rprec: 0.3885, cyp450.ap: 0.3410, oncology.rprec: 0.1498, oncology.ap: 0.0939}
      m_bc: {cyp450.rprec: 0.3906, cyp450.ap: 0.3314, oncology.rprec: 0.1412, oncology.ap: 0.0861}
      m_a3b: {cyp450.rprec: 0.3885, cyp450.ap: 0.3552, oncology.rprec: 0.1517, oncology.ap: 0.0879}
    notes:
      - {column: [cyp450.*, oncology.*], unchecked: *licensed}
      - {column: [acl.*, heart.*], text: *substitute}

  other_readings:
    title: Average precision on GENIA's test part under other readings
    note: >-
      Columns with different candidates can be compared only against all gold terms. Means over seeds,
      except for the talk's parameters.
    cells:
      - {from: score, where: {source: genia, part: test}, over: seed, row: $measure, value: [ap, ap_all]}
      - {from: bare_score, where: {part: test}, over: seed, row: $measure, column: bare.$value, value: [ap, ap_all]}
      - {from: gold_score, where: {part: test}, over: seed, row: $measure, column: gold.ap, value: ap}
      - {from: given_score, where: {part: test}, row: $model, column: given.ap, value: ap}
    rows: *models
    columns:
      ap: As above
      given.ap: The talk's parameters
      gold.ap: N counts gold terms
      bare.ap: No prepositions
      ap_all: All gold
      bare.ap_all: All gold, no prepositions

figures:
  precision:
    title: Precision on GENIA's test part
    cells: [{from: curves, row: $measure, column: $ranked, value: precision}]
    rows: *models
    x: Ranked terms
    y: Precision
    log: x
  avgprecision:
    title: Average precision on GENIA's test part
    cells: [{from: curves, row: $measure, column: $ranked, value: avgprecision}]
    rows: *models
    x: Ranked terms
    y: Average precision
    log: x
  fmeasure:
    title: F-measure on GENIA's test part
    cells: [{from: curves, row: $measure, column: $ranked, value: fmeasure}]
    rows: *models
    x: Ranked terms
    y: F-measure
    log: x

claims:
  baselines:
    text: Every C-Value* model beats both baselines on GENIA.
    check:
      - all: {table: split, row: *starred}
        above: {table: split, row: &baselines [frequency, cvalue]}
        by: column
  generalises:
    text: The training and test parts give very similar results.
    note: Taken to mean within 0.025, the largest gap in the talk's own table.
    check:
      - {all: {table: split, column: test.rprec}, near: {table: split, column: train.rprec}, by: row, margin: 0.025}
      - {all: {table: split, column: test.ap}, near: {table: split, column: train.ap}, by: row, margin: 0.025}
  untrained:
    text: M1 improves the ranking even with no annotated terms to train on.
    check:
      - {all: {table: split, row: m1}, above: {table: split, row: *baselines}, by: column}
  alpha:
    text: Fixing α at 1, or giving all roles one α, does harm.
    check:
      - all: {table: split, row: [m1, m_bc, m_abc], column: test.ap}
        below: {table: split, row: [m_a3c, m_a3b, m_a3bc], column: test.ap}
  optimum:
    text: With all seven parameters free, the genetic algorithm misses the optimum.
    note: Mα³β²c² contains every other model, so it must have missed if one of them scores higher in training.
    check:
      - some: {table: split, row: &three [m_a3c, m_a3b, m_a3bc], column: train.ap}
        above: {table: split, row: m_a3b2c2, column: train.ap}
  modifiers:
    text: αM is close to 0, and well below αR and αH.
    cause: &flat Very different parameters reach almost the same fitness, so the fit does not settle this one.
    note: Close is taken to mean below 0.25.
    check:
      - {all: {table: parameters, row: *three, column: alpha_m}, below: 0.25}
      - {all: {table: parameters, row: *three, column: alpha_m}, below: {table: parameters, row: *three, column: [alpha_r, alpha_h]}, by: row}
  roots:
    text: αR is above 1, so short root terms are preferred.
    check:
      - {all: {table: parameters, row: *three, column: alpha_r}, above: 1}
  heads:
    text: αH is above 1, so short head terms are preferred.
    cause: *flat
    check:
      - {all: {table: parameters, row: *three, column: alpha_h}, above: 1}
  beta:
    text: β is close to 1.
    cause: *flat
    note: Close is taken to mean within 0.1. As in the talk, Mα³β²c² is set aside.
    check:
      - {all: {table: parameters, row: [m_bc, m_a3b, m_abc, m_a3bc], column: beta_h}, near: 1, margin: 0.1}
  penalty:
    text: c lies between 0 and 1.
    cause: *flat
    check:
      - {all: {table: parameters, row: [m_bc, m_a3c, m_abc, m_a3bc], column: c_h}, near: 0.5, margin: 0.5}
  first_terms:
    text: Frequency and the C-value have the better average precision on the very first terms.
    note: Checked on the first 10.
    check:
      - {all: {table: avgprecision, row: *baselines, column: 10}, above: {table: avgprecision, row: *starred, column: 10}}
  fmeasure:
    text: From a hundred terms to 70% of the candidates, the C-Value* models have the better F-measure.
    note: Checked at five points of the figure.
    check:
      - all: {table: fmeasure, row: *starred, column: &middle [101, 393, 1529, 5956, 20245]}
        above: {table: fmeasure, row: *baselines, column: *middle}
        by: column
  crossval:
    text: In cross-validation on GENIA, the fitted models beat both baselines.
    check:
      - all: {table: crossval, row: *three, column: [genia.rprec, genia.ap]}
        above: {table: crossval, row: *baselines, column: [genia.rprec, genia.ap]}
        by: column
  collections:
    text: The optimisation succeeds on other text collections too.
    note: Checked on the substitute corpora.
    check:
      - all: {table: crossval, row: *three, column: &substitutes [acl.rprec, acl.ap, heart.rprec, heart.ap]}
        above: {table: crossval, row: *baselines, column: *substitutes}
        by: column
  transfer:
    text: Parameters set on GENIA beat the baselines on other corpora.
    note: Checked on the substitute corpora.
    check:
      - all: {table: transfer, row: &fitted [m_bc, m_a3c, m_a3b, m_abc, m_a3bc, m_a3b2c2], column: *substitutes}
        above: {table: transfer, row: *baselines, column: *substitutes}
        by: column
  transfer_m1:
    text: Parameters set on GENIA beat M1 on other corpora.
    note: The talk says so of CYP450. Checked on the substitute corpora.
    check:
      - all: {table: transfer, row: *fitted, column: *substitutes}
        above: {table: transfer, row: m1, column: *substitutes}
        by: column
  oncology:
    text: On Oncology all the models rank alike.
    unchecked: *licensed

readings:
  Extractor: >-
    Our own, in the manner of YaTeA: chunks of nouns, adjectives, "of" and "to" are parsed into heads and modifiers, and
    every node is a candidate. GENIA and ACL RD-TEC have their own tags; heart failure is tagged by a general tagger.
  Prepositions: >-
    Phrases with "of" and "to" are kept. Much of C-Value*'s gain over the C-value comes from demoting them; the
    table of other readings leaves them out.
  Both head and modifier: A term that is a head in one term and a modifier in another counts as a modifier.
  Including terms: T_t holds the distinct terms of which t is directly the head or the modifier.
  Frequency: f(t) counts nested occurrences too.
  R and recall: They count the annotated terms among the candidates, not all annotated terms.
  Matching: A candidate is annotated if it equals an annotated term in lower case, without white space.
  Ties: Scores are rounded to nine decimals, and equal ones ordered by a seeded hash of the term.
  Split: Candidates are split, not documents, and their frequencies come from the whole corpus.
  Bounds: α and c lie between 0 and 2, and β between 0.5 and 2. For α above 1 the length weight is not clamped at 0.
  N in the fitness: It counts the training candidates. Among tied candidates, r(i) counts the annotated terms that a random order would give.
  Genetic algorithm: Tournaments of two, the fittest individual kept, and 20 generations.
  Average precision at a rank: The mean precision at the annotated terms down to that rank.
