"""Turn text into terms: stems without accents, the parts of names, and pairs of CJK characters."""

from __future__ import annotations

from functools import cache

import Stemmer

from ruledout.text.late_regex import late
from ruledout.text.plain import runs_in

ENGLISH = "english"
LANGUAGES = (ENGLISH, "spanish", "german")
"""Those with word forms of their own. Any other text is treated as English."""

# How much a word says by itself. The lists in words/ sort the common ones.
GRAMMAR, EVERYDAY, ORDINARY, RARE = 0.0, 0.2, 0.5, 1.0

BETWEEN_ITEMS = "|"
"""Stands between the terms of one keyword and those of the next. It is no term itself."""

# Letters and digits, joined by . _ or -, and the ending of C++ or C#.
_WORD = late(r"[^\W_]+(?:[._-][^\W_]+)*(?:\+\+|#(?!\w))?")
_ONE_PIECE = frozenset(("javascript", "typescript", "github", "gitlab", "mysql", "nosql", "graphql", "oauth"))
_LONGEST_WORD = 80


def words_in(text: str) -> list[str]:
    """As written. `node.js`, `C++` and `snake_case` are one word each."""
    if text.isascii():
        return [text] if text.isalnum() else _spaced_words(text)
    import unicodedata
    from itertools import groupby

    found: list[str] = []
    for script, characters in groupby(unicodedata.normalize("NFKC", text), script_of):
        run = "".join(characters)
        if not script:
            found += _spaced_words(run)
        elif script == "katakana":  # a loan word, whose final long vowel is optional
            found.append(run.rstrip("ー") or run)
        else:
            found += (run[i : i + 2] for i in range(max(len(run) - 1, 1)))
    return found


def parts_of(word: str) -> list[str]:
    """In lower case. Joined, they are the word however it was punctuated."""
    if word.isalpha() and word[1:].islower():
        return [word[:_LONGEST_WORD].casefold()]
    return [part.casefold() for piece in _pieces(word[:_LONGEST_WORD]) for part in _humps(piece) if part]


def stem(word: str, language: str) -> str:
    if word.isascii():
        return str(_stemmer(language).stemWord(word))
    if script_of(word[0]):
        return word
    import unicodedata

    # Accents go first, since people leave them out.
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    return str(_stemmer(language).stemWord(bare))


def term(word: str) -> str:
    """For comparing two texts directly, where no index knows their language."""
    return stem("".join(parts_of(word)), ENGLISH)


def script_of(character: str) -> str:
    """Empty for a script that puts spaces between words."""
    if character < "\u3040":
        return ""
    if character <= "\u309f":
        return "hiragana"
    if "\u30a1" <= character <= "\u30ff" and character != "・":
        return "katakana"
    return "han" if "\u3400" <= character <= "\u9fff" or "\uac00" <= character <= "\ud7af" else ""


def _spaced_words(text: str) -> list[str]:
    """Most texts have no word that it takes the pattern to find, and compiling that costs more than all else."""
    plain = list(filter(None, (run.strip("._-") for run in runs_in(text, "._-+#"))))
    is_plain = all(run.isalnum() or all(map(str.isalnum, _pieces(run))) for run in plain)
    return plain if is_plain else _WORD.findall(text)


def _pieces(word: str) -> list[str]:
    return word.replace(".", "-").replace("_", "-").split("-")


def _humps(piece: str) -> list[str]:
    """`parseHTTPHeader2` is parse, HTTP, Header and 2. `URLs`, `S3` and `log4j` stay whole."""
    if piece.lower() in _ONE_PIECE or (piece.isalpha() and (piece.islower() or piece.isupper())):
        return [piece]
    digits_start = len(piece.rstrip("0123456789"))
    cuts = [
        i
        for i in range(1, digits_start)
        if piece[i].isupper()
        and (piece[i - 1].islower() or (piece[i + 1 : i + 2].islower() and piece[i + 1 :] != "s"))
    ]
    cuts += [digits_start] if 4 <= digits_start < len(piece) else []
    return [piece[start:end] for start, end in zip([0, *cuts], [*cuts, len(piece)], strict=True)]


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)
