version: 1
title: "CONTES: normalizing terms in a vector space structured by an ontology"
summary:
  What reproduced: >-
    All that follows from the ontology and the annotations: the counts of the corpus, the concept vectors, and their order after PCA.
    CONTES scores far above the baseline, and its score falls once word vectors pass 250 dimensions.
  What did not: >-
    The level of the score, which is about 0.06 lower, and most similarities between term vectors.
    CONTES stays just below matching labels in any spelling, and well below retrieving them by tf-idf.
  Why: >-
    The paper trains on 1,201 mentions and scores a hidden test set, where we train on 747 and score the development set.
    Its word vectors come from a corpus that is not published.
about: >-
  The tables and figures of Ferré, Zweigenbaum and Nédellec, "Representation of complex terms in a vector space
  structured by an ontology for a normalization task" (BioNLP 2017). The gold of its test set is hidden, so every
  score here is on the development set, after training on the training set alone. Its PubMed corpus is not
  published, so one of the same size and field stands in.

params:
  seeds: [0, 1, 2, 3, 4]
  dims: [50, 100, 150, 200, 250, 300, 400, 500]
  window: 50

steps:
  ontology: {source: bb3-2016}
  part:
    use: mentions
    sweep:
      source: {train: bb3-2016/train, dev: bb3-2016/dev, test: bb3-2016/test, total: bb3-2016}
  train: {use: mentions, source: bb3-2016/train}
  dev: {use: mentions, source: bb3-2016/dev}
  all: {use: mentions, source: bb3-2016}
  pubmed: {use: corpus, source: pubmed-bacteria}
  vocabulary: {corpus: pubmed}
  text: {use: corpus, source: [pubmed-bacteria, bb3-2016]}

  # Table 4: the paper's settings, and our own methods of the other teams' kinds.
  vectors: {corpus: text, window: $window, sweep: {seed: $seeds}}
  contes: {use: normalizer, ontology: ontology, train: train, vectors: vectors}
  predictions: {normalizer: contes, mentions: dev}
  scores: {predictions: predictions, gold: dev}
  simple: {use: normalizer, ontology: ontology, sweep: {method: [tfidf, exact, baseline]}}
  simple_predictions: {use: predictions, normalizer: simple, mentions: dev}
  simple_scores: {use: scores, predictions: simple_predictions, gold: dev}

  # The test set, after training on the training and development sets as the paper did.
  first_vectors: {use: vectors, corpus: text, window: $window}
  train_dev: {use: mentions, source: [bb3-2016/train, bb3-2016/dev]}
  test: {use: mentions, source: bb3-2016/test}
  final: {use: normalizer, ontology: ontology, train: train_dev, vectors: first_vectors}
  test_predictions: {use: predictions, normalizer: final, mentions: test}
  a2: {use: prediction_files, predictions: test_predictions, format: a2}

  # Tables 5 to 8.
  near_cell:
    use: nearest_terms
    vectors: first_vectors
    mentions: all
    term: cell
    top: 5
    also:
      - HCE cell
      - 13C-labeled cell
      - parietal cell
      - Schwann cell
      - CD8+ T cell
      - PMN cell
      - macrophage cell
  near_younger:
    use: nearest_terms
    vectors: first_vectors
    mentions: all
    term: younger ones
    top: 5
    also:
      - children less than five years of age
      - children less than 2 years of age
      - children less than two years of age
  near_seawater:
    use: nearest_terms
    vectors: first_vectors
    mentions: all
    term: seawater
    top: 5
    also:
      - sediments
      - sediment sample from a disease-free fish farm
      - fish farm sediments
      - subterranean brine
      - lagoon on the outskirts of the city of Cagliari
      - petroleum reservoir
      - marine environments
      - marine bivalves
      - sediment samples from diseased farms
      - urine sediments
      - petroleum
      - subterranean environment
      - fresh water
      - fresh water supply
      - Seafood
      - marine
  near_fish:
    use: nearest_terms
    vectors: first_vectors
    mentions: all
    term: fish
    top: 5
    also:
      - fish farming
      - fish farm
      - disease-free fish farm
      - fish farm sediments
      - healthy fish

  # Table 3 and Figure 3.
  abstract:
    use: ontology
    text: |
      id,label,parents
      C0,Concept 0,
      C01,Concept 01,C0
      C011,Concept 011,C01
      C02,Concept 02,C0
      C021,Concept 021,C02
      C022,Concept 022,C02
  abstract_space: {use: concept_space, ontology: abstract}
  abstract_nearest: {use: nearest_concepts, space: abstract_space, concept: C02}
  abstract_taxonomy: {use: taxonomy, ontology: abstract, concept: C02}

  # Tables 9 and 10, and Figure 6.
  space: {use: concept_space, ontology: ontology}
  algae: {use: nearest_concepts, space: space, concept: "OBT:001922", top: 3}
  algae_taxonomy: {use: taxonomy, ontology: ontology, concept: "OBT:001922"}
  pca: {use: concept_space, ontology: ontology, reduction: pca, sweep: {concept_dim: [100, 200]}}
  algae_pca:
    use: nearest_concepts
    space: pca
    concept: "OBT:001922"
    top: 5
    also: ["OBT:001777", "OBT:001895", "OBT:001967", "OBT:000372", "OBT:000269"]

  # Figure 7.
  sized: {use: vectors, corpus: text, window: $window, sweep: {arch: [cbow, skipgram], dim: $dims}}
  sized_contes: {use: normalizer, ontology: ontology, train: train, vectors: sized}
  sized_predictions: {use: predictions, normalizer: sized_contes, mentions: dev}
  sized_scores: {use: scores, predictions: sized_predictions, gold: dev}

  # Figure 8.
  small: {use: vectors, corpus: text, window: $window, dim: 100}
  reduction_curve: {ontology: ontology, train: train, gold: dev, vectors: small}
  small_contes: {use: normalizer, ontology: ontology, train: train, vectors: small}
  small_predictions: {use: predictions, normalizer: small_contes, mentions: dev}
  small_scores: {use: scores, predictions: small_predictions, gold: dev}

  # Other readings of the paper, and a remedy for the fall in Figure 7.
  task_text: {use: corpus, source: bb3-2016}
  other:
    use: vectors
    corpus: text
    sweep:
      reading:
        cbow_2: {window: 2}
        skipgram_2: {window: 2, arch: skipgram}
        task_text: {window: $window, corpus: task_text}
      seed: [0, 1, 2]
  other_contes: {use: normalizer, ontology: ontology, train: train, vectors: other}
  other_predictions: {use: predictions, normalizer: other_contes, mentions: dev}
  other_scores: {use: scores, predictions: other_predictions, gold: dev}
  ridge_contes: {use: normalizer, ontology: ontology, train: train, vectors: sized, ridge: 1}
  ridge_predictions: {use: predictions, normalizer: ridge_contes, mentions: dev}
  ridge_scores: {use: scores, predictions: ridge_predictions, gold: dev}

