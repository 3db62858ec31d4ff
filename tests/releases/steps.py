"""Perform one step of a scene, and return what ruledout answered.

A step is a dict with one action:

    run         ruledout's arguments, with an optional `stdin` (JSON) and `env`
    sh          a line for the shell, with the same
    git         git's arguments
    write       {path: text}
    append      {path: text}
    read        a path
    mcp         the server's arguments, with `calls`: each a `tool`, its `arguments`, `says` and `omits`
    commands    list every command's flags and arguments
    files_are   what `snapshot.users_files` must be

and any of:

    about                      what it shows, for whoever reads a failure
    exits                      the exit code, if it is not 0
    says, omits                words that the output must and must not hold
    replies                    what the scripted model answers: one for each call that it must get
    model_hears, model_misses  words that the model must and must not be sent
    prose, may_grow            see `breaks.py`

Pinned releases hold their own steps, so each of these keeps its meaning.
"""

import json
import os
import shlex
from pathlib import Path

from tests.releases import snapshot
from tests.support.mcp_client import with_server
from tests.support.project import RULEDOUT

_PRINT_COMMANDS = Path(__file__).with_name("print_commands.py")
_BOUNDS = {"minimum": "minimum", "minLength": "minimum", "minItems": "minimum"}
_BOUNDS |= {"maximum": "maximum", "maxLength": "maximum", "maxItems": "maximum"}


def connect(project, model):
    project.extra_env["OPENAI_BASE_URL"] = f"{model.url}/v1"


def perform(step, project, model):
    """Return the answer. What the step itself demands, such as `says`, is asserted here."""
    model.requests.clear()
    model.replies.clear()
    model.queue(*step.get("replies", ()))
    (action,) = step.keys() & _ACTIONS.keys()
    answer = _ACTIONS[action](step, project) or {}
    expected, made = len(step.get("replies", ())), len(model.requests)
    assert made == expected, f"the model was called {made} times, not {expected}"
    heard = "\n".join(request.text for request in model.requests)
    _assert_words(heard, step.get("model_hears", ()), step.get("model_misses", ()))
    return answer


def _run(step, project):
    return _answer_of(step, project, RULEDOUT, *shlex.split(step["run"]))


def _sh(step, project):
    return _answer_of(step, project, "sh", "-c", step["sh"])


def _git(step, project):
    _assert_output(project.git(*shlex.split(step["git"])), step)


def _write(step, project):
    for path, text in step["write"].items():
        project.write(path, text)


def _append(step, project):
    for path, text in step["append"].items():
        project.write(path, project.read(path) + text)


def _read(step, project):
    _assert_output(project.read(step["read"]), step)


def _files_are(step, project):
    found, wanted = snapshot.users_files(project), step["files_are"]
    assert sorted(found) == sorted(wanted), f"left over or lost: {sorted(found.keys() ^ wanted.keys())}"
    for name, text in wanted.items():
        assert found[name] == text, f"{name} was {text!r}, and is now {found[name]!r}"


def _commands(_step, project):
    return {"parameters": json.loads(project.python("-P", _PRINT_COMMANDS).stdout)}


def _mcp(step, project):
    async def conversation(call, session):
        tools = (await session.list_tools()).tools
        return tools, [await call(each["tool"], **each["arguments"]) for each in step["calls"]]

    tools, results = with_server(project, conversation, args=shlex.split(step["mcp"]))
    for call, result in zip(step["calls"], results, strict=True):
        _assert_output(result.text, call)
    return {
        "parameters": {tool.name: dict(_properties(tool.input_schema, tool.input_schema)) for tool in tools},
        "hints": {tool.name: tool.annotations.model_dump(by_alias=True, exclude_none=True) for tool in tools},
        "failed": [result.failed for result in results],
    }


_ACTIONS = {
    "run": _run,
    "sh": _sh,
    "git": _git,
    "write": _write,
    "append": _append,
    "read": _read,
    "files_are": _files_are,
    "commands": _commands,
    "mcp": _mcp,
}


def _answer_of(step, project, *command):
    stdin = json.dumps(step["stdin"]) if "stdin" in step else ""
    output = project.call(*command, stdin=stdin, env=step.get("env"), exits=step.get("exits", 0)).stdout
    _assert_output(output, step)
    if output.startswith("{"):
        return {"json": json.loads(output, object_hook=_with_forward_slashes)}
    return {}


def _with_forward_slashes(fields):
    """Spell an absolute path on Windows as a pinned one is spelled."""
    if isinstance(fields.get("file"), str) and os.path.isabs(fields["file"]):
        fields["file"] = Path(fields["file"]).as_posix()
    return fields


def _assert_output(text, step):
    _assert_words(text, step.get("says", ()), step.get("omits", ()))


def _assert_words(text, present, absent):
    for words in present:
        assert words in text, f"{words!r} is missing from:\n{text}"
    for words in absent:
        assert words not in text, f"{words!r} should not be in:\n{text}"


def _properties(schema, root, prefix=""):
    """Yield each property of a JSON schema, at any depth, in the form that `print_commands.py` gives a flag."""
    for name, inner in schema.get("properties", {}).items():
        yield from _parameter(prefix + name, inner, root, is_required=name in schema.get("required", ()))


def _parameter(name, schema, root, *, is_required=False):
    forms = [_resolved(form, root) for form in schema.get("anyOf", [schema])]
    parameter = {"accepts": [form["type"] for form in forms]}
    if is_required:
        parameter["required"] = True
    for form in forms:
        parameter |= {bound: form[keyword] for keyword, bound in _BOUNDS.items() if keyword in form}
        if "enum" in form:
            parameter["choices"] = form["enum"]
    yield name, parameter
    for form in forms:
        yield from _properties(form, root, f"{name}.")
        if "items" in form:
            yield from _parameter(f"{name}[]", form["items"], root)


def _resolved(schema, root):
    return root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
