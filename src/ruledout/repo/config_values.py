"""Check each setting's value, and give it the form that Config holds."""

import os
import sys
from typing import Annotated, Any, Literal

import msgspec

from ruledout.errors import RuledoutError
from ruledout.locales.translation import languages, phrase, tr
from ruledout.repo.root import Repo

_PATHS = (tuple[str, ...], phrase("a list of paths in quotes"))
_SWITCH = (bool, phrase("true or false"))
# Key -> its type, and that type in words.
KINDS: dict[str, tuple[Any, str]] = {
    "store": (Annotated[str, msgspec.Meta(min_length=1)], phrase("a folder's path in quotes")),
    "sources": _PATHS,
    "lang": (Literal[languages()], phrase("{others} or {last}")),
    "context_files": _PATHS,
    "max_context_records": (
        Annotated[int, msgspec.Meta(ge=0, le=sys.maxsize)],
        phrase("a whole number of records, such as 40, or 0 for none"),
    ),
    "index": _SWITCH,
    "auto_sync": _SWITCH,
    "end_of_turn": _SWITCH,
    "capture": (Literal["auto", "review", "off"], phrase('"auto", "review" or "off"')),
    "model": (str, phrase("a model's name in quotes")),
    "lifetimes": (
        dict[Literal["rejected", "decision", "constraint"], Annotated[int, msgspec.Meta(ge=1)]],
        phrase("a table that gives rejected, decision or constraint 1 or more days"),
    ),
}


def checked(
    repo: Repo | None, file: str, written: dict[str, Any], our_keys: dict[str, str]
) -> dict[str, Any]:
    """Return a file's settings under our keys. Errors name the key as this file spells it."""
    settings = {}
    for name, key in our_keys.items():
        try:
            if name in written and key in KINDS:
                settings[key] = _converted(repo, key, written[name])
        except msgspec.ValidationError:
            *others, last = (f'"{code}"' for code in languages())
            wanted = tr(KINDS[key][1], others=", ".join(others), last=last)
            raise RuledoutError(
                tr("{file}: `{key}` is wrong. Use {wanted}.", file=file, key=name, wanted=wanted)
            ) from None
        except RuledoutError as error:
            raise RuledoutError(f"{file}: `{name}`: {error}") from None
    return settings


def folded(table: dict[str, Any]) -> dict[str, Any]:
    """Return the table with keys such as `Auto-Sync` spelt as ours are."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def _converted(repo: Repo | None, key: str, value: object) -> object:
    """Return a value as Config holds it, forgiving letter case and a lone path where a list belongs.

    Paths are kept inside the repository, if there is one.
    """
    if isinstance(value, dict):
        value = folded(value)
    elif isinstance(value, str) and key in ("lang", "capture"):
        value = value.strip().lower()
    elif isinstance(value, str) and key in ("sources", "context_files"):
        value = [value]
    converted = msgspec.convert(value, KINDS[key][0], strict=False)
    if repo is None:
        return converted
    if key == "store":
        return _folder(repo, converted)
    if key == "sources":
        return tuple(_folder(repo, path) for path in converted)
    if key == "context_files":
        return tuple(_instruction_file(repo, path) for path in converted)
    return converted


def _folder(repo: Repo, path: str) -> str:
    folder = repo.relative(repo.inside(path.strip().replace("\\", "/")))
    if not folder:
        raise RuledoutError(tr("names the repository itself. Name a folder inside it."))
    return folder


def _instruction_file(repo: Repo, path: str) -> str:
    path = path.strip().replace("\\", "/")
    # A file that links outside is refused only when it is used, so that lookups and hooks still work.
    repo.inside(os.path.dirname(path))
    return path
