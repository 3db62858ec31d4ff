"""Import a registry's module when it is first needed, so that a hook pays only for what it uses."""

import sys
from types import ModuleType


def module(name: str) -> ModuleType:
    """Return one of our modules, by its name below `ruledout`. `importlib` is itself slow to import."""
    __import__(f"ruledout.{name}")
    return sys.modules[f"ruledout.{name}"]
