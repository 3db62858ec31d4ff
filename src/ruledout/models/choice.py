"""Choose which model to call."""

import os
import re

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.models import anthropic_api, claude_cli, codex_cli, openai_api
from ruledout.models.backend import Backend
from ruledout.repo.config import Config
from ruledout.struct import Struct

MODEL_VARIABLE = "RULEDOUT_MODEL"
BACKENDS: dict[str, Backend] = {
    "claude": claude_cli,
    "codex": codex_cli,
    "anthropic": anthropic_api,
    "openai": openai_api,
}
"""In the order in which they are tried."""

_NAME = r"[A-Za-z0-9][A-Za-z0-9._:/@+\[\]-]{0,199}"


class Model(Struct):
    backend: str
    """A key of BACKENDS."""
    name: str = ""
    provider: str = ""
    """Holds an agent's CLI to one of its providers. Neither a flag nor a config can set it."""

    def __str__(self) -> str:
        return f"{self.backend}:{self.name}" if self.name else self.backend

    def is_available(self) -> bool:
        return BACKENDS[self.backend].is_available()


def choose_model(flag: str | None, config: Config) -> Model | None:
    """Return the model for a command that the user ran. None when they chose `none`, or there is nothing to call."""
    for text, source in (
        (flag, "--model"),
        (os.environ.get(MODEL_VARIABLE), MODEL_VARIABLE),
        (config.model, tr("The config's model")),
    ):
        if text:
            return parse_model(text, source)
    for name, backend in BACKENDS.items():
        if backend.is_available():
            return Model(backend=name)
    return None


def require_model(flag: str | None, config: Config) -> Model:
    model = choose_model(flag, config)
    if model is None:
        raise RuledoutError(
            tr(
                "--ask needs a model. Install and log in to `claude` or `codex`, or pass --model anthropic:NAME "
                "or --model openai:NAME."
            )
        )
    return model


def parse_model(text: str, source: str) -> Model | None:
    """Return the model that a text names, or None for `none`. `source` says in an error where the text came from."""
    text = text.strip()
    prefix, colon, name = text.partition(":")
    backend = prefix.lower()
    if text.lower() == "none":
        return None
    if not colon and backend not in BACKENDS:
        backend, name = _backend_for_a_bare_name(), text
    has_a_default = bool(text) and backend != "openai"
    is_well_named = is_a_name(name) if name else has_a_default
    if backend not in BACKENDS or not is_well_named:
        raise RuledoutError(
            tr(
                "{source} is {value}, which names no model. "
                "Write claude[:NAME], codex[:NAME], anthropic:NAME, openai:NAME or none.",
                source=source,
                value=repr(text[:80]),
            )
        )
    return Model(backend=backend, name=name)


def is_a_name(text: str) -> bool:
    """Tell whether a text is safe on a command line, as neither flag nor command. It may be a clone's."""
    return re.fullmatch(_NAME, text) is not None


def _backend_for_a_bare_name() -> str:
    has_only_a_key = anthropic_api.is_available() and not claude_cli.is_available()
    return "anthropic" if has_only_a_key else "claude"
