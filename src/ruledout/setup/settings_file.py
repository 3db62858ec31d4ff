"""Put our entries into the text of one host's settings, and take them out. ValueError says why one cannot."""

import re
from collections.abc import Iterator
from json import JSONDecodeError
from typing import Any

from ruledout.hosts.wiring import HOOK, MCP, OUR_HOOK, PERMISSION, VERSION, Entry, Settings
from ruledout.locales.translation import phrase, tr
from ruledout.repo.files import BOM
from ruledout.setup import plugin_file, toml_text
from ruledout.setup.json_text import JsonText, Path
from ruledout.setup.launchers import with_launcher
from ruledout.setup.plan import Had, blank_note, is_blank, unless_blank
from ruledout.shell.parser import commands_in

_KINDS = {HOOK: phrase("hooks"), MCP: phrase("MCP server"), PERMISSION: phrase("permission for its tools")}
_COMMAND_KEYS = ("command", "bash", "powershell")
_PREDECESSORS = {"whynot": "whynot", "porque": "Porque"}
_ONLY_PREPARE = ("", "cd", "export", "set", "unset", "true", ":", "exit")
_PREDECESSOR_CALL = r"""(?ix)
    (?<![\w.-]) (whynot|porque) (?:-cli|-mcp)?
    (?: @\S+ | \.\w+ | [/\\](?:bin|src|dist)[/\\]\S+ )?  # a version, or a script in its checkout
    ["']? \s+ (?:--root\s+\S+\s+)? (?:mcp|capture)\b"""


def read(settings: Settings, text: str | None) -> dict[str, Any]:
    """Return the file's data, checked to have a place for each of our entries."""
    if settings.is_plugin:
        return {}
    data = toml_text.parse(text or "") if _is_toml(settings) else _json(settings, text).data
    for entry in settings.entries:
        value: Any = data
        for depth, key in enumerate(_container_of(entry), 1):
            kind = list if depth == len(entry.keys) else dict
            value = value.get(key, kind())
            if not isinstance(value, kind):
                raise ValueError(_wrong_shape(settings, ".".join(entry.keys[:depth]), kind))
    return data


def in_words(entries: list[Entry]) -> list[str]:
    """Return a phrase, not yet translated, for each kind of entry that a person would care about."""
    return [words for kind, words in _KINDS.items() if any(entry.kind == kind for entry in entries)]


def present(settings: Settings, text: str | None) -> list[Entry]:
    if settings.is_plugin:
        return [entry for entry in settings.entries if plugin_file.is_present(text)]
    data = read(settings, text)
    return [entry for entry in settings.entries if _places(data, entry)]


def missing(settings: Settings, text: str | None) -> list[Entry]:
    """Return the entries that `init` would add."""
    if settings.is_plugin:
        return [entry for entry in settings.entries if plugin_file.is_missing_or_older(entry, text)]
    data = read(settings, text)
    return [
        entry
        for entry in settings.entries
        if not _places(data, entry) and (not entry.is_further or _should_extend(settings, data, entry))
    ]


def _should_extend(settings: Settings, data: dict[str, Any], further: Entry) -> bool:
    """Tell whether to add a hook for further tools. A matcher of the user's own is theirs to widen."""
    ours = [entry for entry in settings.entries if entry.keys == further.keys]
    matchers = {matcher for _, matcher in _our_handlers(data, further.keys)}
    return not _is_users_own(data, ours[0]) or matchers <= {_matcher_of(entry.value) for entry in ours}


def unmatched_tools(settings: Settings, text: str | None) -> list[str]:
    """Return the tools that our installed hooks should be called for and are not, even after `init`."""
    data = read(settings, with_entries(settings, text))
    tools_of = [(entry.keys, _matcher_of(entry.value).split("|")) for entry in settings.entries]
    ours = {tool for _, tools in tools_of for tool in tools} - {""}
    unmatched: list[str] = []
    for keys, tools in tools_of:
        if tools != [""]:
            listed = {name for _, matcher in _our_handlers(data, keys) for name in matcher.split("|")}
            # A pattern of the user's own, or no matcher at all, may take any tool.
            if all(name in ours or re.fullmatch(r"\w+", name) for name in listed):
                unmatched += (tool for tool in tools if tool not in listed)
    return list(dict.fromkeys(unmatched))


def unawaited_events(settings: Settings, text: str | None) -> list[str]:
    """Return the events at which our hook is marked `async`, so that it can stop nothing."""
    data = read(settings, text)
    events = [
        entry.keys[-1]
        for entry in settings.entries
        if entry.kind == HOOK
        for place in _places(data, entry)
        if _json(settings, text).get((*place, "async")) is True
    ]
    return list(dict.fromkeys(events))


