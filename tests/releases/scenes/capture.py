"""The scene for what capture has read, and what it has left to do."""

from tests.releases.scenes.common import (
    MODEL,
    WITH_MODEL,
    claude_rows,
    hook_step,
    json_lines,
    leave_a_stop_waiting,
    run_all,
)
from tests.releases.snapshot import dashed
from tests.support.scripted_model import Failure

# The last two turns before new ones are sent again as context, so only the first shows what is read twice.
_READ = ("Never use Grunt.", "Understood.", "Thanks.", "You are welcome.")
_NOTHING = {"decisions": []}


def capture(project, model):
    """Conversations that were read or failed, a finding that was not yet written, a waiting stop, and news."""
    project.write(".ruledout.toml", 'capture = "review"\n')
    run_all(project, "init --host none", 'reject moment --why "too large" --created 2025-06-01')
    read = _conversations(project, "first")
    project.write(project.home / ".gemini/tmp/shop/.project_root", str(project.root))
    for path, text in read.items():
        project.write(path, text)
    model.queue(*[_NOTHING] * len(read))
    assert project.json("capture", "--yes", "--model", MODEL)["model_calls"] == len(read)

    leave_a_stop_waiting(project, model, "Never use Flow.")
    _fail_to_capture(project, model, "failed", "Never use Less.", Failure(401))
    _leave_a_finding_unwritten(project, model, "Never use Bower.")
    plain = project.write(
        project.home / "plain.jsonl", claude_rows(project, "plain", ["No Redis.", "Fine.", "No moment."])
    )

    claude, _, gemini, _, _ = read
    new_turns = {
        claude: claude_rows(project, "claude", ["Never use Gulp."], start=len(_READ)),
        gemini: json_lines({"id": "new", "type": "user", "content": "Never use Karma."}),
    }
    return [
        {"about": "the ledger counts the same model calls", "run": "stats --json"},
        hook_step(project, "UserPromptSubmit", {"prompt": "Hello."}, about="news", says=["not logged in"]),
        {
            "about": "the waiting stop is captured, by the consent that the release stored",
            "run": "capture --background",
            "env": WITH_MODEL,
            "replies": [_finding("Never use Flow.")],
            "model_hears": ["Never use Flow."],
        },
        {"about": "so is the unwritten finding", "run": "list --all --json", "says": ["Flow", "Bower"]},
        {"about": "a fork repeats each message in another file", "write": _conversations(project, "fork")},
        {"append": new_turns},
        {
            "about": "new turns and those that failed go to the model, and nothing that was read",
            "run": f"capture --yes --model {MODEL} --json",
            "replies": [_NOTHING] * 3,
            "model_hears": ["Never use Gulp.", "Never use Karma.", "Never use Less."],
            "model_misses": [_READ[0]],
            "may_grow": ["conversations"],
        },
        {"run": f"capture --transcript {plain} --model none --json", "prose": ["reason"]},
        {
            "about": "a model that is not installed",
            "run": f"capture --transcript {plain} --model claude --dry-run",
            "exits": 1,
            "prose": ["failures"],
        },
    ]


def _finding(words):
    return {"decisions": [{"quote": words, "title": words.rstrip("."), "why": "It was measured."}]}


def _fail_to_capture(project, model, name, words, reply):
    transcript = project.write(project.home / f"{name}.jsonl", claude_rows(project, name, [words]))
    model.queue(reply)
    project.run("capture", "--transcript", transcript, "--model", MODEL, exits=1)


def _leave_a_finding_unwritten(project, model, words):
    in_the_inboxs_way = project.write(".git/ruledout/inbox", "")
    _fail_to_capture(project, model, "unwritten", words, _finding(words))
    in_the_inboxs_way.unlink()


def _conversations(project, name):
    """Return the same turns as each host saves them, by path."""
    root, home, time = str(project.root), project.home, f"{project.today}T09:00:00Z"
    codex = [{"type": "session_meta", "payload": {"id": "codex", "cwd": root}}]
    gemini = [{"sessionId": "gemini", "projectHash": "shop"}]
    copilot = [{"type": "session.start", "data": {"sessionId": "copilot", "context": {"cwd": root}}}]
    cursor = []
    for number, text in enumerate(_READ):
        by_user = number % 2 == 0
        role = "user" if by_user else "assistant"
        item = {
            "type": "UserMessage" if by_user else "AgentMessage",
            "id": f"codex-{number}",
            "content": text,
        }
        codex.append(
            {"type": "event_msg", "timestamp": time, "payload": {"type": "item_completed", "item": item}}
        )
        gemini.append({"id": f"gemini-{number}", "type": "user" if by_user else "gemini", "content": text})
        copilot.append({"id": f"copilot-{number}", "type": f"{role}.message", "data": {"content": text}})
        query = f"<user_query>{text}</user_query>"
        cursor.append({"role": role, "message": {"content": query if by_user else text}})
    return {
        f"{home}/.claude/projects/{dashed(root)}/{name}.jsonl": claude_rows(project, "claude", _READ),
        f"{home}/.codex/sessions/rollout-{name}.jsonl": json_lines(*codex),
        f"{home}/.gemini/tmp/shop/chats/{name}.jsonl": json_lines(*gemini),
        f"{home}/.copilot/session-state/{name}/events.jsonl": json_lines(*copilot),
        f"{home}/.cursor/projects/{dashed(root)}/agent-transcripts/{name}/{name}.jsonl": json_lines(*cursor),
    }
