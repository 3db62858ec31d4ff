"""Read `.ruledout.toml`, laid key by key over `.porque.json`."""

import json
import os
import tomllib
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec

from ruledout.errors import RuledoutError
from ruledout.repo.config import DEFAULT_LIFETIMES, Config
from ruledout.repo.files import BOM, MEGABYTE, read_text
from ruledout.repo.root import CONFIG_FILE, PORQUE_CONFIG_FILE, Repo

_PORQUE_DEFAULTS = {
    "store": "decisions",
    "context_files": ["CLAUDE.md"],
    "lang": "es",
    "model": "sonnet",
    "max_context_records": 40,
    "index": True,
}
_PORQUE_KEYS = {
    "decisionsDir": "store",
    "contextFiles": "context_files",
    "lang": "lang",
    "model": "model",
    "maxContextDecisions": "max_context_records",
    "autoSync": "auto_sync",
}
_KINDS: dict[str, Any] = {
    "store": Annotated[str, msgspec.Meta(min_length=1)],
    "sources": tuple[str, ...],
    "lang": Literal["en", "es"],
    "context_files": tuple[str, ...],
    "max_context_records": Annotated[int, msgspec.Meta(ge=0)],
    "index": bool,
    "auto_sync": bool,
    "capture": Literal["auto", "review", "off"],
    "model": str,
    "lifetimes": dict[Literal["rejected", "decision", "constraint"], Annotated[int, msgspec.Meta(ge=1)]],
}
_EXPECTED = {"lang": '"en" or "es"', "capture": '"auto", "review" or "off"'}


def read_config(repo: Repo) -> Config:
    settings: dict[str, Any] = {}
    porque = _read(repo, PORQUE_CONFIG_FILE, json.loads)
    if porque is not None:
        ours = {_PORQUE_KEYS[key]: porque[key] for key in _PORQUE_KEYS if porque.get(key) is not None}
        settings = {**_checked(repo, PORQUE_CONFIG_FILE, _PORQUE_DEFAULTS | ours), "is_porque": True}
    settings |= _checked(repo, CONFIG_FILE, _own_settings(repo))
    settings["lifetimes"] = DEFAULT_LIFETIMES | settings.get("lifetimes", {})
    return Config(**settings)


def unknown_settings(repo: Repo) -> list[str]:
    """Not an error, since a teammate's newer release may know them."""
    return [key for key in _own_settings(repo) if key not in _KINDS]


def _own_settings(repo: Repo) -> dict[str, Any]:
    return _folded(_read(repo, CONFIG_FILE, tomllib.loads) or {})


def _folded(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def _read(repo: Repo, name: str, parse: Callable[[str], object]) -> dict[str, Any] | None:
    if not os.path.lexists(repo.path(name)):
        return None
    try:
        parsed = parse(read_text(repo.inside(name), MEGABYTE).removeprefix(BOM))
    except (ValueError, RecursionError) as error:
        raise RuledoutError(f"{name}: cannot be parsed: {error}. Correct that line.") from None
    if not isinstance(parsed, dict):
        raise RuledoutError(f"{name}: must hold one object of settings. Start it with {{}}.")
    return parsed


def _checked(repo: Repo, name: str, settings: dict[str, Any]) -> dict[str, Any]:
    checked = {}
    for key in settings.keys() & _KINDS.keys():
        try:
            checked[key] = _converted(repo, key, settings[key])
        except msgspec.ValidationError as error:
            cure = f"Use {_EXPECTED[key]}" if key in _EXPECTED else "Correct or remove it"
            raise RuledoutError(f"{name}: `{key}` is wrong: {error}. {cure}.") from None
        except RuledoutError as error:
            raise RuledoutError(f"{name}: `{key}`: {error}") from None
    return checked


def _converted(repo: Repo, key: str, value: object) -> object:
    if isinstance(value, dict):
        value = _folded(value)
    elif isinstance(value, str) and key in _EXPECTED:
        value = value.strip().lower()
    elif isinstance(value, str) and key in ("sources", "context_files"):
        value = [value]
    converted = msgspec.convert(value, _KINDS[key], strict=False)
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
        raise RuledoutError("names the repository itself. Name a folder inside it.")
    return folder


def _instruction_file(repo: Repo, path: str) -> str:
    path = path.strip().replace("\\", "/")
    repo.inside(path)
    return path
