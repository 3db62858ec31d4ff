"""`ruledout hook HOST`: one event in, one reply out, and exit 0 whatever happens."""

from __future__ import annotations

import gc
import json
import os
import sys

from ruledout.errors import RuledoutError
from ruledout.hosts.dispatch import parse_event, render_reply
from ruledout.hosts.events import Event, Reply
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import ROOT_MARKERS, Repo, find_repo
from ruledout.repo.state import shared_dir

MAX_PAYLOAD_BYTES = 32 * MEGABYTE
_FOR_THE_USER = "user"
_PATIENCE_SECONDS = 6
"""Well within the time-out that `init` gives each host."""


def run_and_exit(host: str, words: list[str], root: str | None = None) -> None:
    gc.disable()
    try:
        _run(host, words, root)
    finally:
        os._exit(0)  # tearing the interpreter down would cost a tenth of the run


def _run(host: str, words: list[str], root: str | None) -> None:
    repo = None
    try:
        payload = _read_payload()
        event_name = next((word for word in words if word != _FOR_THE_USER), "")
        event = (
            parse_event(host, json.loads(payload), event_name) if payload.lstrip().startswith("{") else None
        )
        if event is None or os.environ.get("RULEDOUT_NESTED"):
            return
        repo = find_repo(root) if root else _repo_for(event)
        if repo and _should_act(host, event, repo, is_users_hook=_FOR_THE_USER in words):
            reply = _reply(event, repo, payload)
            sys.stdout.buffer.write(render_reply(event, reply).encode())
            sys.stdout.flush()
            _keep_account(event, repo, reply)
    except Exception:
        import traceback

        from ruledout.repo.journal import log

        if repo := repo or _with_records(find_repo(os.curdir)):
            log(repo, f"hook {host} failed\n{traceback.format_exc()}")


def _read_payload() -> str:
    payload = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise RuledoutError(f"The event is larger than the limit of {MAX_PAYLOAD_BYTES // MEGABYTE} MB.")
    return payload.decode(errors="replace").removeprefix("\ufeff")


def _repo_for(event: Event) -> Repo | None:
    """An agent may have changed folder, so the launch folder is tried too."""
    found = [find_repo(folder) for folder in dict.fromkeys((event.cwd, event.project)) if folder]
    repos = [repo for repo in found if _with_records(repo)] or [repo for repo in found if repo.git_dir]
    touched = [*event.reads, *(change.path for change in event.changes)]
    if len(repos) > 1 and touched:
        repos.sort(key=lambda repo: repo.relative(touched[0]) is None)
    return repos[0] if repos else None


def _with_records(repo: Repo) -> Repo | None:
    return repo if any(os.path.exists(repo.path(name)) for name in ROOT_MARKERS) else None


def _should_act(named_host: str, event: Event, repo: Repo, *, is_users_hook: bool) -> bool:
    if is_users_hook:
        from ruledout.repo import consent

        if not consent.is_given(repo, consent.HOOKS):
            return False
    if event.host != named_host:
        from ruledout.hosts.own_hooks import has_own_hooks

        return not has_own_hooks(event.host, repo)
    return True


def _reply(event: Event, repo: Repo, payload: str) -> Reply:
    from ruledout.cache.database import DAMAGE
    from ruledout.hook.respond import respond
    from ruledout.memory.memory import CacheNotReady, StaleCache, open_memory

    is_quick = event.kind not in ("start", "prompt", "plan")
    try:
        memory = open_memory(repo, quick=is_quick, patience_seconds=_PATIENCE_SECONDS)
        try:
            return respond(event, memory, payload)
        except StaleCache:
            memory.refresh()
        except DAMAGE:
            memory.rebuild()
        return respond(event, memory, payload)
    except RuledoutError as error:
        if isinstance(error, CacheNotReady) and not is_quick:
            from ruledout.repo.programs import detach

            detach(repo, "list")  # which finishes the cache, with no host's time-out to stop it
        return Reply(notice=f"ruledout: {error}" if event.kind == "start" else "")


def _keep_account(event: Event, repo: Repo, reply: Reply) -> None:
    if reply.context or reply.denial:
        from ruledout.repo import ledger
        from ruledout.text.plain import size

        ledger.note(repo, ledger.CONTEXT, event.host, amount=size(reply.context + reply.denial))
    if event.kind in ("start", "prompt"):
        try:
            with open(os.path.join(shared_dir(repo), f"fired-{event.host}"), "w"):
                pass  # `doctor` reads its time
        except OSError:
            pass