tables:
  table1:
    title: "Table 1: the Bacteria Biotope corpus"
    cells:
      - {from: part, row: $value, column: $source, value: [documents, words]}
      - {from: part, row: entities, column: $source, value: mentions}
      - {from: part, row: distinct_entities, column: $source, value: distinct_mentions}
      - {from: part, row: categories, column: $source, value: concepts}
      - {from: part, row: distinct_categories, column: $source, value: distinct_concepts}
    rows:
      documents: Documents
      words: Words
      entities: Entities
      distinct_entities: Distinct entities
      categories: Semantic categories
      distinct_categories: Distinct categories
    columns: {train: Train, dev: Dev, test: Test, total: Total}
    published:
      documents: {train: 71, dev: 36, test: 54, total: 161}
      words: {train: 16295, dev: 8890, test: 13797, total: 38982}
      entities: {train: 747, dev: 454, test: 720, total: 1921}
      distinct_entities: {train: 476, dev: 267, test: 478, total: 1125}
      categories: {train: 825, dev: 535, test: 861, total: 2221}
      distinct_categories: {train: 210, dev: 122, test: 177, total: 329}
    notes:
      - {row: [categories, distinct_categories], column: [test, total], unchecked: The organisers keep the gold of the test set hidden.}
      - {row: words, cause: "We count what stands between white space and holds a letter or digit. The paper probably counts punctuation too."}

  table2:
    title: "Table 2: distinct words of the extended corpus, without stop words"
    cells: [{from: vocabulary, row: $frequency, value: [words, percent]}]
    rows: {more_than_twice: More than twice, twice: Twice, once: Once, all: All}
    columns: {words: Words, percent: Percent}
    digits: 1
    published:
      more_than_twice: {words: 72412, percent: 35}
      twice: {words: 31569, percent: 15}
      once: {words: 105364, percent: 50}
      all: {words: 209345, percent: 100}
    notes:
      - text: "A substitute corpus: 25,222 PubMed records on bacteria."
        cause: >-
          The paper's corpus is not published. Ours has as many running words but fewer distinct ones; we fold
          letter case and cut words at punctuation, and the paper does not say what it does.

  table3:
    title: "Table 3: cosines with Concept 02 in the abstract ontology of Figure 3"
    cells: [{from: abstract_nearest, row: $label, value: similarity}]
    published:
      Concept 02: {similarity: 1.0000}
      Concept 021: {similarity: 0.8165}
      Concept 022: {similarity: 0.8165}
      Concept 0: {similarity: 0.7071}
      Concept 01: {similarity: 0.5000}
      Concept 011: {similarity: 0.4082}

  table4:
    title: "Table 4: Wang scores, ours on the development set and the paper's on the test set"
    note: CONTES is the mean over the seeds of word2vec. The two sets differ, so the scores are not strictly comparable.
    cells:
      - {from: scores, over: seed, row: contes, column: score, value: wang}
      - {from: simple_scores, row: $method, column: score, value: wang, low: low, high: high}
    rows:
      boun: BOUN
      tfidf: Nearest label by tf-idf, of BOUN's kind
      contes: CONTES
      limsi: LIMSI
      exact: Exact label or else the root, of LIMSI's kind
      baseline: Baseline
    columns: {score: Wang score}
    published:
      boun: {score: 0.6200}
      contes: {score: 0.5968}
      limsi: {score: 0.4380}
      baseline: {score: 0.3217}
    notes:
      - {row: [boun, limsi], unchecked: "Another team's system, scored on hidden gold."}
      - {row: [tfidf, exact, baseline], text: Scored on the development set; the paper scores the test set.}
      - row: contes
        text: Scored on the development set, with word vectors from a substitute corpus; the paper scores the test set.
        cause: The paper also trains on the development set, which gives it 1,201 mentions against our 747.

  table5:
    title: 'Table 5: terms nearest to "cell"'
    note: &listed The paper's terms, and our own five nearest among all the task's mentions.
    cells: [{from: near_cell, row: $term, value: [similarity, rank]}]
    published:
      HCE cell: {similarity: 0.9999}
      13C-labeled cell: {similarity: 0.9998}
      parietal cell: {similarity: 0.9989}
      Schwann cell: {similarity: 0.9965}
      CD8+ T cell: {similarity: 0.9770}
      PMN cell: {similarity: 0.9669}
      macrophage cell: {similarity: 0.9473}
    notes: &neighbours
      - {text: "Word vectors from a substitute corpus."}
      - column: similarity
        cause: >-
          A cosine of word vectors depends on the corpus and on word2vec's settings. The paper's corpus is not published,
          and it does not state its epochs or learning rate.

  table6:
    title: 'Table 6: terms nearest to "younger ones"'
    note: *listed
    cells: [{from: near_younger, row: $term, value: [similarity, rank]}]
    published:
      children less than five years of age: {similarity: 0.8087}
      children less than 2 years of age: {similarity: 0.8060}
      children less than two years of age: {similarity: 0.7995}
    notes: *neighbours

  table7:
    title: 'Table 7: terms nearest to "seawater"'
    note: *listed
    cells: [{from: near_seawater, row: $term, value: [similarity, rank]}]
    published:
      sediments: {similarity: 0.7696}
      sediment sample from a disease-free fish farm: {similarity: 0.7499}
      fish farm sediments: {similarity: 0.7342}
      subterranean brine: {similarity: 0.7320}
      lagoon on the outskirts of the city of Cagliari: {similarity: 0.7128}
      petroleum reservoir: {similarity: 0.7095}
      marine environments: {similarity: 0.7077}
      marine bivalves: {similarity: 0.6896}
      sediment samples from diseased farms: {similarity: 0.6870}
      urine sediments: {similarity: 0.6819}
      petroleum: {similarity: 0.6576}
      subterranean environment: {similarity: 0.6497}
      fresh water: {similarity: 0.6494}
      fresh water supply: {similarity: 0.6395}
      Seafood: {similarity: 0.6390}
      marine: {similarity: 0.6366}
    notes: *neighbours

  table8:
    title: 'Table 8: terms nearest to "fish"'
    note: *listed
    cells: [{from: near_fish, row: $term, value: [similarity, rank]}]
    published:
      fish farming: {similarity: 0.9875}
      fish farm: {similarity: 0.9170}
      disease-free fish farm: {similarity: 0.9124}
      fish farm sediments: {similarity: 0.8683}
      healthy fish: {similarity: 0.8145}
    notes: *neighbours

  table9:
    title: 'Table 9: concepts nearest to "algae"'
    cells: [{from: algae, except: {rank: 0}, row: $concept, label: $label, value: similarity}]
    published:
      "OBT:001777": {similarity: 0.9258}
      "OBT:001895": {similarity: 0.8571}
      "OBT:001967": {similarity: 0.8018}

  table10:
    title: 'Table 10: concepts nearest to "algae" after PCA to 100 dimensions'
    note: The paper's first three values are ours at 200 dimensions, to within 0.0001.
    cells:
      - {from: algae_pca, where: {concept_dim: 100}, except: {rank: 0}, row: $concept, label: $label, value: [similarity, rank]}
      - {from: algae_pca, where: {concept_dim: 200}, except: {rank: 0}, row: $concept, label: $label, column: at_200, value: similarity}
    columns: {similarity: Similarity, rank: Rank, at_200: Similarity at 200 dimensions}
    published:
      "OBT:001777": {similarity: 0.9990}
      "OBT:001895": {similarity: 0.9982}
      "OBT:001967": {similarity: 0.9943}
      "OBT:000372": {similarity: 0.9303}
      "OBT:000269": {similarity: 0.9303}
    notes:
      - {column: similarity, cause: "None is known. The paper's first three values fit 200 dimensions, not the 100 of its caption."}

  space:
    title: The concept space of OntoBiotope
    cells: [{from: space, row: ontobiotope, value: [concepts, most_ancestors]}]
    rows: {ontobiotope: OntoBiotope}
    columns: {concepts: Concepts, most_ancestors: Most values of a vector that are not 0}

  other_readings:
    title: CONTES on the development set under other readings, in 200 dimensions
    note: Means over seeds. A mention is unknown, and gets the root, if none of its words has a vector.
    cells:
      - {from: scores, over: seed, row: paper, value: &measures [wang, strict, accuracy, unknown]}
      - {from: other_scores, over: seed, row: $reading, value: *measures}
    rows:
      paper: CBOW, with the sentence as context
      cbow_2: CBOW, window of 2
      skipgram_2: Skip-gram, window of 2
      task_text: CBOW on the task's own text alone
    columns: {wang: Wang score, strict: Strict, accuracy: Accuracy, unknown: Unknown mentions}

