"""Split code into words, quickly enough for every edit: with no regular expression and no stemmer."""

_JOINERS = "_-"
_ONLY_NAMES = bytes(
    byte if byte < 128 and (chr(byte).isalnum() or chr(byte) in _JOINERS) else ord(" ") for byte in range(256)
)


def code_words(text: str) -> set[str]:
    """Return each name in lower case, whole and in parts, with and without a plural's ending. Only ASCII counts."""
    words = []
    for name in set(names_in(text)):
        parts = parts_of_name(name)
        words += [*parts, "".join(parts)] if parts[1:] else parts
    return {*words, *map(singular, words)}


def names_in(text: str) -> list[str]:
    """Return them as written. `get_client` and `date-fns` are one name each."""
    return text.encode("ascii", "replace").translate(_ONLY_NAMES).decode().split()


def parts_of_name(name: str) -> list[str]:
    if not (name.islower() or name.isupper() or name.istitle()):
        name = "".join(
            f" {letter}" if letter.isupper() and before.islower() else letter
            for before, letter in zip(f" {name}", name, strict=False)
        )
    return name.lower().replace("_", " ").replace("-", " ").split()


def singular(word: str) -> str:
    """Take a plural's ending off. It is crude, but the same for a record and for code."""
    if word[-1:] != "s" or len(word) < 4 or word[-2] in "siuj":
        return word
    return f"{word[:-3]}y" if word.endswith("ies") else word[:-1]
