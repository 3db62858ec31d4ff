"""`ruledout hook HOST`: one event in, one reply out, and exit 0 whatever happens.

Throughout this package, a module is imported only once an event needs it, since every tool call waits for us.
"""

from __future__ import annotations

import os
import sys

from ruledout.errors import RuledoutError
from ruledout.hook.script import Script
from ruledout.hook.stores import stores_for
from ruledout.hosts.dispatch import parse_event, prepare_for, render_reply
from ruledout.hosts.events import Event, Reply
from ruledout.hosts.registry import CLAUDE_CODE, hosts_with_hooks
from ruledout.locales.translation import tr
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo, find_repo, has_records
from ruledout.repo.state import shared_dir
from ruledout.repo.time_limits import OutOfTime, interrupt_after
from ruledout.text import quick_json

MAX_PAYLOAD_BYTES = 32 * MEGABYTE
_FOR_THE_USER = "user"
_CPU_SECONDS = 1.7
"""With the interpreter's start, a hook then stays under 2 s."""


class _TooLargeError(RuledoutError):
    """The payload was not read to its end, so there is no event to answer."""


def run_and_exit(host: str, words: list[str], root: str | None = None) -> None:
    try:
        _run(host, words, root)
    finally:
        os._exit(0)  # tearing the interpreter down would cost a tenth of the run


def _run(host: str, words: list[str], root: str | None) -> None:
    event, stores, reply = None, [], Reply()
    try:
        interrupt_after(_CPU_SECONDS)
        payload = _read_payload()
        if payload.lstrip().startswith("{") and not os.environ.get("RULEDOUT_NESTED"):
            event_name = next((word for word in words if word != _FOR_THE_USER), "")
            event = parse_event(host, quick_json.loads(payload), event_name)
        if event:
            script = Script(event.command, event.cwd)
            found = [find_repo(root)] if root else stores_for(event, script)
            stores = _ours_to_answer(found, host, event, is_users_hook=_FOR_THE_USER in words)
        if event and stores:
            from ruledout.hook.rounds import reply_from

            trouble = prepare_for(event)
            reply = reply_from(stores, event, script, payload)
            reply = reply.but(notice="\n".join(filter(None, (reply.notice, trouble))))
        interrupt_after(0)
    except (Exception, OutOfTime) as error:
        interrupt_after(0)
        reply = _report(error, host, event, stores)
        if isinstance(error, _TooLargeError):
            _tell_of_its_size(error, host, is_users_hook=_FOR_THE_USER in words)
    if event:
        sys.stdout.buffer.write(render_reply(event, reply).encode())
        sys.stdout.flush()
        _keep_account(event, stores, reply)


def _read_payload() -> str:
    payload = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise _TooLargeError(
            tr("The event is larger than the limit of {size} MB.", size=MAX_PAYLOAD_BYTES // MEGABYTE)
        )
    return payload.decode(errors="replace").removeprefix("\ufeff")


def _ours_to_answer(stores: list[Repo], named_host: str, event: Event, *, is_users_hook: bool) -> list[Repo]:
    """Leave out the clones in which the user has not run `init`, and all if another of our hooks answers."""
    if named_host == CLAUDE_CODE and event.host != named_host:
        from ruledout.hosts.own_hooks import has_own_hooks

        if any(has_own_hooks(event.host, repo) for repo in stores if repo.relative(event.cwd) is not None):
            return []
    if is_users_hook:
        from ruledout.repo import consent

        clones = {repo.common_dir or repo.root for repo in stores if consent.is_given(repo, consent.HOOKS)}
        return [repo for repo in stores if (repo.common_dir or repo.root) in clones]
    return stores


def _report(error: BaseException, host: str, event: Event | None, stores: list[Repo]) -> Reply:
    """Log a failure for `doctor`, and tell the user that the event went unchecked."""
    import traceback

    from ruledout.hook.session import Session
    from ruledout.repo.journal import log

    repo = stores[0] if stores else find_repo(event.cwd if event else os.curdir)
    if not stores and not has_records(repo):
        return Reply()
    log(repo, f"hook {host} failed\n{traceback.format_exc()}")
    if isinstance(error, OutOfTime):
        return Reply(
            notice=tr("ruledout ran out of time, so this was not checked. Run `ruledout check` later.")
        )
    if event and Session.of_the_user(repo, event.session).claim(f"failure {type(error)}", if_unwritable=True):
        return Reply(notice=tr("ruledout failed, so this was not checked. `ruledout doctor` shows the log."))
    return Reply()


def _tell_of_its_size(error: _TooLargeError, host: str, *, is_users_hook: bool) -> None:
    """Tell the user each time, since the session is not known."""
    if host not in hosts_with_hooks() or os.environ.get("RULEDOUT_NESTED"):
        return
    event = Event(host=host, kind="unknown", session="", cwd=os.getcwd())
    if any(
        map(has_records, _ours_to_answer([find_repo(event.cwd)], host, event, is_users_hook=is_users_hook))
    ):
        notice = tr("ruledout did not check this. {cause} Run `ruledout check` later.", cause=error)
        sys.stdout.buffer.write(render_reply(event, Reply(notice=notice)).encode())
        sys.stdout.flush()


def _keep_account(event: Event, stores: list[Repo], reply: Reply) -> None:
    """Note the bytes added for `stats`, and for `doctor` that the hook fired or could not read its event."""
    if event.kind == "unknown":
        from ruledout.hosts import unknown_payloads

        for repo in filter(has_records, stores):
            unknown_payloads.note(repo, event)
    if told := reply.context + reply.denial + reply.send_back:
        from ruledout.repo import ledger
        from ruledout.text.plain import size

        ledger.note(stores[0], ledger.CONTEXT, event.host, amount=size(told))
    for repo in stores if event.kind in ("start", "prompt") else ():
        try:
            with open(os.path.join(shared_dir(repo), f"fired-{event.host}"), "w"):
                pass
        except OSError:
            continue
