"""Which model to call."""

import os
import re

from ruledout.errors import RuledoutError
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

_FORMS = "claude[:NAME], codex[:NAME], anthropic:NAME, openai:NAME or none"
# A name may come from a clone's config and end up on a command line, so it can be neither flag nor command.
_NAME = r"[A-Za-z0-9][A-Za-z0-9._:/@+\[\]-]{0,199}"


class Model(Struct):
    backend: str
    """A key of BACKENDS."""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.backend}:{self.name}" if self.name else self.backend

    def is_available(self) -> bool:
        return BACKENDS[self.backend].is_available()


def choose_model(flag: str | None, config: Config) -> Model | None:
    """For a command that the user ran. None when they chose `none`, or there is nothing to call."""
    for text, source in (
        (flag, "--model"),
        (os.environ.get(MODEL_VARIABLE), MODEL_VARIABLE),
        (config.model, "The config's model"),
    ):
        if text:
            return parse_model(text, source)
    return next((model for name in BACKENDS if (model := Model(backend=name)).is_available()), None)


def require_model(flag: str | None, config: Config) -> Model:
    model = choose_model(flag, config)
    if model is None:
        raise RuledoutError(
            "--ask needs a model. Install and log in to `claude` or `codex`, or pass --model anthropic:NAME "
            "or --model openai:NAME."
        )
    return model


def parse_model(text: str, source: str) -> Model | None:
    """`source` says in an error where the text came from."""
    text = text.strip()
    prefix, colon, name = text.partition(":")
    backend = prefix.lower()
    if text.lower() == "none":
        return None
    if not colon and backend not in BACKENDS:
        has_only_a_key = anthropic_api.is_available() and not claude_cli.is_available()
        backend, name = "anthropic" if has_only_a_key else "claude", text
    is_well_named = re.fullmatch(_NAME, name) if name else text and backend != "openai"
    if backend not in BACKENDS or not is_well_named:
        raise RuledoutError(f"{source} is {text[:80]!r}, which names no model. Write {_FORMS}.")
    return Model(backend=backend, name=name)
