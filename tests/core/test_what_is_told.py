"""What is worth an agent's bytes: the briefing's order, the records for a file or an edit, and their wording."""

import re
from string import ascii_lowercase

import pytest

from tests.support.claude_hook import ClaudeHook


def given(reply):
    return re.findall(r"File: \.decisions/[\d-]+(.+)\.md", reply.context)


def test_the_briefing_begins_with_what_no_check_enforces(project):
    project.record("a", title="No yup", type="rejected", rejects=["yup"])
    project.record("b", title="No force", type="constraint", forbid=[{"command": "git push --force"}])
    project.record("c", title="No joi, unenforced", type="rejected", rejects=["joi"], enforce="off")
    project.record("d", title="Keep handlers thin", scope=["src/**"])
    titles = re.findall(r"\] ([^(\n]*\w)", ClaudeHook(project).start().context)
    assert titles == ["No joi, unenforced", "Keep handlers thin", "No yup", "No force"]


def test_the_briefing_is_not_cut_by_alphabet(project):
    for letter in ascii_lowercase:
        for number in range(4):
            project.record(f"{letter}-{number}", title=f"{letter}{number} {'is a long rule ' * 8}".strip())
    briefing = ClaudeHook(project).start().context
    letters = re.findall(r"\] (\w)", briefing)
    assert "did not fit" in briefing
    assert len(letters) / 4 < sum(letter > "m" for letter in letters) < 3 * len(letters) / 4


def test_a_rule_that_an_instruction_file_states_is_enforced_and_answered_but_not_volunteered(project):
    project.write("AGENTS.md", "Never use yup.\n")
    project.write("src/a.ts", "")
    project.record("yup", title="Never use yup", rejects=["yup"], scope=["src/**"], stated_in="AGENTS.md")
    project.record("kafka", title="Kafka has one broker", stated_in="AGENTS.md")
    project.record("other", title="Keep it small")
    hook = ClaudeHook(project)
    assert hook.start().context.splitlines()[1:] == ["- [decision] Keep it small"]
    assert not hook.prompt("add yup to src/a.ts").context
    assert not hook.read("src/a.ts").context
    assert not hook.write("src/b.ts", "connect(kafka);\n").context
    assert "Never use yup" in hook.write("src/a.ts", 'import "yup";\n').denial
    assert "Never use yup" in project.run("why", "yup").stdout


def test_a_file_s_records_are_ranked_by_the_edit_and_then_by_the_file(project):
    for number in range(8):
        project.record(f"a-{number}", title=f"Keep widget{number} apart", scope=["src/**"])
    project.record("y-refunds", title="Refunds need a ledger entry", scope=["src/**"])
    project.record("z-retries", title="Retry with jitter", scope=["src/**"])
    project.write("src/pay.py", "def refund(ledger):\n    pass\n")
    read = ClaudeHook(project, "a").read("src/pay.py")
    assert given(read)[0] == "y-refunds"
    assert "5 more apply" in read.context
    edit = ClaudeHook(project, "b").edit("src/pay.py", "pass", "sleep(withJitter(1))")
    assert given(edit)[:2] == ["z-retries", "y-refunds"]


EDITS = {
    "now = datetime.utcnow()": ["clock"],
    "key = idempotency_key(webhook)": ["webhooks"],
    "client = get_sync_client()": ["client"],
    "cents = to_cents(invoice_total, rounding=UP)": ["money"],
    "import lodash": [],
    "handle(webhook)": [],
    "handle(webhook)\nx = 1\nprint(idempotency)": [],
    "return the_result  # must be kept": [],
    "import memcached": [],
}


@pytest.mark.parametrize("text", EDITS)
def test_an_edit_brings_a_record_only_if_it_plainly_concerns_it(project, text):
    project.record("clock", title="Never call `datetime.utcnow`")
    project.record("webhooks", title="Webhooks must be kept to one idempotency key")
    project.record("client", title="Avoid `get_sync_client` in coroutines")
    project.record("money", title="Invoices are in cents", scope=["billing/**"])
    project.record("lodash", title="No lodash", rejects=["lodash"], scope=["web/**"])
    project.record("ended", title="No Memcached", rejects=["memcached"], expires_on="2026-01-01")
    project.write("src/a.py", "old = datetime.utcnow()\npass\n")
    hook = ClaudeHook(project)
    assert given(hook.edit("src/a.py", "pass", text)) == EDITS[text]
    assert not hook.write("src/b.py", text).context


def test_a_cue_follows_its_record_s_edit(project):
    project.record("queue", title="Use Kafka")
    assert given(ClaudeHook(project, "a").write("a.py", "import kafka\n")) == ["queue"]
    project.record("queue", title="Use Vitest")
    assert not ClaudeHook(project, "b").write("a.py", "import kafka\n").context


RULE = "Never use yup in handlers"
LONG = f"Never use yup in {'any of the many handlers or ' * 6}jobs"
FILLER = 'This was a standing rule in `AGENTS.md`, under "Style".'
WORDINGS = {
    "adopted": (RULE, f"## Decision\n**Never** use yup in handlers.\n\n## Why\n{FILLER}\n", []),
    "adopted, with a reason": (RULE, f"## Why\nIt is slow.\n\n{FILLER}\n", ["Why: It is slow."]),
    "in Spanish": (RULE, "## Why\nEra una regla fija de `AGENTS.md`.\n", []),
    "no reason": (RULE, "## Why\nTBD\n", []),
    "the title as its reason": (RULE, f"## Why\n{RULE}. It is slow.\n", ["Why: It is slow."]),
    "joined": (
        RULE,
        f"## Decision\n{RULE} because it is slow.\n\n## Why\nIt is slow.\n",
        ["Why: It is slow."],
    ),
    "more to say": (RULE, f"## Decision\n{RULE}. Tests may.\n", ["Decided: Tests may."]),
    "an exception": (RULE, f"## Decision\n{RULE}, except tests.\n", ["Decided: …except tests."]),
    "one word more": (RULE, f"## Decision\n{RULE} yet.\n", [f"Decided: {RULE} yet."]),
    "a cut title": (
        LONG,
        f"## Decision\n{LONG}.\n",
        ["Decided: …any of the many handlers or jobs."],
    ),
    "one reason for all": (
        RULE,
        "## Why\nIt is slow.\n\n## Rejected alternatives\n- **joi**: it is slow\n",
        ["Why: It is slow.", "Rejected: joi"],
    ),
}


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_record_says_each_sentence_once_and_no_filler(project, wording):
    title, body, lines = WORDINGS[wording]
    project.record("yup", title=title, body=body, scope=["a.ts"])
    project.write("a.ts", "")
    parts = [line.strip() for line in ClaudeHook(project).read("a.ts").context.splitlines()[3:]]
    assert parts[:-2] == lines


def test_a_denial_and_a_report_say_no_filler_either(project):
    project.record("yup", title=RULE, rejects=["yup"], body=WORDINGS["adopted"][1])
    project.commit("Record")
    denial = ClaudeHook(project).write("a.ts", 'import "yup";\n').denial
    project.write("a.ts", 'import "yup";\n')
    for text in (denial, project.run("check").stdout):
        assert text.count("use yup in handlers") == 1
        assert "standing rule" not in text
