"""Load what judging a turn will need while git is still searching a large work tree for its changes."""

from __future__ import annotations

from ruledout import lazy
from ruledout.check.blobs import Blobs
from ruledout.ecosystems import syntax
from ruledout.guard.rulebook import Rulebook
from ruledout.rules.all_kinds import kind_named

_PARSING_KINDS = {"import", "symbol", "pattern", "rule"}


def load_ahead(rulebook: Rulebook, blobs: Blobs) -> None:
    blobs.start()
    lazy.module("guard.introduced")
    for name in rulebook.kinds:
        kind_named(name)
    if not _PARSING_KINDS.isdisjoint(rulebook.kinds):
        syntax.parse("", "json")
    if "regex" in rulebook.kinds:
        __import__("regex")
