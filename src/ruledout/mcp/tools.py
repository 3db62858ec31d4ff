"""The MCP tools and their arguments. None of them renews, accepts or makes a record permanent.

A tool's docstring is the description that the model reads.
"""

from collections.abc import Callable
from contextlib import closing
from typing import Annotated, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, ConfigDict, Field

from ruledout.audit import instruction_files
from ruledout.cache.database import DatabaseError
from ruledout.compiler.agent_prompt import agent_prompt
from ruledout.errors import RuledoutError
from ruledout.mcp import answers, recording
from ruledout.mcp.workspace import CurrentWorkspace, Workspace
from ruledout.memory.memory import Memory, open_memory
from ruledout.memory.visibility import for_agent
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.records.values import read_names
from ruledout.repo import ledger
from ruledout.repo.clock import add_days
from ruledout.repo.root import Repo, find_repo
from ruledout.repo.state import personal_views
from ruledout.rules.all_kinds import CHECK_KINDS
from ruledout.text.plain import comma_separated, size

Kind = Literal["rejected", "decision", "constraint"]
Texts = list[str] | str | None
Query = Annotated[str, Field(max_length=20_000)] | None
Root = Annotated[str | None, Field(description="Another project's folder. Rarely needed")]


class Alternative(BaseModel):
    option: str
    reason: str = ""


class Check(BaseModel):
    """The first release's two keys are typed. The rules themselves judge all others, and name the cure."""

    model_config = ConfigDict(extra="allow", json_schema_extra=lambda schema: schema.pop("description"))

    pattern: str | list[str] | None = None
    language: str | list[str] | None = None


class Examples(BaseModel):
    model_config = ConfigDict(extra="forbid")

    stop: list[str | dict[str, str]] = []
    allow: list[str | dict[str, str]] = []


_HINTS = {
    "command": " (as typed)",
    "commit": " (globs)",
    "regex": " (these two with `within`: code, comment, string, commit, subject, pull-request or branch)",
    "rule": " (both ast-grep, with `language`)",
    "change": " (with `without`)",
}
_KINDS = ", ".join(kind + _HINTS.get(kind, "") for kind in CHECK_KINDS)
_CHECKS = (
    f"Checks that stop an agent. Each has one of: {_KINDS}. "
    "Any may add scope, unless and except_tests. Such as {command: git push --force}"
)


class Tripwires(BaseModel):
    model_config = ConfigDict(extra="forbid")

    dependency: str | None = Field(None, description="Such as react>=19")
    dependency_missing: str | None = None
    path_exists: str | None = None
    path_missing: str | None = None


def decisions_check(
    workspace: CurrentWorkspace,
    query: Annotated[Query, Field(description="Words for the topic, library or approach")] = None,
    path: Annotated[str | None, Field(description="A file or folder")] = None,
    tags: Texts = None,
    type: Kind | None = None,  # noqa: A002
    root: Root = None,
) -> str:
    """Find what the team decided or ruled out, and why. Call it before proposing a library, a design or a
    change of approach. With no arguments it lists every live record."""
    folder = workspace.folder_for(root, path)
    return _look_up(
        folder, lambda memory: answers.check(memory, folder, query or "", path or "", _tuple(tags), type)
    )


def decisions_record(
    workspace: CurrentWorkspace,
    title: Annotated[str, Field(description="One line, such as: Keep sessions in Postgres, not Redis")],
    why: Annotated[str, Field(description="The user's reason. Name the condition that it depends on")] = "",
    type: Annotated[  # noqa: A002
        Kind | None, Field(description="Default: decision when `decision` is given, else rejected")
    ] = None,
    decision: Annotated[str | None, Field(description="What was chosen")] = None,
    alternatives: Annotated[list[Alternative] | None, Field(description="The options that lost")] = None,
    consequences: str | None = None,
    scope: Annotated[Texts, Field(description="Paths or globs from the root; none means everywhere")] = None,
    rejects: Annotated[Texts, Field(description="Packages, images or technologies to keep out")] = None,
    forbid: Annotated[list[Check] | None, Field(description=_CHECKS)] = None,
    revisit_when: Annotated[str | None, Field(description="What would reopen this")] = None,
    lapses_when: Annotated[Tripwires | None, Field(description="Expire as soon as one holds")] = None,
    ttl_days: Annotated[int | None, Field(ge=1, le=365, description="Days to live, at most 365")] = None,
    supersedes: Annotated[
        Texts, Field(description="Ids or files replaced, with the user's agreement")
    ] = None,
    evidence: Annotated[Texts, Field(description="Such as pr:412, commit:a3f9c2 or a URL")] = None,
    tags: Texts = None,
    keywords: Annotated[Texts, Field(description="Other words for the topic")] = None,
    author: str | None = None,
    source: str | None = None,
    confidence: Literal["high", "medium", "low"] | None = None,
    instead: Annotated[str | None, Field(description="What to do in place of what is stopped")] = None,
    examples: Annotated[
        Examples | None, Field(description="Commands or {path, text}, which are run to prove the checks")
    ] = None,
    ask: Annotated[bool, Field(description="What is stopped may be done with a person's consent")] = False,
    stated_in: Annotated[str | None, Field(description="The instruction file that has this rule")] = None,
    quote: Annotated[str, Field(description="The rule's words in that file")] = "",
    amends: Annotated[
        str | None, Field(description="A record to propose these checks and keywords for")
    ] = None,
    dry_run: Annotated[bool, Field(description="Only prove it")] = False,
    root: Root = None,
) -> str:
    """Record a lasting decision or rejection that the user made, with its reason. Not for tasks, progress
    notes or your own preferences."""
    usual_type: Kind = "decision" if decision else "rejected"
    if isinstance(evidence, str):  # a URL may hold a comma
        evidence = [evidence]
    draft = Record(
        title=title,
        why=why,
        type=type or usual_type,
        decision=decision or "",
        alternatives=tuple((each.option, each.reason) for each in alternatives or ()),
        consequences=consequences or "",
        scope=_tuple(scope),
        rejects=read_names([rejects]) if isinstance(rejects, str) else _tuple(rejects),
        forbid=tuple(check.model_dump(exclude_none=True) for check in forbid or ()),
        instead=instead,
        examples=tuple((outcome, each) for outcome, group in examples or () for each in group),
        enforce="ask" if ask else "pause",
        stated_in=stated_in,
        quote=quote,
        amends=amends,
        revisit_when=revisit_when,
        lapses_when=tuple((name, value) for name, value in lapses_when or () if value),
        supersedes=_tuple(supersedes),
        evidence=_tuple(evidence),
        tags=_tuple(tags),
        keywords=_tuple(keywords),
        author=author,
        source=source or "agent",
        confidence=confidence,
    )
    return _answer(
        find_repo(workspace.folder_for(root)),
        lambda memory: recording.record(memory, _placed(draft, memory, ttl_days), dry_run=dry_run),
    )