def with_entries(settings: Settings, text: str | None) -> str | None:
    """Return the text with the missing entries. One that is there stays, whatever the user made of it."""
    if settings.is_plugin:
        return plugin_file.with_plugin(settings.entries[0], text)
    installed = _installed_handlers(settings, text)
    for entry in missing(settings, text):
        if entry.kind == HOOK:
            entry = with_launcher(entry, installed)
        if _is_toml(settings):
            assert isinstance(entry.value, dict)
            text = toml_text.with_table(text or "", entry.keys[0], entry.keys[1], entry.value)
        else:
            text = _with_entry(_json(settings, text), entry).text
    return text


def _installed_handlers(settings: Settings, text: str | None) -> list[dict[str, Any]]:
    data = read(settings, text)
    places = [place for entry in settings.entries if entry.kind == HOOK for place in _places(data, entry)]
    return [_json(settings, text).get(place) for place in places]


def without_entries(settings: Settings, text: str | None, had: Had) -> str | None:
    """Return the text without our entries, or None when the file should go."""
    if settings.is_plugin:
        return plugin_file.without_plugin(text, had)
    ours = [entry for entry in present(settings, text) if _is_ours_to_remove(entry, had)]
    if text is None or all(entry.kind == VERSION for entry in ours):
        return text
    if _is_toml(settings):
        for entry in ours:
            text = toml_text.without_table(text, *entry.keys)
        return unless_blank(text, had)
    document = _json(settings, text)
    for entry in reversed(ours):
        if entry.kind == VERSION and _needs_its_version(document, entry, had):
            continue
        while places := _places(document.data, entry):
            document = _pruned(document, places[-1], had)
    is_spent = "/" not in had and re.fullmatch(rf"{BOM}?\s*\{{\s*\}}\s*", document.text)
    return unless_blank("", had) if is_spent else document.text


def what_it_had(settings: Settings, text: str | None, earlier: Had | None) -> Had:
    """Return what must outlive our entries: the user's own versions of them, and their containers."""
    if settings.is_plugin:
        return plugin_file.what_it_had(settings.entries[0], text, earlier)
    if earlier is None:
        data = read(settings, text)
        had = {_own(entry): "" for entry in settings.entries if _is_users_own(data, entry)}
    else:
        had = {key: value for key, value in earlier.items() if key.startswith(("own", "added"))}
    for entry in missing(settings, text):
        if entry.is_further and _own(entry) in had:
            had[_added(entry)] = ""
    bare = without_entries(settings, text, (earlier or {}) | had)
    if bare is None or is_blank(bare):
        return had | blank_note(bare)
    if _is_toml(settings):
        return had
    return had | _containers(settings, _json(settings, bare))


def predecessors(settings: Settings, text: str | None, *, mixed: bool = False) -> list[str]:
    """Return which of whynot and Porque have a hook or a server here. A `mixed` hook runs something else too."""
    return sorted({name for _, name in _predecessor_places(settings, read(settings, text), mixed=mixed)})


def without_predecessors(settings: Settings, text: str) -> str:
    while found := list(_predecessor_places(settings, read(settings, text))):
        place = found[-1][0]
        if _is_toml(settings):
            text = toml_text.without_table(text, *map(str, place))
        else:
            text = _pruned(_json(settings, text), place, {}).text
    return text


def _is_toml(settings: Settings) -> bool:
    return settings.path.endswith(".toml")


def _wrong_shape(settings: Settings, key: str, expected: type) -> str:
    if expected is list:
        return tr("`{key}` must be a list", key=key)
    if _is_toml(settings):
        return tr("`{key}` must be a table", key=key)
    return tr("`{key}` must be an object", key=key)


def _needs_its_version(document: JsonText, version: Entry, had: Had) -> bool:
    """Tell whether the file had its version before `init`, or has been given other settings since."""
    was_made_by_init = "/" not in had
    return _pointer(version.keys) in had or (was_made_by_init and len(document.data) > 1)


def _containers(settings: Settings, document: JsonText) -> Had:
    """Return a note of each container on the way to our entries, with the white space in an empty one."""
    notes = {}
    paths = {entry.keys[:depth] for entry in settings.entries for depth in range(len(entry.keys) + 1)}
    for path in paths:
        value = document.get(path)
        if value is not None:
            interior = document.interior(path) if value in ({}, []) else ""
            notes[_pointer(path)] = "" if interior.strip() else interior
    return notes


