"""Choose the folder whose records answer a call.

The first of these decides: the call's `root`, `--root`, WHYNOT_ROOT, the project that the server was started
in, and the client's roots. VS Code starts a user's own server in the home folder, so only its roots tell.
"""

import os
from dataclasses import dataclass, replace
from typing import Annotated, Self

from mcp.server.mcpserver import Context, ListRoots, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ListRootsResult

from ruledout.locales.translation import tr
from ruledout.repo import consent
from ruledout.repo.root import Repo, find_repo, has_records, real_path
from ruledout.repo.uris import path_of

NOT_SET_UP = (
    "ruledout is not set up in this folder, so nothing was read or recorded. Carry on without it. "
    "Only the user should choose to set it up, with `ruledout init`."
)
_WHYNOT_ROOT = "WHYNOT_ROOT"


@dataclass(frozen=True, kw_only=True)
class Workspace:
    start: str
    needs_store: bool
    """True where WHYNOT_ROOT named `start`."""
    needs_roots: bool
    """True where `start` is no project, and nobody chose it."""
    for_user: bool
    client_roots: tuple[str, ...] = ()

    @classmethod
    def at_launch(cls, given_root: str | None, *, for_user: bool) -> Self:
        named = given_root or os.environ.get(_WHYNOT_ROOT)
        start = os.path.abspath(named or os.curdir)
        return cls(
            start=start,
            needs_store=bool(named and not given_root),
            needs_roots=not named and not _is_project(find_repo(start)),
            for_user=for_user,
        )

    def is_known_to_be_off(self) -> bool:
        return not self.needs_roots and not self._may_act(self.start)

    def folder_for(self, root: str | None, path: str | None = None) -> str:
        """Return the folder for one call, given its arguments. Raises ToolError where none may be used."""
        if root:
            folder = self._named_by_agent(root)
        elif self.needs_store:
            folder = _with_store(self.start, _WHYNOT_ROOT)
        else:
            folder = self._open_project(path or "")
        if not self._may_act(folder):
            raise ToolError(NOT_SET_UP)
        return folder

    def _may_act(self, folder: str) -> bool:
        """Tell whether the user has agreed. Their own server starts in strangers' repositories too."""
        return not self.for_user or consent.is_given(find_repo(folder), consent.SERVER)

    def _named_by_agent(self, root: str) -> str:
        """Return the folder that `root` names: one that is open anyway, or else one with a store."""
        folders = self.client_roots or (self.start,)
        folder = os.path.abspath(os.path.join(folders[0], root))
        is_open = os.path.isdir(folder) and find_repo(folder) in map(find_repo, folders)
        return folder if is_open and not self.needs_store else _with_store(folder, "`root`")

    def _open_project(self, path: str) -> str:
        """Return the client's root that holds the path, or else the only one that is in use."""
        if not self.client_roots:
            return self.start
        if os.path.isabs(path):
            for folder in sorted(self.client_roots, key=len, reverse=True):
                if find_repo(folder).relative(path) is not None:
                    return folder
        allowed = [folder for folder in self.client_roots if self._may_act(folder)]
        in_use = [folder for folder in allowed if has_records(find_repo(folder))] or allowed
        if len({find_repo(folder).root for folder in in_use}) > 1:
            raise ToolError(
                tr("Several projects are open. Give one as `root`: {folders}", folders=", ".join(in_use))
            )
        return (in_use or self.client_roots)[0]


def _is_project(repo: Repo) -> bool:
    is_home = repo.root == real_path(os.path.expanduser("~"))  # which may be a clone of dotfiles
    return not is_home and bool(repo.git_dir or has_records(repo))


def _with_store(folder: str, named_by: str) -> str:
    if not os.path.isdir(folder) or not has_records(find_repo(folder)):
        raise ToolError(
            tr(
                "{name} names {folder}, which has no store, so nothing was read or recorded. "
                "Only the user should choose to set one up, with `ruledout init`.",
                name=named_by,
                folder=folder,
            )
        )
    return folder


def _ask_for_roots(context: Context[Workspace]) -> ListRoots | None:
    """Have the framework ask the client, on every call, since the user may open another folder."""
    capabilities = context.client_capabilities
    has_roots = capabilities is not None and capabilities.roots is not None
    return ListRoots() if has_roots and context.request_context.lifespan_context.needs_roots else None


def _with_roots(
    context: Context[Workspace], answer: Annotated[ListRootsResult | None, Resolve(_ask_for_roots)]
) -> Workspace:
    roots = answer.roots if answer else []
    folders = (path_of(str(root.uri)) for root in roots)
    return replace(
        context.request_context.lifespan_context, client_roots=tuple(filter(os.path.isdir, folders))
    )


CurrentWorkspace = Annotated[Workspace, Resolve(_with_roots)]
"""A tool's parameter that the framework fills in. The model never sees it."""
