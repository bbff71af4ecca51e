"""Encodes terms with the pretrained sentence encoder all-MiniLM-L6-v2, for minilm.yaml.

Usage: python3 minilm.py link ONTOLOGY.obo TRAIN.tsv MENTIONS.tsv OUT.tsv
       python3 minilm.py encode OUT.vec MENTIONS.tsv...

It needs: pip install numpy onnxruntime "tokenizers<1" huggingface_hub
The model, 90 MB in its ONNX edition, is downloaded once.
"""

import csv
import re
import sys

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 128


def encode(texts: list[str]) -> NDArray[np.float32]:
    """Returns a vector of length 1 for each text: the mean of its tokens' vectors."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    vectors = np.zeros((len(texts), 384), dtype=np.float32)
    by_length = sorted(range(len(texts)), key=lambda i: len(texts[i]))
    for start in range(0, len(texts), BATCH):
        rows = by_length[start : start + BATCH]
        batch = tokenizer.encode_batch([texts[i] for i in rows])
        ids, mask = np.array([t.ids for t in batch]), np.array([t.attention_mask for t in batch])
        tokens = model.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        sums = (tokens * mask[:, :, None]).sum(axis=1)
        vectors[rows] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return vectors


def read_mentions(path: str) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_names(path: str) -> list[tuple[str, str]]:
    """Returns each label and synonym of an OBO file that termhood wrote, with its concept."""
    names, concept = [], ""
    with open(path, encoding="utf-8") as file:
        for line in file:
            if line.startswith("id: "):
                concept = line[4:].strip()
            elif name := re.match(r'name: (.*)|synonym: "(.*)"', line):
                names.append((name[1] or name[2] or "", concept))
    return names


def link(ontology_path: str, train_path: str, mentions_path: str, out_path: str) -> None:
    """Gives each mention the concept of the nearest training mention, label or synonym."""
    names = read_names(ontology_path)
    known = {concept for _, concept in names}
    examples = [(m["mention"], c) for m in read_mentions(train_path) for c in m["concept"].split("|") if c in known] + names
    mentions = read_mentions(mentions_path)
    example_vectors = encode([text for text, _ in examples])
    with open(out_path, "w", encoding="utf-8", newline="") as file:
        out = csv.writer(file, delimiter="\t")
        out.writerow(["document", "mention_id", "concept", "score"])
        for mention, vector in zip(mentions, encode([m["mention"] for m in mentions]), strict=True):
            cosines = example_vectors @ vector
            out.writerow([mention["document"], mention["mention_id"], examples[cosines.argmax()][1], cosines.max()])


def write_vectors(out_path: str, *mention_paths: str) -> None:
    """Writes each whole mention's vector in word2vec's format, with _ for a space."""
    terms = sorted({" ".join(m["mention"].lower().split()) for path in mention_paths for m in read_mentions(path)})
    vectors = encode(terms)
    with open(out_path, "w", encoding="utf-8") as file:
        print(*vectors.shape, file=file)
        for term, vector in zip(terms, vectors, strict=True):
            print(term.replace(" ", "_"), *vector, file=file)


if __name__ == "__main__":
    if sys.argv[1] == "link":
        link(*sys.argv[2:])
    else:
        write_vectors(*sys.argv[2:])
