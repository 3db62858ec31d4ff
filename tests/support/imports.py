"""Read which modules each of ours imports, and where."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

import ruledout

PACKAGE = Path(ruledout.__file__).parent


class Import(NamedTuple):
    module: str
    """Ours by its whole name, a library by its first."""
    line: int
    is_in_function: bool


@cache
def our_trees():
    return {file: ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py")}


@cache
def our_imports():
    """Return module -> what it imports at run time, which leaves out what only mypy reads."""
    trees = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): tree
        for file, tree in our_trees().items()
    }
    return {name: list(imports_in(tree, trees)) for name, tree in trees.items()}


def imports_in(node, ours, is_in_function=False):
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    for module in dict.fromkeys(_named(node, ours)):
        yield Import(module, node.lineno, is_in_function)
    is_in_function = is_in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for child in children:
        yield from imports_in(child, ours, is_in_function)


def _named(node, ours):
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name if alias.name in ours else alias.name.partition(".")[0]
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            candidates = (f"{node.module}.{alias.name}", node.module)
            yield next((name for name in candidates if name in ours), node.module.partition(".")[0])


def reached_from(*modules, through_functions):
    """Return these modules and all that they import, directly or not."""
    reached, pending = set(), list(modules)
    while pending:
        module = pending.pop()
        if module not in reached:
            reached.add(module)
            imports = our_imports().get(module, ())
            pending += [each.module for each in imports if through_functions or not each.is_in_function]
    return reached
