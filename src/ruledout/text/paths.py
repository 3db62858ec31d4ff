"""Find what may be a path in prose."""

import re

# A relative path or glob, but no part of an address, of an absolute path, or of a template such as `a/<name>`.
PATH = re.compile(r"(?<![\w/.:@~$<>{}*-])(?:\./)?(\.?\w[\w.-]*(?:/[\w.*-]*)*)(?![\w/.*-]*[<{$(\[])", re.ASCII)


def fixed_part(path: str) -> str:
    """Return a path up to its first folder or name that has a wildcard."""
    return re.sub(r"/[^/]*\*.*", "", path).rstrip("/")
