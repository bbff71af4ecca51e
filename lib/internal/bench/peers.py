"""The peers' side of each comparison.

The function named on the command line gets the fields of the JSON object on
standard input. It returns the CPU seconds of the work alone, and its answer.
"""

import csv
import json
import sys
from time import perf_counter, process_time

import numpy as np


def word2vec(text: str, skipgram: bool, window: int, epochs: int, seed: int, vectors: str, outputs: str) -> tuple[float, None]:
    from gensim.models import Word2Vec

    with open(text, encoding="utf-8") as lines:
        sentences = [line.split() for line in lines]
    model = Word2Vec(vector_size=200, sg=skipgram, window=window, negative=5, alpha=0.05,
                     sample=1e-3, min_count=1, seed=seed, workers=1)
    # The steps of build_vocab: as on termhood's side, counting is not timed and the first weights are.
    model.scan_vocab(sentences)
    model.prepare_vocab()
    start = process_time()
    model.prepare_weights()
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    seconds = process_time() - start
    model.wv.save_word2vec_format(vectors, binary=True)
    model.wv.vectors = model.syn1neg
    model.wv.save_word2vec_format(outputs, binary=True)
    return seconds, None


def embed(text: str, vectors: str, skipgram: bool, workers: int) -> tuple[float, None]:
    """Time the whole job by the clock, but for Python's start and its imports."""
    from gensim.models import Word2Vec

    start = perf_counter()
    model = Word2Vec(corpus_file=text, vector_size=200, sg=skipgram, window=5, negative=5, alpha=0.05,
                     sample=1e-3, min_count=1, epochs=5, workers=workers)
    model.wv.save_word2vec_format(vectors, binary=True)
    return perf_counter() - start, None


def nearest(ontology: str, mentions: str, every: int) -> tuple[float, float]:
    """Link every so many mentions by tf-idf, and return the time that all would take, with the accuracy."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors

    def rows(path: str) -> list[dict[str, str]]:
        with open(path, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    start = process_time()
    names = [(name, c["id"]) for c in rows(ontology) for name in [c["label"], *c["synonyms"].split("|")] if name]
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), dtype=np.float32)
    index = NearestNeighbors(n_neighbors=1, metric="cosine").fit(grams.fit_transform(name for name, _ in names))
    sample, indexed = rows(mentions)[::every], process_time()
    found = index.kneighbors(grams.transform(m["mention"] for m in sample), return_distance=False)[:, 0]
    seconds = indexed - start + every * (process_time() - indexed)
    copy = "C0123456789"
    right = [names[i][1].lstrip(copy) in [c.lstrip(copy) for c in m["gold"].split("|")] for i, m in zip(found, sample, strict=True)]
    return seconds, sum(right) / len(right)


def concept_vectors(ancestors: list[list[int]]) -> np.ndarray:
    matrix = np.zeros((len(ancestors), len(ancestors)))
    for concept, axes in enumerate(ancestors):
        matrix[concept, axes] = 1
    return matrix


def eigen(ancestors: list[list[int]]) -> tuple[float, float]:
    centred = concept_vectors(ancestors)
    centred -= centred.mean(axis=0)
    products = centred @ centred.T
    start = process_time()
    values, _ = np.linalg.eigh(products)
    return process_time() - start, values[-1]


def contes(
    vectors: str, ancestors: list[list[int]], root: int, allowed: list[int], train: list[list[str]], gold: list[int], dev: list[list[str]]
) -> tuple[float, list[int]]:
    from gensim.models import KeyedVectors
    from sklearn.linear_model import LinearRegression
    from sklearn.metrics.pairwise import cosine_similarity

    words = KeyedVectors.load_word2vec_format(vectors, binary=True)

    def term_vectors(terms: list[list[str]]) -> tuple[list[int], np.ndarray]:
        known = [[words.key_to_index[w] for w in term if w in words] for term in terms]
        kept = [i for i, rows in enumerate(known) if rows]
        return kept, np.array([words.vectors[known[i]].mean(axis=0, dtype=np.float64) for i in kept])

    def run() -> list[int]:
        concepts = concept_vectors(ancestors)
        kept, x = term_vectors(train)
        model = LinearRegression().fit(x, concepts[np.array(gold)[kept]])
        kept, x = term_vectors(dev)
        predicted = np.full(len(dev), root)
        predicted[kept] = np.array(allowed)[cosine_similarity(model.predict(x), concepts[allowed]).argmax(axis=1)]
        return predicted.tolist()

    run()  # loads the libraries
    start = process_time()
    predicted = run()
    return process_time() - start, predicted


arguments = {name.lower(): value for name, value in json.load(sys.stdin).items()}
seconds, answer = globals()[sys.argv[1]](**arguments)
json.dump({"seconds": seconds, "answer": answer}, sys.stdout)
