"""Writes en.txt.gz and fr.txt.gz, the word frequencies that package general embeds.

    pip install wordfreq==3.1.1
    python3 make_tables.py

A table opens with its credit, in lines that begin with "#". Every other line is a
band of words that are equally frequent: a number n, then the words that occur
10^(-n/100) times for each word of text, all parted by spaces.
"""

import gzip
import re
from importlib.metadata import version
from pathlib import Path

from wordfreq import get_frequency_list  # type: ignore[import-not-found,unused-ignore]

LANGUAGES = ("en", "fr")

# The last band that is kept: words that occur once in ten million.
LAST_BAND = 700

# Numbers, signs, addresses and other scripts say nothing of a term's words.
WORD = re.compile(r"[a-zà-öø-ÿœ]+")

CREDIT = """\
# Word frequencies from wordfreq {version}, by Robyn Speer: https://github.com/rspeer/wordfreq
# Licence: Creative Commons Attribution-ShareAlike 4.0, https://creativecommons.org/licenses/by-sa/4.0/
# Changed for termhood: rare words, and words that hold anything but Latin letters, are left out.
# Its sources include Wikipedia, Google Books Ngrams (http://books.google.com/ngrams), OpenSubtitles,
# ParaCrawl, the Leeds Internet Corpus, and SUBTLEX, freely available data by Marc Brysbaert et al.
"""


def table(language: str) -> str:
    """Returns the text of one language's table."""
    lines = [CREDIT.format(version=version("wordfreq"))]
    bands: list[list[str]] = get_frequency_list(language, wordlist="large")
    for number, band in enumerate(bands[: LAST_BAND + 1]):
        words = sorted(word for word in band if WORD.fullmatch(word))
        if words:
            lines.append(f"{number} {' '.join(words)}\n")
    return "".join(lines)


def main() -> None:
    """Writes each table beside this script, with no date, so that its bytes never change."""
    for language in LANGUAGES:
        path = Path(__file__).with_name(f"{language}.txt.gz")
        path.write_bytes(gzip.compress(table(language).encode(), mtime=0))


if __name__ == "__main__":
    main()
