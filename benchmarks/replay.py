"""Replay a capable model's saved answers to the product's requests, from a server on loopback.

A request that has no answer yet gets an empty one, and is added to the file of --ask-in as {"key", "request"},
under a first line that has the instructions and the schema. Have a model answer each without sight of any label,
add its {"key", "answer"} lines to the file of --answers, and run again, until no failed proof is waiting for its
second try.
"""

import json
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

from tests.support.scripted_model import ScriptedModel


def add_options(parser):
    parser.add_argument("--answers", type=Path, help="A model's saved answers.")
    parser.add_argument("--ask-in", type=Path, help="Where to write the requests that have no answer.")


def _key_of_a_rule(asked):
    rule = sha256(f"{asked['rule']}{asked.get('its_record', '')}".encode()).hexdigest()[:12]
    return f"{rule}-again" if "failed" in asked else rule


@contextmanager
def replaying(answers_file, ask_in=None, *, key_of=_key_of_a_rule, in_turn=False):
    """Give the model's `name` for --model, and the `env` that leads to it.

    `in_turn` is for capture, whose requests depend on earlier answers: after `begin`, only the first is asked.
    """
    if not answers_file:
        yield SimpleNamespace(name="none", env={})
        return
    lines = answers_file.read_text(encoding="utf-8").splitlines() if answers_file.exists() else []
    answers = {row["key"]: row["answer"] for row in map(json.loads, lines)}
    unanswered, waiting = {}, []

    def reply(request):
        model.queue(reply)
        asked = json.loads(request.body["messages"][-1]["content"])
        key = key_of(asked)
        if key not in answers and not (in_turn and waiting):
            waiting.append(key)
            instructions = request.body["messages"][0]["content"]
            unanswered.setdefault(
                "", {"instructions": instructions, "schema": request.body["response_format"]}
            )
            unanswered[key] = {"key": key, "request": asked}
        return answers.get(key) or {"title": "No answer is saved", "decisions": []}

    with ScriptedModel() as model:
        model.queue(reply)
        yield SimpleNamespace(
            name="openai:replayed", env={"OPENAI_BASE_URL": f"{model.url}/v1"}, begin=waiting.clear
        )
    if unanswered:
        print(f"{len(unanswered) - 1} requests have no saved answer, so these figures do not count.")
    if ask_in:
        text = "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in unanswered.values())
        ask_in.write_text(text, encoding="utf-8")