def compile_rules(workspace: Workspace) -> str:
    """Turn this repository's instruction files and ADRs into proved checks, for you to review."""
    if workspace.needs_roots:  # a prompt cannot ask the client for them
        return "Run `ruledout compile --prompt` in the project, and do as it says."
    return _answer(
        find_repo(workspace.folder_for(None)),
        lambda memory: agent_prompt(memory, instruction_files.paths_in(memory.repo)),
    )


def decisions_stale(workspace: CurrentWorkspace, root: Root = None) -> str:
    """Count the records that need a person's review, to pass on to the user."""
    return _look_up(workspace.folder_for(root), answers.stale)


def porque_why(
    workspace: CurrentWorkspace, query: Annotated[Query, Field(description="A path or words")] = None
) -> str:
    """The same as decisions_check, under Porque's name."""
    return decisions_check(workspace, query=query)


def porque_record(
    workspace: CurrentWorkspace,
    title: str,
    decision: str,
    why: str,
    scope: Texts,
    alternatives: list[Alternative] | None = None,
    consequences: str | None = None,
    tags: Texts = None,
    supersedes: Texts = None,
) -> str:
    """The same as decisions_record, under Porque's name."""
    return decisions_record(
        workspace,
        title,
        why,
        "decision",
        decision,
        alternatives,
        consequences,
        scope,
        tags=tags,
        supersedes=supersedes,
    )


def _look_up(folder: str, action: Callable[[Memory], str]) -> str:
    """Answer from the team's records, then from the user's own. A fault in either leaves the other's answer."""
    repo = find_repo(folder)
    views = personal_views([repo])
    if not views:
        return _answer(repo, action)
    parts, failures = [], []
    for store in (repo, *views):
        try:
            parts.append(_answer(store, action))
        except ToolError as error:
            failures.append(str(error))
    if not any(parts):
        raise ToolError("\n\n".join(dict.fromkeys(failures)))
    return "\n\n".join(filter(None, (*parts, *failures)))


def _answer(repo: Repo, action: Callable[[Memory], str]) -> str:
    """Run the action on the records, opened afresh: the server outlives edits, branch switches and midnight."""
    try:
        with closing(open_memory(repo)) as memory:
            try:
                text = for_agent(memory, action(memory))
            except DatabaseError:
                memory.rebuild()
                text = for_agent(memory, action(memory))
            ledger.note(memory.repo, ledger.CONTEXT, "mcp", amount=size(text))
            return text
    except RuledoutError as error:
        raise ToolError(str(error)) from None


def _tuple(texts: Texts) -> tuple[str, ...]:
    """Return the texts that are not empty. Models often send `"a, b"` for a list."""
    if isinstance(texts, str):
        return tuple(filter(None, comma_separated(texts)))
    return tuple(filter(None, texts or ()))


def _placed(draft: Record, memory: Memory, ttl_days: int | None) -> Record:
    """Set the expiry, and write the scope from the root: an agent's absolute paths fit no teammate's clone."""
    scope = (scopes.from_root(memory.repo, memory.repo.root, pattern) for pattern in draft.scope)
    expires_on = add_days(memory.today, ttl_days) if ttl_days else None
    return draft.but(scope=tuple(scope), expires_on=expires_on)
