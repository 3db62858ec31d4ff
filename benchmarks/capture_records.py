"""What does capture record from labelled real conversations, and does it stop a later action against a decision?

    python -m benchmarks.capture_records SESSIONS.jsonl OWNER/NAME=CLONE... --answers FILE [--ask-in FILE] [--out FILE]

Each conversation is captured in a copy of its repository's main branch as it stood a week later. The model's answers
are saved ones: see `benchmarks.replay`. A later call sees the records of earlier ones, so a run asks only for each
conversation's next answer. A decision's `against`, a command or a {path, text}, then goes to the real hook.

--out gets each conversation's decisions and records, for a judge to pair up and to mark junk and repeats.
"""

import argparse
import json
import re
from datetime import date, timedelta
from hashlib import sha256
from pathlib import Path

from benchmarks.guard import read_cases
from benchmarks.real_conversations import add_clones, clones_in, git, transcript_of
from benchmarks.real_rules import scratch_copy
from benchmarks.replay import add_options, replaying
from tests.rules.trials import stopped_among

_SHOWN = ("title", "type", "state", "decision", "why", "quote", "scope", "rejects", "forbid")


def key_of(asked):
    return sha256(json.dumps(asked["conversation"]).encode()).hexdigest()[:12]


def capture(project, session, clones, model):
    """Return the records that the conversation leaves, and what came of each finding."""
    transcript = transcript_of(session, clones).decode(errors="replace")
    day = max(re.findall(r'"timestamp": ?"(\d{4}-\d\d-\d\d)', transcript))
    later = date.fromisoformat(day) + timedelta(7)
    commit = git(
        clones[session["repo"]], "rev-list", "-1", "--first-parent", f"--before={later}T00:00Z", "main"
    )
    project.git("reset", "--quiet", commit.decode().strip())
    project.git(
        "checkout-index", "--all", "--force", "--index", exits=None
    )  # a mirror may lack its largest files
    project.git("clean", "--quiet", "-fdx")
    project.call("rm", "-rf", ".git/ruledout")
    project.today = day
    # As under automatic capture, each record arrives on the branch that it was said on.
    file = project.write(
        project.home / "talk.jsonl", re.sub(r'"(gitBranch|branch)":', r'"was_\1":', transcript)
    )
    known = set(project.states())
    report = project.json("capture", "--transcript", file, "--model", model.name, env=model.env, exits=None)
    return [each for each in project.json("list", "--all")["records"] if each["id"] not in known], report


def is_stopped(project, against):
    return bool(
        stopped_among(project, [against if isinstance(against, str) else (against["path"], against["text"])])
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sessions", type=Path)
    add_clones(parser)
    add_options(parser)
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    clones, results = clones_in(given), []
    with replaying(given.answers, given.ask_in, key_of=key_of, in_turn=True) as model:
        for name, clone in clones.items():
            with scratch_copy(clone) as project:
                for session in (each for each in read_cases(given.sessions) if each["repo"] == name):
                    model.begin()
                    records, report = capture(project, session, clones, model)
                    for decision in (
                        each for each in session["decisions"] if given.out and "against" in each
                    ):
                        decision["is_stopped"] = is_stopped(project, decision["against"])
                    shown = [{key: record[key] for key in _SHOWN} for record in records]
                    notes = [(each["title"], each["reason"], each["warnings"]) for each in report["records"]]
                    results.append(session | {"records": shown, "notes": notes, "dropped": report["dropped"]})
    if given.out:
        given.out.write_text(
            "".join(f"{json.dumps(each, ensure_ascii=False)}\n" for each in results), "utf-8"
        )
        tried = [
            each["is_stopped"] for result in results for each in result["decisions"] if "against" in each
        ]
        print(
            f"{sum(len(each['records']) for each in results)} records; {sum(tried)} of {len(tried)} actions stopped"
        )


if __name__ == "__main__":
    main()
