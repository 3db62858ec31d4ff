"""Read the records as a commit or the index holds them, by that tree's own config."""

import contextlib
import os
import posixpath
import tempfile

from ruledout.check.trees import Tree
from ruledout.errors import RuledoutError
from ruledout.memory.memory import Memory
from ruledout.records.adr.folders import POINTER_FILES
from ruledout.records.facts import Facts
from ruledout.records.folders import (
    Folders,
    adr_scope_of,
    is_in,
    is_record_name,
    list_files,
    parse_file,
    read_file,
    record_folders,
)
from ruledout.records.record import Record
from ruledout.records.scopes import ancestors
from ruledout.records.states import with_states
from ruledout.records.tripwires import fired
from ruledout.repo.config import Config
from ruledout.repo.config_files import read_config
from ruledout.repo.root import CONFIG_FILE, DEFAULT_STORE, PORQUE_CONFIG_FILE, Repo, real_path


def records_in(tree: Tree, memory: Memory, current: list[Record]) -> list[Record]:
    """Return the tree's records with today's states. `current` is the work tree's, which saves most parsing."""
    config, folders = _settings(tree, memory)
    has_same_rules = config.lifetimes == memory.config.lifetimes and config.store == memory.config.store
    # The cache adds links that other files name, so a linked record is no longer what its own file says.
    parsed = {r.file: r for r in current if has_same_rules and not (r.supersedes or r.superseded_by)}
    records = []
    for file, content in _contents(tree, memory, folders).items():
        is_read_alike = adr_scope_of(file, folders) == adr_scope_of(file, memory.layout)
        if file in parsed and is_read_alike and _on_disk(memory.repo, file) == content:
            records.append(parsed[file])
            continue
        with contextlib.suppress(RuledoutError):  # what could not be read then was not in force then
            if record := parse_file(content, file, config, folders):
                records.append(record)
    return _with_states(records, tree, memory.today)


def submodules_with_records(tree: Tree, memory: Memory) -> list[str]:
    """Return the tree's submodules in which its config looks for records."""
    folders = _settings(tree, memory)[1] if tree.submodules else {}
    return [
        submodule
        for submodule in tree.submodules
        if any(submodule in ancestors(folder) or folder in ancestors(submodule) for folder in folders)
    ]


def _settings(tree: Tree, memory: Memory) -> tuple[Config, Folders]:
    """Return the tree's config and record folders. Both are found on disk, so this writes out an outline."""
    names = (CONFIG_FILE, PORQUE_CONFIG_FILE, *POINTER_FILES)
    settings = tree.read(path for path in tree.files if posixpath.basename(path) in names)
    pages = [path for path in tree.files if is_record_name(path)]
    folders = {*map(posixpath.dirname, (*settings, *pages)), *tree.submodules}
    with tempfile.TemporaryDirectory(prefix="ruledout-") as folder:
        outline = Repo(root=real_path(folder))
        for path in folders:
            with contextlib.suppress(OSError, RuledoutError):  # a name that this system cannot hold
                os.makedirs(outline.inside(path), exist_ok=True)
        for path in _names_beside_numbered(pages, tree) - folders:
            with contextlib.suppress(OSError, RuledoutError):
                open(outline.inside(path), "wb").close()
        try:
            for path, content in settings.items():
                with open(outline.inside(path), "wb") as file:
                    file.write(content)
            config = read_config(outline).but(shared=memory.config.shared)
        except (OSError, RuledoutError):  # the branch may be the one that mends it
            config = memory.config
        return config, record_folders(outline, config)[0]


def _names_beside_numbered(pages: list[str], tree: Tree) -> set[str]:
    """List what lies beside numbered pages, since their share of a folder tells whether it holds ADRs."""
    numbered = (page for page in pages if any(map(str.isdigit, posixpath.basename(page))))
    folders = set(map(posixpath.dirname, numbered)) - {"", DEFAULT_STORE}
    starts = tuple(f"{folder}/" for folder in folders)
    inside = (path for path in tree.files if path.startswith(starts))
    return {name for path in inside for name in ancestors(path) if posixpath.dirname(name) in folders}


def _contents(tree: Tree, memory: Memory, folders: Folders) -> dict[str, bytes]:
    """Return the tree's record files, and as they are on disk, those of its submodules and of shared folders."""
    repo = memory.repo
    candidates = [path for path in tree.files if is_record_name(path)]
    files: dict[str, str] = {}
    for folder in folders:
        for real in {folder, repo.relative(folder) or folder}:  # the store may be a link
            below = (path[len(real) :] for path in candidates if path.startswith(f"{real}/"))
            files |= {real + rest: folder + rest for rest in below if "/." not in rest}
    contents = {files[path]: content for path, content in tree.read(files).items()}
    if beyond := (*tree.submodules, *memory.config.shared):
        shared = (
            file for file in list_files(repo, folders).files if is_in(beyond, file) and file not in contents
        )
        contents |= {file: content for file in shared if (content := _on_disk(repo, file))}
    return contents


def _on_disk(repo: Repo, file: str) -> bytes | None:
    try:
        return read_file(repo, file)
    except RuledoutError:
        return None


def _with_states(records: list[Record], tree: Tree, today: str) -> list[Record]:
    def read(path: str) -> str | None:
        content = tree.read([path]).get(path)
        return None if content is None else content.decode("utf-8-sig", "replace")

    facts = Facts(lambda: [*tree.files, *tree.submodules], read)
    return with_states(records, today, lambda record: fired(record, facts))
