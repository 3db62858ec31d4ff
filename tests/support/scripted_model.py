"""A model on loopback that says what a test queued, in whichever vendor's format it is asked.

A queued reply is text, a dict (a structured answer), a `Call`, a `Failure`, or a function from the
`Request` to one of those. With nothing queued, the model gives its `usual_reply`.
"""

import itertools
import json
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.wire_formats import Call, wire_format_of

_CLAUDE_ANSWER_TOOL = "StructuredOutput"


@dataclass(frozen=True)
class Failure:
    status: int
    message: str = "Scripted failure"


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """Every string that the model was sent, unescaped."""
        return "\n".join(_strings(self.body))


class ScriptedModel:
    def __init__(self):
        self.requests = []
        self.replies = deque()
        self.usual_reply = "Done."
        self._numbers = itertools.count(1)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def queue(self, *replies):
        self.replies.extend(replies)

    def respond(self, request):
        """The status, content type and body."""
        wire_format = wire_format_of(request.path)
        if wire_format:
            self.requests.append(request)
        reply = self._next_reply(request) if wire_format else Failure(404, "No such endpoint")
        if isinstance(reply, Failure):
            error = {"type": "api_error", "code": reply.status, "message": reply.message}
            return reply.status, "application/json", json.dumps({"type": "error", "error": error})
        whole, events = wire_format(reply, next(self._numbers))
        if request.body.get("stream") or "alt=sse" in request.path:
            return 200, "text/event-stream", "".join(map(_server_sent, events))
        return 200, "application/json", json.dumps(whole)

    def _next_reply(self, request):
        reply = self.replies.popleft() if self.replies else self.usual_reply
        if callable(reply):
            reply = reply(request)
        if not isinstance(reply, dict):
            return reply
        if any(tool.get("name") == _CLAUDE_ANSWER_TOOL for tool in request.body.get("tools") or ()):
            return Call(_CLAUDE_ANSWER_TOOL, reply)
        return json.dumps(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, content_type, text = self.server.model.respond(Request(self.path, headers, body))
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


def _server_sent(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
