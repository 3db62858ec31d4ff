"""Read back the values that the cache keeps as bytes."""

from __future__ import annotations

import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DamagedCache(Exception):  # noqa: N818
    """The cache holds bytes that we did not write."""


def unpacked(packed: bytes) -> Any:
    try:
        return marshal.loads(packed)
    except (ValueError, EOFError, TypeError) as error:
        raise DamagedCache(error) from None
