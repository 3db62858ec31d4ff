import json
import threading
from dataclasses import dataclass

import pytest

from tests.support.scripted_model import ScriptedModel

RECORD = "2026-03-02-no-redis-for-sessions"
ANSWER = {"answer": "It lost sessions.", "sources": [RECORD], "not_recorded": ["Who decided"]}
ASK = ("why", "redis", "--ask", "Why not?")


@dataclass(frozen=True)
class Stopped:
    """A reply that ends early, with the reason as each of the three APIs words it."""

    messages: str
    chat: str
    responses: str


REFUSAL = Stopped("refusal", "content_filter", "content_filter")
CUT_OFF = Stopped("max_tokens", "length", "max_output_tokens")


def never_answers(_request):
    threading.Event().wait()


@dataclass(frozen=True)
class Amended:
    """The usual answer, with some fields of the response replaced."""

    fields: dict


class ModelThatMayStop(ScriptedModel):
    def respond(self, request):
        if self.replies and isinstance(self.replies[0], Amended):
            fields, self.replies[0] = self.replies[0].fields, ANSWER
            status, content_type, text = super().respond(request)
            return status, content_type, json.dumps(json.loads(text) | fields)
        stopped = self.replies[0] if self.replies else None
        if not isinstance(stopped, Stopped):
            return super().respond(request)
        self.replies.appendleft('{"answer": "It')
        status, content_type, text = super().respond(request)
        text = text.replace('"end_turn"', f'"{stopped.messages}"').replace('"stop"', f'"{stopped.chat}"')
        incomplete = f'"status": "incomplete", "incomplete_details": {{"reason": "{stopped.responses}"}}'
        text = text.replace('"status": "completed"', incomplete)
        return status, content_type, text.replace("response.completed", "response.incomplete")


@pytest.fixture
def model():
    with ModelThatMayStop() as scripted:
        yield scripted


@pytest.fixture
def project(project):
    project.record("no-redis-for-sessions", body="## Why\nIt lost sessions on failover.\n", scope=["src"])
    return project
