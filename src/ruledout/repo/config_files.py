"""Read `.ruledout.toml`, laid key by key over `.porque.json`, and the user's own `config.toml`."""

import json
import os
import sys
import tomllib
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec

from ruledout.errors import RuledoutError
from ruledout.locales.translation import ENGLISH, languages, phrase, tr
from ruledout.repo.config import DEFAULT_LIFETIMES, Config
from ruledout.repo.files import BOM, MEGABYTE, read_text
from ruledout.repo.root import CONFIG_FILE, PORQUE_CONFIG_FILE, Repo
from ruledout.repo.state import user_config_file

_PORQUE_DEFAULTS = {
    "decisionsDir": "decisions",
    "contextFiles": ["CLAUDE.md"],
    "lang": "es",
    "model": "sonnet",
    "maxContextDecisions": 40,
}
_PORQUE_KEYS = {
    "decisionsDir": "store",
    "contextFiles": "context_files",
    "lang": "lang",
    "model": "model",
    "maxContextDecisions": "max_context_records",
    "autoSync": "auto_sync",
}
_REQUIRES = "requires"
_PATHS = (tuple[str, ...], phrase("a list of paths in quotes"))
_SWITCH = (bool, phrase("true or false"))
# Key -> its type, and that type in words.
_KINDS: dict[str, tuple[Any, str]] = {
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
_USER_KEYS = ("sources", "lang", "end_of_turn", "model", "lifetimes")


def read_config(repo: Repo) -> Config:
    """Return the settings of both files. Raises RuledoutError for one that is wrong."""
    own = _own_settings(repo)
    requires = _requirement(own)
    complaint = "" if requires is None else _complaint_about(requires)
    try:
        settings = _checked_settings(repo, own)
    except RuledoutError as error:  # the value may be right for the release that `requires` names
        raise RuledoutError(f"{error} {complaint}".strip()) from None
    return Config(**settings, unmet_requirement=requires if complaint else None)


def _requirement(own: dict[str, Any]) -> str | None:
    """Return `requires`, or "" if it is no text. Unlike any other wrong value, that leaves the records in force."""
    written = own.get(_REQUIRES)
    if written is None:
        return None
    return written.strip() if isinstance(written, str) else ""


def _complaint_about(requires: str) -> str:
    from ruledout.repo.required_version import (
        complaint,
    )  # slow to import, and most configs have no use for it

    return complaint(requires)


def _checked_settings(repo: Repo, own: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if porque := _porque_settings(repo):
        settings = _checked(repo, PORQUE_CONFIG_FILE, porque, _PORQUE_KEYS)
        settings |= {"is_porque": True, "index": True}
    settings |= _checked(repo, CONFIG_FILE, own, {key: key for key in _KINDS})
    settings["lifetimes"] = DEFAULT_LIFETIMES | settings.get("lifetimes", {})
    return settings


def read_user_settings() -> dict[str, Any]:
    """Return the settings of the user's own file, whose paths may lead anywhere. Raises RuledoutError."""
    return _checked(None, user_config_file(), _user_table(), {key: key for key in _USER_KEYS})


def unknown_user_settings() -> list[str]:
    return [key for key in _user_table() if key not in _USER_KEYS]


def configured_language(repo: Repo) -> str:
    """Return `lang` alone, or English if it cannot be read, so that help and the config's own errors can use it."""
    try:
        if repo.is_personal:
            return str(read_user_settings().get("lang", ENGLISH))
        written = _own_settings(repo).get("lang") or _porque_settings(repo).get("lang", ENGLISH)
        return str(_converted(repo, "lang", written))
    except (RuledoutError, msgspec.ValidationError):
        return ENGLISH


def unknown_settings(repo: Repo) -> list[str]:
    """Return the keys that we do not know. They are no error, since a teammate's newer release may."""
    return [key for key in _own_settings(repo) if key not in (*_KINDS, _REQUIRES)]


def _own_settings(repo: Repo) -> dict[str, Any]:
    return _folded(_read(repo, CONFIG_FILE, tomllib.loads) or {})


def _user_table() -> dict[str, Any]:
    file = user_config_file()
    return _folded(_parsed(file, file, tomllib.loads)) if os.path.lexists(file) else {}


def _porque_settings(repo: Repo) -> dict[str, Any]:
    """Return Porque's settings laid over its defaults, or none if it has no file here."""
    written = _read(repo, PORQUE_CONFIG_FILE, json.loads)
    if written is None:
        return {}
    return _PORQUE_DEFAULTS | {name: value for name, value in written.items() if value is not None}


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    """Return the table with keys such as `Auto-Sync` spelt as ours are."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def _read(repo: Repo, name: str, parse: Callable[[str], object]) -> dict[str, Any] | None:
    if not os.path.lexists(repo.path(name)):
        return None
    return _parsed(name, repo.inside(name), parse)


def _parsed(name: str, path: str, parse: Callable[[str], object]) -> dict[str, Any]:
    try:
        parsed = parse(read_text(path, MEGABYTE).removeprefix(BOM))
    except (ValueError, RecursionError) as error:
        raise RuledoutError(
            tr("{file}: cannot be parsed: {cause}. Correct that line.", file=name, cause=error)
        ) from None
    if not isinstance(parsed, dict):
        raise RuledoutError(tr("{file}: must hold one object of settings. Start it with {{}}.", file=name))
    return parsed


def _checked(
    repo: Repo | None, file: str, written: dict[str, Any], our_keys: dict[str, str]
) -> dict[str, Any]:
    """Return a file's settings under our keys. Errors name the key as this file spells it."""
    checked = {}
    for name, key in our_keys.items():
        try:
            if name in written:
                checked[key] = _converted(repo, key, written[name])
        except msgspec.ValidationError:
            *others, last = (f'"{code}"' for code in languages())
            wanted = tr(_KINDS[key][1], others=", ".join(others), last=last)
            raise RuledoutError(
                tr("{file}: `{key}` is wrong. Use {wanted}.", file=file, key=name, wanted=wanted)
            ) from None
        except RuledoutError as error:
            raise RuledoutError(f"{file}: `{name}`: {error}") from None
    return checked


def _converted(repo: Repo | None, key: str, value: object) -> object:
    """Return a value as Config holds it, forgiving letter case and a lone path where a list belongs.

    Paths are kept inside the repository, if there is one.
    """
    if isinstance(value, dict):
        value = _folded(value)
    elif isinstance(value, str) and key in ("lang", "capture"):
        value = value.strip().lower()
    elif isinstance(value, str) and key in ("sources", "context_files"):
        value = [value]
    converted = msgspec.convert(value, _KINDS[key][0], strict=False)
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
