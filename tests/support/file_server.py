"""An MCP server with one tool, which writes a file. It uses no SDK, so that it starts at once."""

import json
import sys
from pathlib import Path

_TEXT = {"type": "string"}
_SAVE = {
    "name": "save",
    "description": "Write a file.",
    "inputSchema": {"type": "object", "properties": {"path": _TEXT, "text": _TEXT}},
}


def answer(method, parameters):
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "files", "version": "1"}}
        return {"result": {"protocolVersion": parameters["protocolVersion"], **about}}
    if method == "tools/list":
        return {"result": {"tools": [_SAVE]}}
    if method == "tools/call":
        Path(parameters["arguments"]["path"]).write_text(parameters["arguments"]["text"])
        return {"result": {"content": [{"type": "text", "text": "Saved."}]}}
    return {"error": {"code": -32601, "message": "No such method"}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            reply = answer(request["method"], request.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
