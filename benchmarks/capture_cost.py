"""How many model calls does automatic capture make on real conversations, and do the deciding words reach the model?

    python -m benchmarks.capture_cost OWNER/NAME=CLONE... [--labels SESSIONS.jsonl]...

Every published conversation is replayed by its own timestamps, and those of one folder side by side, as they were
held. The hooks' marks and the background capture are the product's, in this process. The clock is scripted, the daily
cap is off, and the model finds nothing. A turn is a prompt that a person typed.
"""

import argparse
import json
import os
import statistics
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from dateutil.parser import isoparse

from benchmarks.guard import read_cases
from benchmarks.real_conversations import add_clones, clones_in, every_conversation, transcript_of, words_of
from ruledout.capture import background, daily_limit, extraction, mailbox, moments, status
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Bookmark, Transcript
from ruledout.hosts.transcript import APPROVAL, parse_row
from ruledout.repo.root import find_repo
from ruledout.text.letters import letters
from tests.support.project import Project

_BYTES_A_TOKEN = 4


class Replay:
    """One person's conversations in one repository."""

    def __init__(self, project):
        self.repo, self.now = find_repo(str(project.root)), 0
        self.calls = []
        """(when, the bytes sent, the letters of the user's words and of the plans that they approved)"""
        self.moments, self._moment = Counter(), ""

    def ask(self, _repo, _model, instructions, prompt, _reply_type):
        turns = json.loads(prompt)["conversation"]
        plans = (turn.get("agent", "") for turn, answer in pairwise(turns) if answer.get("user") == APPROVAL)
        said = letters(" ".join((*(turn.get("user", "") for turn in turns), *plans)))
        self.calls.append((self.now, len((instructions + prompt).encode()), said))
        self.moments[self._moment] += 1
        return SimpleNamespace(decisions=[])

    def play(self, events):
        with (
            mock.patch("time.time", side_effect=lambda: self.now),
            mock.patch("time.sleep"),
            mock.patch.object(extraction, "ask", self.ask),
            mock.patch.object(daily_limit, "spend_a_call"),
        ):
            for moment, kind, path, text in sorted(events, key=lambda event: event[0]):
                self._pass_time(until=moment)
                with open(path, "ab") as file:
                    file.write(text)
                os.utime(path, (moment, moment))
                self._hook(kind, path)
        assert not status.failure(self.repo), status.failure(self.repo)

    def _pass_time(self, until):
        """Do as the waiting process does."""
        stops = mailbox.waiting_stops(self.repo)
        self.now, self._moment = until, "idle"
        if any(moments.is_due(each, until) for each in moments.by_conversation(stops)):
            background.capture_what_is_due(self.repo)

    def _hook(self, kind, path):
        self._moment = "a call's worth" if kind == "stop" else kind
        if kind in ("prompt", "stop"):
            mailbox.post_stop(self.repo, path, path, is_mid_turn=kind == "prompt")
        if kind in ("start", "compaction", "end"):
            mailbox.make_due(self.repo, None if kind == "start" else path)
        if kind in ("start", "compaction", "stop", "end"):
            background.capture_what_is_due(self.repo)


def events_of(whole, path):
    """Return the conversation's folder, and (when, what happens, its file, what the file has gained by then)."""
    Path(path).write_bytes(whole)
    transcript = Transcript(path)
    messages = list(transcript.messages(Bookmark()))
    prompts = {each.time for each in messages if each.by_user and not each.is_answer and each.id != each.time}
    Path(path).write_bytes(b"")
    events, gained, last, is_in_a_turn = [], [], 0, False

    def note(kind):
        events.append((last, kind, path, b"".join(gained)))
        gained.clear()

    for line in whole.splitlines(keepends=True):
        row = parse_row(line)
        written = row.get("timestamp")
        is_a_prompt = written in prompts and row.get("type") != "queue-operation"
        if is_a_prompt and is_in_a_turn:
            note("stop")
        gained.append(line)
        is_talk = row.get("type") in ("user", "assistant", "event_msg", "user.message", "assistant.message")
        if isinstance(written, str) and is_talk:
            moment = max(isoparse(written).timestamp(), last)
            is_first, has_moved, last = not last, moment - last > 60, moment
            if is_first or row.get("isCompactSummary") or row.get("type") == "compacted":
                note("start" if is_first else "compaction")
            elif has_moved:
                note("work")
        if is_a_prompt:
            prompts.remove(written)
            is_in_a_turn = True
            note("prompt")
    if not last:  # one document, as Gemini CLI once saved
        times = [isoparse(each.time).timestamp() for each in messages]
        last = max(times, default=0)
        events += ((last, "prompt", path, b"") for each in messages if each.by_user)
    note("stop")
    note("end")
    return transcript.opening.folder, events


def replay(conversations):
    """Return the calls, and how many turns and unreadable files there were."""
    calls, counts = [], Counter()
    with tempfile.TemporaryDirectory() as scratch:
        by_folder = defaultdict(list)
        for number, whole in enumerate(conversations):
            try:
                folder, events = events_of(whole, os.path.realpath(f"{scratch}/{number}.jsonl"))
            except RuledoutError:
                counts["refused"] += 1
                continue
            by_folder[folder] += events
            counts.update(conversations=1, turns=sum(kind == "prompt" for _, kind, _, _ in events))
        project = Project.create(Path(scratch))
        project.run("init", "--host", "none")
        chosen = {"RULEDOUT_MODEL": "openai:scripted", moments.IDLE_VARIABLE: ""}
        with mock.patch.dict(os.environ, project.env | chosen, clear=True):
            for folder, events in by_folder.items():
                one = Replay(project)
                one.play(events)
                counts.update({f"calls at {moment}": number for moment, number in one.moments.items()})
                calls += ((folder, *call) for call in one.calls)
    return calls, counts


def report_cost(clones):
    calls, counts = replay(whole for clone in clones.values() for whole in every_conversation(clone))
    days = Counter((folder, moment // 86_400) for folder, moment, _, _ in calls)
    tokens = [size / _BYTES_A_TOKEN for _, _, size, _ in calls]
    print(
        f"{counts['conversations']} conversations, {counts['refused']} files with none, {counts['turns']} turns"
    )
    print(f"{len(calls)} calls: {len(calls) / counts['turns']:.3f} a turn")
    print({name: number for name, number in counts.items() if name.startswith("calls")})
    print(f"In a folder's day: median {statistics.median(days.values())}, at most {max(days.values())}")
    print(f"Tokens sent in a call: mean {statistics.mean(tokens):.0f}, at most {max(tokens):.0f}")


def report_reach(labels, clones):
    sessions = [(each, transcript_of(each, clones)) for each in read_cases(labels)]
    heard = " ".join(said for *_, said in replay(whole for _, whole in sessions)[0])
    decisions = [(each, whole) for session, whole in sessions for each in session["decisions"]]
    missed = [each["gist"] for each, whole in decisions if words_of(each, whole) not in heard]
    print(
        f"{labels.name}: {len(decisions) - len(missed)} of {len(decisions)} reach the model. Missed: {missed}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_clones(parser)
    parser.add_argument("--labels", type=Path, action="append", default=[])
    given = parser.parse_args()
    for labels in given.labels:
        report_reach(labels, clones_in(given))
    if not given.labels:
        report_cost(clones_in(given))