def _json(settings: Settings, text: str | None) -> JsonText:
    if text is None or is_blank(text):
        text = "{}\n"
    try:
        return JsonText(text, comments=settings.comments, trailing_commas=settings.trailing_commas)
    except JSONDecodeError as error:
        cause = error.msg.lower()
        if text.startswith(("//", "/*"), error.pos):
            cause = tr("a comment, which its host does not accept")
        elif not settings.trailing_commas and _is_trailing_comma(text, error.pos):
            cause = tr("a trailing comma, which its host does not accept")
        raise ValueError(
            tr(
                "is not valid JSON at line {line}, column {column} ({cause})",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None


def _is_trailing_comma(text: str, position: int) -> bool:
    """Tell whether the parser stopped at one. Python 3.13 points at it, and earlier ones at the bracket."""
    rest = text[len(text[:position].rstrip().removesuffix(",")) :]
    return re.match(r"\s*,\s*[\]}]", rest) is not None


def _pointer(path: Path) -> str:
    return "/" + "/".join(map(str, path))


def _own(entry: Entry) -> str:
    return "own" + _pointer(entry.keys)


def _added(further: Entry) -> str:
    """Return the note that `init` put this hook for further tools beside a hook of the user's own."""
    return "added" + _pointer(further.keys)


def _is_ours_to_remove(entry: Entry, had: Had) -> bool:
    return _own(entry) not in had or (entry.is_further and _added(entry) in had)


def _container_of(entry: Entry) -> tuple[str, ...]:
    return entry.keys if entry.kind in (HOOK, PERMISSION) else entry.keys[:-1]


def _at(data: Any, keys: tuple[str, ...]) -> Any:
    for key in keys:
        data = data.get(key, {}) if isinstance(data, dict) else {}
    return data


def _places(data: dict[str, Any], entry: Entry) -> list[Path]:
    """Return each place in the data that holds the entry."""
    container = _at(data, _container_of(entry))
    if entry.kind == HOOK:
        found = _our_handlers(data, entry.keys)
        return [
            place for place, matcher in found if not entry.is_further or matcher == _matcher_of(entry.value)
        ]
    if entry.kind == PERMISSION:
        return [(*entry.keys, index) for index, item in enumerate(container) if item == entry.value]
    return [entry.keys] if entry.keys[-1] in container else []


def _our_handlers(data: dict[str, Any], keys: tuple[str, ...]) -> list[tuple[Path, str]]:
    """Return the place and the matcher of each of our handlers of one event."""
    items = _at(data, keys)
    return [
        (place, _matcher_of(items[place[len(keys)]]))
        for place, command in _handlers(items, keys)
        if re.search(OUR_HOOK, command)
    ]


def _matcher_of(item: object) -> str:
    matcher = item.get("matcher") if isinstance(item, dict) else None
    return matcher if isinstance(matcher, str) else ""


def _is_users_own(data: dict[str, Any], entry: Entry) -> bool:
    """Tell whether the entry is there in another form than the one that `init` writes."""
    if entry.kind not in (HOOK, MCP) or not _places(data, entry):
        return False
    found = _at(data, entry.keys)
    if entry.kind == HOOK:
        return entry.value not in found
    return bool(entry.value != found)


def _handlers(items: object, path: Path) -> Iterator[tuple[Path, str]]:
    """Yield each handler's place and command, whether the event's list is flat or holds groups."""
    if not isinstance(items, list):
        return
    for index, item in enumerate(items):
        if isinstance(item, dict):
            yield (*path, index), _command_line(item)
            yield from _handlers(item.get("hooks"), (*path, index, "hooks"))


def _command_line(fields: dict[str, Any]) -> str:
    words = [fields.get(key) for key in _COMMAND_KEYS]
    if isinstance(arguments := fields.get("args"), list):
        words += arguments
    return " ".join(word for word in words if isinstance(word, str))


def _predecessor_places(
    settings: Settings, data: dict[str, Any], *, mixed: bool = False
) -> Iterator[tuple[Path, str]]:
    for entry in settings.entries:
        calls: list[tuple[Path, str]] = []
        if entry.kind == HOOK:
            calls += _handlers(_at(data, entry.keys), entry.keys)
        elif entry.kind == MCP:
            for name, fields in _at(data, entry.keys[:1]).items():
                if isinstance(fields, dict):
                    calls.append(((entry.keys[0], name), f"{name} mcp {_command_line(fields)}"))
        for place, call in calls:
            found = re.search(_PREDECESSOR_CALL, call)
            if found and mixed == (entry.kind == HOOK and _runs_something_else(call)):
                yield place, _PREDECESSORS[found[1].lower()]


def _runs_something_else(handler: str) -> bool:
    commands = commands_in(handler.replace("\\", "/"))  # a Windows path holds no escapes
    return commands is None or not all(
        each.program in _ONLY_PREPARE or re.search(_PREDECESSOR_CALL, each.as_typed()) for each in commands
    )


def _with_entry(document: JsonText, entry: Entry) -> JsonText:
    keys, value = entry.keys, entry.value
    if entry.kind in (HOOK, PERMISSION):
        if document.get(keys) is not None:
            return document.appended(keys, value)
        value = [value]
    while document.get(keys[:-1]) is None:
        keys, value = keys[:-1], {keys[-1]: value}
    return document.appended(keys[:-1], value, keys[-1])


def _pruned(document: JsonText, place: Path, had: Had) -> JsonText:
    """Return the document without the value at `place`, nor the containers that only it needed."""
    document, parent = document.without(place), place[:-1]
    if document.get(parent) or document.interior(parent).strip():
        return document
    if not parent or _pointer(parent) in had:
        return document.with_interior(parent, had.get(_pointer(parent), ""))
    is_group = len(parent) > 1 and isinstance(parent[-2], int)  # a matcher with no handlers left
    return _pruned(document, parent[:-1] if is_group else parent, had)
