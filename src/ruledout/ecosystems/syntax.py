"""Parse code and YAML into syntax trees, and search them. The only module that imports ast-grep."""

from __future__ import annotations

import sys

from ruledout.ecosystems.languages import ENDINGS
from ruledout.ecosystems.use import UnparsableError
from ruledout.locales.translation import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

    from ast_grep_py import SgNode

    Node = SgNode
    Keys = tuple[str | int, ...]
    """The keys and list positions that lead to a YAML value, from its document's number down."""

_NATIVE = "ast_grep_py.ast_grep_py"
_LONG_QUOTES = {"python": ('"""', "'''"), "go": ("`",), "tsx": ("`",), "typescript": ("`",)}
_NO_BLOCK_COMMENTS = ("bash", "elixir", "haskell", "lua", "python", "ruby", "yaml")
_TEXT_KINDS = ("comment", "string", "regex", "jsx_text")


def parse(text: str, language: str) -> Node:
    """Return the tree of a text, errors and all."""
    if language not in ENDINGS:  # ast-grep would abort
        raise UnparsableError(tr("there is no grammar for {language}", language=language))
    root: Node = _ast_grep().SgRoot(text.encode(errors="replace").decode(), language).root()
    return root


def _ast_grep() -> ModuleType:
    """Load ast-grep's native module alone. Its package adds only type declarations, at a tenth of a hook's run."""
    if _NATIVE not in sys.modules:
        from importlib.machinery import ExtensionFileLoader, PathFinder  # most hooks parse nothing

        package = PathFinder.find_spec("ast_grep_py")
        spec = package and PathFinder.find_spec(_NATIVE, package.submodule_search_locations)
        if not spec or not isinstance(spec.loader, ExtensionFileLoader):  # it is installed in some other way
            return __import__("ast_grep_py")
        native = spec.loader.create_module(spec)
        spec.loader.exec_module(native)
        sys.modules[_NATIVE] = native
    return sys.modules[_NATIVE]


def has_error(root: Node) -> bool:
    return root.find(kind="ERROR") is not None


def parse_code(text: str, language: str, *, strict: bool = False) -> Node:
    """Return the tree of a file. A syntax error raises UnparsableError only with `strict`."""
    root = parse(text, language)
    if not has_error(root):
        return root
    if strict:
        raise UnparsableError(tr("it is not valid {format}", format=language))
    # The parser recovers from a comment or string that is never closed by reading its words as code.
    marks = {
        quote: text.rfind(quote) for quote in _LONG_QUOTES.get(language, ('"""',)) if text.count(quote) % 2
    }
    if language not in _NO_BLOCK_COMMENTS:
        marks["/*"] = text.rfind("*/") + 1
    unclosed = (_first_in_code(root, text, mark, start) for mark, start in marks.items())
    end = min((start for start in unclosed if start >= 0), default=None)
    return root if end is None else parse(text[:end], language)


def _first_in_code(root: Node, text: str, mark: str, start: int) -> int:
    """Find a mark as `str.find` does, but not inside a comment or a string, such as "/api/*"."""
    found, pending = text.find(mark, start), [root]
    while pending and found >= 0:
        node = pending.pop()
        first, end = span_of(node)
        if first < found < end:
            if any(word in node.kind() for word in _TEXT_KINDS):
                found = text.find(mark, end)
            else:
                pending += reversed(node.children())
    return found


def find(root: Node, *kinds: str, starting: str = "") -> list[Node]:
    """Find the nodes of these kinds whose text begins with a match of the expression `starting`."""
    if starting:
        return root.find_all(any=[{"kind": kind} for kind in kinds], regex=f"^(?:{starting})")
    return root.find_all(any=[{"kind": kind} for kind in kinds])


def matches(root: Node, pattern: str, context: str = "", selector: str = "") -> list[Node]:
    """Find the nodes that match a pattern. Raises UnparsableError for one that ast-grep refuses."""
    try:
        if context:
            return root.find_all(pattern={"context": context, "selector": selector, "strictness": "smart"})
        return root.find_all(pattern=pattern)
    except RuntimeError:
        raise UnparsableError(pattern) from None


def matches_of_rule(root: Node, config: Any) -> list[Node]:
    """Match a whole rule, given as ast-grep's config. Raises UnparsableError for one that it refuses."""
    try:
        return root.find_all(config)
    except Exception as error:  # ast-grep raises no narrower type for a key that it does not know
        raise UnparsableError(str(error).strip().splitlines()[-1].strip()) from None


def span_of(node: Node) -> tuple[int, int]:
    return node.range().start.index, node.range().end.index


def line_of(node: Node) -> int:
    return node.range().start.line + 1


def field_text(node: Node, name: str) -> str:
    field = node.field(name)
    return field.text() if field else ""


def arguments_of(call: Node) -> list[Node]:
    arguments = call.field("arguments")
    return [node for node in arguments.named_children() if node.kind() != "comment"] if arguments else []


def literal(node: Node | None) -> str:
    """Return what a string literal says. Empty for any other node."""
    if node is None or "string" not in node.kind():
        return ""
    return node.text().lstrip("rRuU").strip("\"'`")


def yaml_values(text: str) -> Iterator[tuple[Keys, str, int]]:
    """Find (keys, value, its first line) for every scalar. PyYAML takes four times as long to import."""
    root = parse(text, "yaml")
    if has_error(root):
        raise UnparsableError(tr("it is not valid {format}", format="YAML"))
    for number, document in enumerate(root.named_children()):
        yield from _yaml_values(document, (number,))


def _yaml_values(node: Node, keys: Keys) -> Iterator[tuple[Keys, str, int]]:
    kind = node.kind()
    if kind == "block_scalar":
        header, *lines = node.text().split("\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        joint = "\n" if header[0] == "|" else " "
        yield keys, joint.join(line[indent:] for line in lines), line_of(node) + 1
    elif kind == "plain_scalar":
        yield keys, node.text(), line_of(node)
    elif kind.endswith("_scalar"):
        yield keys, node.text()[1:-1], line_of(node)
    elif kind.endswith("_pair"):
        if value := node.field("value"):
            yield from _yaml_values(value, (*keys, field_text(node, "key").strip("\"'")))
    else:
        for number, child in enumerate(node.named_children()):
            yield from _yaml_values(child, (*keys, number) if kind.endswith("_sequence") else keys)