figures:
  figure3:
    title: "Figure 3: an abstract ontology"
    kind: taxonomy
    cells: [{from: abstract_taxonomy, row: $concept, label: $label, column: $parent, value: focus}]

  figure6:
    title: 'Figure 6: the taxonomy around "algae"'
    kind: taxonomy
    cells: [{from: algae_taxonomy, row: $concept, label: $label, column: $parent, value: focus}]

  figure7:
    title: "Figure 7: the score against the size of the word vectors"
    note: &bands Bands are 95% bootstrap intervals over documents.
    cells: [{from: sized_scores, row: $arch, column: $dim, value: wang, low: low, high: high}]
    rows: &archs {cbow: CBOW, skipgram: Skip-gram}
    x: VST dimension
    y: Wang score
    notes: &on_dev [{text: "Scored on the development set, with word vectors from a substitute corpus."}]

  figure7_ridge:
    title: Figure 7 again, with term vectors of length 1 and a ridge of 1
    note: The fall at high dimensions is overfitting, since 476 distinct mentions cannot fix a map from 500 dimensions.
    cells: [{from: ridge_scores, row: $arch, column: $dim, value: wang, low: low, high: high}]
    rows: *archs
    x: VST dimension
    y: Wang score
    notes: *on_dev

  figure8:
    title: "Figure 8: the score against the size of the reduced concept space, with word vectors of 100 dimensions"
    note: *bands
    cells: [{from: reduction_curve, row: $reduction, column: $dim, value: wang, low: low, high: high, mark: tied}]
    rules:
      - {from: small_scores, row: unreduced, value: wang}
      - {from: simple_scores, where: {method: baseline}, row: baseline, value: wang}
    rows: {pca: PCA, mds: MDS, unreduced: No reduction, baseline: Baseline}
    marked: Within tied eigenvalues
    x: VSO dimension
    log: x
    y: Wang score
    notes: *on_dev

