"""Tell test code from the rest, by each language's conventions."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.code.regions import Regions

_FOLDER = (
    r"(?i:__(tests|mocks|fixtures)__|tests?|specs?|e2e|testdata|cypress|(integration|unit)[_-]?tests?|test_driver)"
    r"|\w+\.\w*Tests?|[a-zA-Z]*[a-z](UI)?Tests?|testFixtures"
)
_FILE = (
    r"test_.*|conftest\.py|tests?\.(py|rs)|.*[._-](test|spec|tests|unittest|cy|e2e-spec|test-d|tftest)\.\w+"
    r"|.*[a-z0-9](Tests?|Spec|IT)\.(java|kt|scala|groovy|cs|fs|swift|php|m)|.*\.(t|bats)"
)
_RUST_TEST = r"#\[(cfg\((all\()?test\b|(\w+::)*test\b)"


def is_test_file(path: str) -> bool:
    *folders, name = path.split("/")
    return bool(re.fullmatch(_FILE, name)) or any(re.fullmatch(_FOLDER, folder) for folder in folders)


def test_lines(text: str, regions: Regions) -> list[range]:
    """Return the lines of the tests that Rust keeps beside the code."""
    if regions.language != "rust":
        return []
    found = []
    for mark in re.finditer(_RUST_TEST, text):
        node = next(
            (each for each in regions.nodes_at(mark.start()) if each.kind() == "attribute_item"), None
        )
        while node and node.kind().endswith(("attribute_item", "comment")):
            node = node.next()
        if node:
            found.append(range(node.range().start.line + 1, node.range().end.line + 2))
    return found
