"""Read the `file:` URIs by which editors name a folder."""

import os
from urllib.parse import unquote, urlsplit


def path_of(uri: str) -> str:
    """Return the path of a `file:` URI. VS Code writes a Windows drive as `/c%3A/`."""
    parts = urlsplit(uri)
    path = unquote(parts.path)
    if os.name == "nt":
        path = f"//{parts.netloc}{path}" if parts.netloc else path.removeprefix("/")
    return os.path.normpath(path)