files:
  test_predictions: {from: a2}

claims:
  rare_words:
    text: Most distinct words of the extended corpus occur once or twice.
    check: [{all: {table: table2, row: more_than_twice, column: percent}, below: 50}]
  arrangement:
    text: A concept's vector is more similar to its children's and its parent's than to any other.
    check:
      - all: {table: table3, row: [Concept 021, Concept 022, Concept 0]}
        above: {table: table3, row: [Concept 01, Concept 011]}
  sparse:
    text: A concept vector has at most 13 values that are not 0.
    check: [{all: {table: space, column: most_ancestors}, below: 14}]
    cause: 13 may be the longest path, while a concept with several parents has the ancestors of all.
  above_baseline:
    text: CONTES scores much higher than the baseline.
    check: [{all: &contes {table: table4, row: contes}, above: {table: table4, row: baseline}, margin: 0.1}]
  above_morphology:
    text: CONTES scores higher than a method that matches word forms.
    check: [{all: *contes, above: {table: table4, row: exact}}]
    note: Checked against our own exact matching, not LIMSI's system.
    cause: Our matching joins plurals, spellings and compounds, and scores 0.11 more than the paper gives for LIMSI's. The gap is about one standard deviation over seeds.
  near_best:
    text: CONTES comes close to the best system, which retrieves labels.
    check: [{all: *contes, near: {table: table4, row: tfidf}, margin: 0.05}]
    note: Checked against our own tf-idf retrieval, not BOUN's system.
    cause: A linear map that is fitted to 747 mentions seldom reaches a concept that none of them has, while retrieval knows every label.
  fish_farms:
    text: Term vectors put "fish farm" nearer to "fish" than "healthy fish" is, although only the latter is a fish.
    check:
      - all: {table: table8, row: fish farm, column: similarity}
        above: {table: table8, row: healthy fish, column: similarity}
  pca_order:
    text: PCA keeps the order of a concept's nearest neighbours.
    check:
      - all: {table: table10, row: "OBT:001777", column: similarity}
        above: &submersed {table: table10, row: "OBT:001895", column: similarity}
      - {all: *submersed, above: {table: table10, row: "OBT:001967", column: similarity}}
      - {all: {table: table10, row: "OBT:001967", column: rank}, below: 4}
  pca_density:
    text: PCA brings a concept's nearest neighbours closer.
    check:
      - all: {table: table10, row: ["OBT:001777", "OBT:001895", "OBT:001967"], column: similarity}
        above: {table: table9}
        by: row
  stable:
    text: From 100 to 250 dimensions the score is stable.
    check:
      - {all: &middle {table: figure7, column: [100, 150, 200, 250]}, near: *middle, by: row, margin: 0.03}
    note: We take "stable" as within 0.03, the paper's own margin between the architectures.
    cause: The projection starts to overfit sooner with our fewer training mentions. With a ridge the fall is gone.
  architectures:
    text: From 100 to 250 dimensions the two architectures differ by less than 3%.
    check: [{all: *middle, near: *middle, by: column, margin: 0.03}]
  falling:
    text: Above 250 dimensions the score falls, for both architectures.
    check: [{all: {table: figure7, column: [300, 400, 500]}, below: {table: figure7, column: 250}, by: row}]
  cbow_falls_further:
    text: The fall is steeper for CBOW.
    check: [{all: {table: figure7, row: cbow, column: 500}, below: {table: figure7, row: skipgram, column: 500}}]
    note: Checked by which ends lower, since the paper has them level before the fall.
  reduction:
    text: Reducing the concept space always lowers the score.
    check: [{all: {table: figure8, row: [pca, mds]}, below: &unreduced {table: figure8, row: unreduced}, by: column}]
  mds_like_pca:
    text: MDS gives results like PCA's.
    check: [{all: {table: figure8, row: mds}, near: {table: figure8, row: pca}, by: column, margin: 0.03}]
  plateau:
    text: With enough dimensions the score stays within 3% of no reduction, and with few it collapses.
    check:
      - {all: {table: figure8, row: pca, column: [1000, 1500, 2000]}, near: *unreduced, by: column, margin: 0.03}
      - {all: {table: figure8, row: pca, column: 10}, below: *unreduced, by: column, margin: 0.1}

readings:
  Words: Runs of letters and digits in lower case, without English stop words, and with no minimum count.
  word2vec: >-
    The paper gives the dimension and the sentence as context, which is a window of 50 here. We take CBOW,
    5 epochs, a rate of 0.05, 5 negatives and a subsampling threshold of 0.001.
  Unknown words: A word without a vector is skipped. A mention with no other word gets the root.
  Least squares: >-
    With an intercept, and a row for each pair of a mention and one of its concepts. Where the mentions are too few
    to fix the map, it is the shortest solution; singular values below a millionth of the largest count as 0.
  Candidates: Every concept under the habitat root. Of concepts with equal cosines, the lowest id wins.
  Reduction: Targets and candidates are centred alike.
  Tied eigenvalues: >-
    PCA is not unique where eigenvalues repeat, as they do over much of Figure 8. There we project the concepts' own
    axes onto the tied space, in the order of their ids, and mark the point.
  MDS: Classical scaling of the distances between concept vectors of length 1. On the plain vectors it would be PCA again.
