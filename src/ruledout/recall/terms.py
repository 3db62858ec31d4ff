"""Turn text into the terms that search compares."""

import re

import Stemmer

_STEMMER = Stemmer.Stemmer("english")


def words(text: str) -> list[str]:
    return re.findall(r"\w+[+#]*", text)


def term(word: str) -> str:
    return str(_STEMMER.stemWord(word.lower()))
