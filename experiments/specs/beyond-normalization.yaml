version: 1
title: "Beyond CONTES: better normalization, and the paper's open questions"
about: >-
  Methods of normalization on three corpora. Every setting was chosen by cross-validation on the training sets, and
  the development sets are scored only to report. Scores on a development set are not comparable with published
  scores on a test set.

steps:
  n_ontology:
    use: ontology
    sweep:
      source: {bb3: bb3-2016, bb4: bb4-2019, ncbi: ncbi-disease}
  n_train:
    use: mentions
    sweep:
      source: {bb3: bb3-2016/train, bb4: bb4-2019/train, ncbi: ncbi-disease/train}
  n_dev:
    use: mentions
    sweep:
      source: {bb3: bb3-2016/dev, bb4: bb4-2019/dev, ncbi: ncbi-disease/dev}
  # As in the paper, word vectors see the tasks' texts, but none of their concepts.
  n_text: {use: corpus, source: [pubmed-bacteria, bb4-2019, ncbi-disease]}
  n_vectors: {use: vectors, corpus: n_text, arch: skipgram, dim: 100, window: 10, epochs: 15}

  n_scores:
    use: evaluation
    gold: n_dev
    ontology: n_ontology
    train: n_train
    vectors: n_vectors
    sweep:
      model:
        baseline: {method: baseline}
        exact: {method: exact}
        tfidf: {method: tfidf}
        contes: {method: contes}
        contes_ridge: {method: contes, ridge: 1}
        contes_labels: {method: contes, ridge: 1, labels: true, decay: 0.6}
        ridge: {method: ridge, vectors: null}
        ridge_vectors: {method: ridge}
        default: {method: rerank, vectors: null}
        best: {method: rerank}
  n_abstaining: {use: abstaining, scores: &best {from: n_scores, where: {model: best}}}

  # The method is chosen by cross-validation on each training set, with no sight of the development set.
  n_rivals:
    use: normalizer
    ontology: n_ontology
    train: n_train
    vectors: n_vectors
    sweep:
      model:
        tfidf: {method: tfidf}
        contes: {method: contes}
        ridge_vectors: {method: ridge}
        best: {method: rerank}
  n_choice: {use: choose_normalizer, among: {from: n_rivals, over: model}, folds: 4}

  n_alone_scores:
    use: evaluation
    gold: n_dev
    ontology: n_ontology
    vectors: n_vectors
    sweep:
      model:
        exact: {method: exact}
        tfidf: {method: tfidf}
        contes: {method: contes}
        default: {method: rerank, vectors: null}
        best: {method: rerank}

  n_ablated_scores:
    use: evaluation
    gold: n_dev
    ontology: n_ontology
    train: n_train
    vectors: n_vectors
    method: rerank
    sweep:
      part:
        vectors: {vectors: null}
        characters: {without: characters}
        heads: {without: heads}
        acronyms: {without: acronyms}
        labels: {without: labels}
        ancestors: {without: ancestors}
        context: {without: context}
        several: {without: several}
        reranking: {method: ridge}
  n_ablation: {use: score_difference, scores: n_ablated_scores, base: *best}

  n_sample:
    use: mention_sample
    mentions: {from: n_train, where: {source: bb3}}
    sweep: {share: [0.05, 0.1, 0.2, 0.4, 0.7, 1], seed: [0, 1, 2, 3, 4]}
  n_growing_scores:
    use: evaluation
    gold: &bb3_dev {from: n_dev, where: {source: bb3}}
    ontology: &bb3 {from: n_ontology, where: {source: bb3}}
    train: n_sample
    vectors: n_vectors
    sweep: {method: [rerank, tfidf, contes]}

  n_space:
    use: concept_space
    ontology: *bb3
    sweep: &spaces
      space:
        binary: {}
        decay: {decay: 0.65}
        pca_1000: {reduction: pca, concept_dim: 1000}
        pca_100: {reduction: pca, concept_dim: 100}
        pca_10: {reduction: pca, concept_dim: 10}
        mds_1000: {reduction: mds, concept_dim: 1000}
        mds_100: {reduction: mds, concept_dim: 100}
        mds_10: {reduction: mds, concept_dim: 10}
  n_fidelity: {use: fidelity, space: n_space}
  n_spaced_scores: {use: evaluation, ontology: *bb3, train: {from: n_train, where: {source: bb3}}, gold: *bb3_dev, vectors: n_vectors, sweep: *spaces}

  # Finding the mentions too, in the bare texts of the development sets.
  n_dev_text: {use: corpus, sweep: {source: {bb4: bb4-2019/dev, ncbi: ncbi-disease/dev}}}
  n_annotator:
    use: normalizer
    ontology: {from: n_ontology, where: &spanned {source: [bb4, ncbi]}}
    method: rerank
    sweep: {training: {untrained: {}, trained: {train: {from: n_train, where: *spanned}}}}
  n_annotations: {use: annotate, corpus: n_dev_text, normalizer: n_annotator}
  n_spans: {use: span_scores, annotations: n_annotations, gold: {from: n_dev, where: *spanned}}

