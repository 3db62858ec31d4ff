"""Tell Python where our own modules are. Its search for the sixty that a hook imports is a twelfth of the run.

Only finding is cut short. Loading, bytecode and tracebacks are as ever.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec, SourceFileLoader
else:  # `importlib` is itself slow to import
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import SourceFileLoader


class _OwnModules:
    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        """Return None for what is left to the usual search."""
        if not path or not name.startswith("ruledout."):
            return None
        place = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        for file, folders in ((f"{place}.py", None), (f"{place}{os.sep}__init__.py", [place])):
            if os.access(file, os.F_OK):
                spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
                spec.has_location, spec.submodule_search_locations = True, folders
                return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, _OwnModules())
