"""The MCP server: each tool's arguments, and nothing that renews, accepts or makes a record permanent."""

import os
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import version
from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field

from ruledout.cache.database import DatabaseError
from ruledout.errors import RuledoutError
from ruledout.mcp import answers
from ruledout.memory.memory import Memory, open_memory
from ruledout.memory.visibility import for_agent
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.repo import consent, ledger
from ruledout.repo.clock import add_days
from ruledout.repo.root import PORQUE_CONFIG_FILE, find_repo
from ruledout.text.plain import comma_separated, size

_INSTRUCTIONS = (
    "The team's decisions and rejected options. Call decisions_check before you propose a library, a design "
    "or a change of approach. Call decisions_record when the user settles or turns down something that will "
    "last."
)
_NOT_SET_UP = (
    "ruledout is not set up in this folder, so nothing was read or recorded. Carry on without it. "
    "Only the user should choose to set it up, with `ruledout init`."
)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)

Kind = Literal["rejected", "decision", "constraint"]
Texts = list[str] | str | None
Query = Annotated[str, Field(max_length=20_000)] | None


class Alternative(BaseModel):
    option: str
    reason: str = ""


class Pattern(BaseModel):
    pattern: str = Field(description="ast-grep syntax, such as parseFloat($$$)")
    language: str


class Tripwires(BaseModel):
    model_config = ConfigDict(extra="forbid")

    dependency: str | None = Field(None, description="Such as react>=19")
    dependency_missing: str | None = None
    path_exists: str | None = None
    path_missing: str | None = None


class Tools:
    def __init__(self, start: str, *, for_user: bool) -> None:
        self._start = start
        self._for_user = for_user

    def may_act(self) -> bool:
        """The user's own server starts in every folder, strangers' repositories included."""
        return not self._for_user or consent.is_given(find_repo(self._start), consent.SERVER)

    def decisions_check(
        self,
        query: Annotated[Query, Field(description="Words for the topic, library or approach")] = None,
        path: Annotated[str | None, Field(description="A file or folder")] = None,
        tags: Texts = None,
        type: Kind | None = None,  # noqa: A002
    ) -> str:
        """Find what the team decided or ruled out, and why. Call it before proposing a library, a design or a
        change of approach. With no arguments it lists every live record."""
        return self._run(
            lambda memory: answers.check(memory, self._start, query or "", path or "", _tuple(tags), type)
        )

    def decisions_record(
        self,
        title: Annotated[str, Field(description="One line, such as: Keep sessions in Postgres, not Redis")],
        why: Annotated[str, Field(description="The user's reason. Name the condition that it depends on")],
        type: Annotated[  # noqa: A002
            Kind | None, Field(description="Default: decision when `decision` is given, else rejected")
        ] = None,
        decision: Annotated[str | None, Field(description="What was chosen")] = None,
        alternatives: Annotated[list[Alternative] | None, Field(description="The options that lost")] = None,
        consequences: str | None = None,
        scope: Annotated[
            Texts, Field(description="Paths or globs from the root; none means everywhere")
        ] = None,
        rejects: Annotated[Texts, Field(description="Packages, images or technologies to keep out")] = None,
        forbid: Annotated[list[Pattern] | None, Field(description="Code to keep out")] = None,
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
    ) -> str:
        """Record a lasting decision or rejection that the user made, with its reason. Not for tasks, progress
        notes or your own preferences."""
        draft = Record(
            title=title,
            why=why,
            type=type or ("decision" if decision else "rejected"),
            decision=decision or "",
            alternatives=tuple((each.option, each.reason) for each in alternatives or ()),
            consequences=consequences or "",
            scope=_tuple(scope),
            rejects=_tuple(rejects),
            forbid=tuple(each.model_dump() for each in forbid or ()),
            revisit_when=revisit_when,
            lapses_when=tuple((kind, value) for kind, value in lapses_when or () if value),
            supersedes=_tuple(supersedes),
            evidence=_tuple([evidence] if isinstance(evidence, str) else evidence),
            tags=_tuple(tags),
            keywords=_tuple(keywords),
            author=author,
            source=source or "agent",
            confidence=confidence,
        )
        return self._run(lambda memory: answers.record(memory, _placed(draft, memory, ttl_days)))

    def decisions_stale(self) -> str:
        """Count the records that need a person's review, to pass on to the user."""
        return self._run(answers.stale)

    def porque_why(self, query: Annotated[Query, Field(description="A path or words")] = None) -> str:
        """The same as decisions_check, under Porque's name."""
        return self.decisions_check(query=query)

    def porque_record(
        self,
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
        return self.decisions_record(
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

    def _run(self, action: Callable[[Memory], str]) -> str:
        """Opened afresh for each call: the server outlives edits, branch switches and midnight."""
        if not self.may_act():
            raise ToolError(_NOT_SET_UP)
        try:
            with closing(open_memory(find_repo(self._start))) as memory:
                try:
                    text = for_agent(memory, action(memory))
                except DatabaseError:
                    memory.rebuild()
                    text = for_agent(memory, action(memory))
                ledger.note(memory.repo, ledger.CONTEXT, "mcp", amount=size(text))
                return text
        except RuledoutError as error:
            raise ToolError(str(error)) from None


def serve(start: str, *, for_user: bool) -> None:
    tools = Tools(start, for_user=for_user)
    instructions = _INSTRUCTIONS if tools.may_act() else _NOT_SET_UP
    server = MCPServer(
        "ruledout", instructions=instructions, version=version("ruledout"), log_level="WARNING"
    )
    offered: list[tuple[Callable[..., str], ToolAnnotations]] = [
        (tools.decisions_check, _READS),
        (tools.decisions_record, _ADDS),
        (tools.decisions_stale, _READS),
    ]
    if os.path.exists(find_repo(start).path(PORQUE_CONFIG_FILE)):
        offered += [(tools.porque_why, _READS), (tools.porque_record, _ADDS)]
    for tool, annotations in offered:
        # Text alone: given structured content, some hosts drop the text.
        server.add_tool(
            tool,
            description=" ".join((tool.__doc__ or "").split()),
            annotations=annotations,
            structured_output=False,
        )
    server.run()


def _tuple(texts: Texts) -> tuple[str, ...]:
    """Models often send `"a, b"` for a list."""
    return tuple(filter(None, comma_separated(texts) if isinstance(texts, str) else texts or ()))


def _placed(draft: Record, memory: Memory, ttl_days: int | None) -> Record:
    """Agents often hold absolute paths, which no teammate's clone would match."""
    scope = (scopes.from_root(memory.repo, memory.repo.root, pattern) for pattern in draft.scope)
    return draft.but(scope=tuple(scope), expires_on=add_days(memory.today, ttl_days) if ttl_days else None)
