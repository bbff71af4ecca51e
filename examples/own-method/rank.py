"""Scores each candidate term by its frequency, times its length to some power.

Usage: python3 rank.py CANDIDATES.tsv OUT.tsv POWER
"""

import csv
import sys


def score(candidate: dict[str, str], power: float) -> float:
    """Returns a higher number for a likelier term."""
    return float(int(candidate["frequency"]) * int(candidate["length"]) ** power)


def main(candidates_path: str, out_path: str, power: str) -> None:
    with open(candidates_path, encoding="utf-8", newline="") as file:
        candidates = list(csv.DictReader(file, delimiter="\t"))
    with open(out_path, "w", encoding="utf-8", newline="") as file:
        out = csv.writer(file, delimiter="\t")
        out.writerow(["term", "score"])
        out.writerows([c["term"], score(c, float(power))] for c in candidates)


if __name__ == "__main__":
    main(*sys.argv[1:])
