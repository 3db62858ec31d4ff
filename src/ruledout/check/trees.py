"""The repository's files as a commit or the index holds them."""

from collections.abc import Iterable

from ruledout.repo import git
from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.repo.root import Repo

PLAIN_MODES = ("100644", "100755")
_SUBMODULE_MODE = "160000"


class Tree:
    def __init__(self, repo: Repo, commit: str | None) -> None:
        """Without a commit, the index."""
        self._repo = repo
        self.blobs: dict[str, str] = {}
        """Each plain file's object id, by its path from the root."""
        self.submodules: list[str] = []
        listing = ("ls-tree", "-r", "-z", commit) if commit else ("ls-files", "--stage", "-z")
        for entry in git.run(repo, *listing).split("\0")[:-1]:
            about, _, path = entry.partition("\t")
            mode, *words = about.split()
            if mode in PLAIN_MODES:
                self.blobs[path] = words[1 if commit else 0]
            elif mode == _SUBMODULE_MODE:
                self.submodules.append(path)

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        wanted = {path: self.blobs[path] for path in paths if path in self.blobs}
        contents = read_blobs(self._repo, wanted.values())
        return {path: contents[blob] for path, blob in wanted.items() if blob in contents}


def read_blobs(repo: Repo, blobs: Iterable[str]) -> dict[str, bytes]:
    """By object id, leaving out those past the size limit."""
    asked = "".join(f"{blob}\n" for blob in set(blobs)).encode()
    if not asked:
        return {}
    sizes = {}
    for line in git.run_bytes(repo, "cat-file", "--batch-check", stdin=asked).decode().splitlines():
        blob, *_, size = line.split()
        if not size.isdecimal():
            raise git.GitError(f"git has no object {blob}. Run `git fetch`, or clone again.")
        if int(size) <= MAX_FILE_BYTES:
            sizes[blob] = int(size)
    output = git.run_bytes(repo, "cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in sizes).encode())
    contents, end = {}, -1
    for blob, length in sizes.items():
        start = output.index(b"\n", end + 1) + 1  # past the header line
        end = start + length
        contents[blob] = output[start:end]
    return contents
