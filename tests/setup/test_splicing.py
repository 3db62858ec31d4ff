"""Whatever the layout, adding our entries keeps the user's data, and taking them out gives back the text."""

import json
import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.hosts.registry import wiring_of
from ruledout.setup import settings_file
from ruledout.setup.json_text import JsonText

LENIENT = {"comments": True, "trailing_commas": True}
JSON_FILES = [
    each.but(**LENIENT)
    for host in ("claude-code", "cursor", "vscode")
    for each in wiring_of(host).for_repo("")
]
TOML_FILE = wiring_of("codex").for_repo("")[1]

gaps = st.sampled_from(["", "", " ", "\n", "\n  ", "\r\n\t", ' // a, "b" }\n', "/* , // ] */", "\n/*\n*/ "])
texts = st.sampled_from(["a", "", "//", "/*", ",}", '"', "\\", "é東"])
scalars = st.one_of(texts, st.integers(), st.booleans(), st.none())
lists = st.lists(st.one_of(scalars, st.just({"hooks": []}), st.just({"command": "x"})), max_size=2)
others = {"a": scalars, "//": lists}
documents = st.fixed_dictionaries(
    {},
    optional={
        "version": st.just(1),
        "hooks": st.fixed_dictionaries({}, optional={"Stop": lists, "stop": lists, "Other": lists}),
        "permissions": st.fixed_dictionaries({}, optional={"allow": lists, **others}),
        "mcpServers": st.fixed_dictionaries({}, optional=others),
        **others,
    },
)


def typed(draw, value):
    """The value, with any spacing and comments around each token."""
    if isinstance(value, dict):
        parts = [f"{typed(draw, key)}:{typed(draw, item)}" for key, item in value.items()]
    elif isinstance(value, list):
        parts = [typed(draw, item) for item in value]
    else:
        return draw(gaps) + json.dumps(value, ensure_ascii=False) + draw(gaps)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    comma = "," if parts and draw(st.booleans()) else ""
    return f"{draw(gaps)}{opening}{','.join(parts)}{comma}{draw(gaps)}{closing}{draw(gaps)}"


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], item) for key, item in part.items())
    return whole[: len(part)] == part if isinstance(part, list) else whole == part


def round_trip(file, text):
    had = settings_file.what_it_had(file, text, None)
    merged = settings_file.with_entries(file, text)
    assert settings_file.missing(file, merged) == []
    assert settings_file.what_it_had(file, merged, had) == had
    assert settings_file.without_entries(file, merged, had) == text
    return merged


@settings(max_examples=150)
@given(st.data(), documents, st.sampled_from(JSON_FILES))
def test_json(data, document, file):
    merged = round_trip(file, typed(data.draw, document))
    assert holds(JsonText(merged, **LENIENT).data, document)


@settings(max_examples=150)
@given(st.data(), st.lists(scalars, min_size=1, max_size=4))
def test_removing_any_item_keeps_the_other_items_and_every_comment(data, items):
    text = typed(data.draw, {"list": items})
    index = data.draw(st.integers(0, len(items) - 1))
    rest = JsonText(text, **LENIENT).without(("list", index))
    assert rest.data == {"list": items[:index] + items[index + 1 :]}
    for comment in ('// a, "b" }', "/* , // ] */"):
        assert rest.text.count(comment) == text.count(comment)


top_lines = st.sampled_from(
    [
        "",
        "# [mcp_servers.ruledout]",
        'note = """\n[mcp_servers.ruledout]\n"""',
        'matrix = [\n  ["a"],\n  ["b"]\n]',
        "title = 'é'  # ours",
    ]
)
servers = st.sampled_from(
    [
        "",
        "[mcp_servers]",
        '[ mcp_servers . "db" ]\ncommand = "db"\n\n[mcp_servers.db.env]\nA = "b"\n# last',
        'mcp_servers.db.command = "db"',
        'mcp_servers = { db = { command = "db" } }',
        "mcp_servers = {}",
        '[mcp_servers.db]\ncommand = "db"\n[[projects]]',
    ]
)


@settings(max_examples=150)
@given(st.lists(top_lines, unique=True), servers, st.sampled_from(["\n", "\r\n"]), st.integers(0, 2))
def test_toml(lines, server, line_end, final_line_ends):
    text = ("\n".join([*lines, server]) + "\n" * final_line_ends).replace("\n", line_end)
    assert holds(tomllib.loads(round_trip(TOML_FILE, text)), tomllib.loads(text))


@given(st.text('{}[]":,/*\\\n a1', max_size=24), st.sampled_from([*JSON_FILES, TOML_FILE]))
def test_noise_is_refused_or_survives(text, file):
    try:
        settings_file.read(file, text)
    except ValueError:
        return
    round_trip(file, text)