tables:
  normalization:
    title: Normalization on the development sets, after training on the training sets
    note: >-
      With 95% bootstrap intervals over documents. The 2019 corpus holds the documents of 2016, so it is no independent
      test. On NCBI disease, a mention whose concept MEDIC 2017 lacks counts as wrong.
    cells:
      - {from: n_scores, where: &habitats {source: [bb3, bb4]}, row: $model, column: $source, value: wang, low: low, high: high}
      - {from: n_scores, where: &diseases {source: ncbi}, row: $model, column: $source, value: accuracy, low: accuracy_low, high: accuracy_high}
    rows:
      baseline: The root
      exact: Exact match
      tfidf: Nearest example by tf-idf
      contes: CONTES
      contes_ridge: CONTES with a ridge
      contes_labels: The same, with labels and weighted ancestors
      ridge: Kernel ridge
      ridge_vectors: Kernel ridge, with word vectors
      default: Rerank (the command's default)
      best: Rerank, with word vectors
    columns: &corpora {bb3: "2016, Wang score", bb4: "2019, Wang score", ncbi: "NCBI disease, accuracy"}

  normalization_cross_validated:
    title: Normalization on the training sets, by four-fold cross-validation over documents
    note: The settings were chosen on these sets, so the scores are a little flattered.
    cells:
      - {from: n_choice, where: *habitats, row: $setting, column: $source, value: wang, low: low, high: high}
      - {from: n_choice, where: *diseases, row: $setting, column: $source, value: accuracy, low: accuracy_low, high: accuracy_high}
    rows: {tfidf: Nearest example by tf-idf, contes: CONTES, ridge_vectors: "Kernel ridge, with word vectors", best: "Rerank, with word vectors"}
    columns: *corpora

  normalization_unannotated:
    title: Normalization with no training mentions, from the labels and synonyms alone
    cells:
      - {from: n_alone_scores, where: *habitats, row: $model, column: $source, value: wang, low: low, high: high}
      - {from: n_alone_scores, where: *diseases, row: $model, column: $source, value: accuracy, low: accuracy_low, high: accuracy_high}
    rows: {exact: Exact match, tfidf: Nearest label by tf-idf, contes: CONTES, default: Rerank (the command's default), best: "Rerank, with word vectors"}
    columns: *corpora

  normalization_ablations:
    title: What the best method's score changes by without each of its parts
    note: With paired 95% bootstrap intervals over documents.
    cells:
      - {from: n_ablation, where: *habitats, row: $part, column: $source, value: wang, low: low, high: high}
      - {from: n_ablation, where: *diseases, row: $part, column: $source, value: accuracy, low: accuracy_low, high: accuracy_high}
    rows:
      vectors: Word vectors
      characters: Character n-grams
      heads: Head words
      acronyms: Acronyms expanded
      labels: Labels and synonyms as examples
      ancestors: Weighted ancestors
      context: The rest of the document
      several: Several concepts for a mention
      reranking: Reranking as a whole
    columns: *corpora

  spans:
    title: F1 of the annotator on the development sets, by exact match of the span, and of its concept too
    cells: {from: n_spans, row: $training, column: $source.$value, value: [span_f1, linked_f1]}
    rows: {untrained: From the ontology alone, trained: With the training set}
    columns: {ncbi.span_f1: Spans, ncbi.linked_f1: Linked, bb4.span_f1: Spans, bb4.linked_f1: Linked}
    show: {"ncbi.*": {group: NCBI disease}, "bb4.*": {group: Bacteria Biotope 2019}}
    digits: 3

  concept_spaces:
    title: How well each concept space keeps the Wang similarities of OntoBiotope 2016
    note: >-
      Means over 500 concepts of the rank correlation between cosine and similarity, of the share of the ten nearest
      that are among the ten most similar, and of whether no other concept points the same way.
    cells:
      - {from: n_fidelity, row: $space, value: [correlation, neighbours, distinct]}
      - {from: n_spaced_scores, row: $space, value: wang}
    rows:
      binary: The paper's
      decay: Ancestors weighted by 0.65 a link
      pca_1000: PCA to 1,000
      pca_100: PCA to 100
      pca_10: PCA to 10
      mds_1000: MDS to 1,000
      mds_100: MDS to 100
      mds_10: MDS to 10
    columns: {correlation: Rank correlation, neighbours: Neighbours kept, distinct: Distinct, wang: Score of CONTES}

  normalization_confidence:
    title: The best method's mean score beside its accuracy, on the mentions that it is surest of
    cells: [{from: n_abstaining, where: {percent: [30, 50, 80, 100]}, row: $percent, column: $source.$value, value: [mean_score, accuracy]}]
    rows: {30: Surest 30%, 50: Surest 50%, 80: Surest 80%, 100: All}
    columns:
      bb3.mean_score: 2016, score
      bb3.accuracy: 2016, accuracy
      bb4.mean_score: 2019, score
      bb4.accuracy: 2019, accuracy
      ncbi.mean_score: NCBI, score
      ncbi.accuracy: NCBI, accuracy
    digits: 3

figures:
  normalization_growth:
    title: The score on the 2016 development set against the share of the training documents
    note: Means over five draws of the documents.
    cells: [{from: n_growing_scores, over: seed, row: $method, column: $share, value: wang}]
    rows: {rerank: Rerank, tfidf: Nearest example by tf-idf, contes: CONTES}
    x: Share of the 71 training documents
    y: Wang score

  normalization_abstaining:
    title: Accuracy when the best method answers only where its score is highest
    cells: [{from: n_abstaining, row: $source, column: $percent, value: accuracy}]
    rows: {bb3: Bacteria Biotope 2016, bb4: Bacteria Biotope 2019, ncbi: NCBI disease}
    x: Mentions answered (%)
    y: Accuracy

claims:
  n_best:
    text: Reranking beats CONTES, tf-idf and exact matching on all three corpora, with or without word vectors.
    check:
      - all: {table: normalization, row: [default, best]}
        above: {table: normalization, row: [exact, tfidf, contes]}
        by: column
  n_unannotated:
    text: With no training mentions, the default method beats tf-idf on all three corpora.
    check:
      - all: {table: normalization_unannotated, row: default}
        above: {table: normalization_unannotated, row: tfidf}
        by: column
  n_abstaining:
    text: The half of the mentions with the highest scores are answered more accurately than all of them.
    check:
      - all: {table: normalization_abstaining, column: 50}
        above: {table: normalization_abstaining, column: 100}
        by: row
