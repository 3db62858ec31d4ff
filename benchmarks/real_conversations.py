"""Read the conversations that repositories publish on their `entire/checkpoints/v1` branch. None is kept here."""

import json
import subprocess
from pathlib import Path

from ruledout.text.letters import letters

_BRANCH = "entire/checkpoints/v1"


def add_clones(parser):
    parser.add_argument("clones", nargs="+", metavar="OWNER/NAME=CLONE")


def clones_in(given):
    return {name: Path(clone) for name, _, clone in (each.partition("=") for each in given.clones)}


def git(clone, *arguments):
    return subprocess.run(["git", "-C", clone, *arguments], stdout=subprocess.PIPE, check=True).stdout


def transcript_of(session, clones):
    return git(clones[session["repo"]], "show", f"{session['commit']}:{session['path']}")


def every_conversation(clone):
    """Yield the longest copy of each session that the clone has. Every checkpoint saves one."""
    rows = [line.split(None, 4) for line in git(clone, "ls-tree", "-r", "-l", _BRANCH).decode().splitlines()]
    blobs = {path: (blob, int(size)) for _, _, blob, size, path in rows if size.isdigit()}
    longest = {}
    for path in sorted(
        (path for path in blobs if path.endswith("full.jsonl")), key=lambda path: blobs[path][1]
    ):
        about = blobs.get(path.replace("full.jsonl", "metadata.json"))
        session = (
            json.loads(git(clone, "cat-file", "-p", about[0])).get("session_id", path) if about else path
        )
        longest[session[-36:]] = path
    for path in sorted(longest.values()):
        yield git(clone, "cat-file", "-p", blobs[path][0])


def words_of(decision, transcript):
    """Return the letters of the user's words that a label points to."""
    line = transcript.decode(errors="replace").split("\n")[decision["line"] - 1]
    raw = line[decision["start"] : decision["start"] + decision["length"]]
    for _ in range(2):  # an answer to a menu may be JSON inside JSON
        try:
            raw = json.loads(f'"{raw}"')
        except ValueError:
            break
    return letters(raw)
