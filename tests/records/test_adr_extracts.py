"""What an agent is told that an ADR decided and rejected is true, or is left out."""

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

PRAISE = "MongoDB has flexible documents, and the team knows it well from two earlier projects. " * 7
OPTIONS = "## Options\n\n1. Polling\n2. A queue\n3. Webhooks\n\n"
CASES = {
    "a winner among the alternatives": (
        "## Decision\n\nAdmit an upload while there is room.\n\n## Alternative Approaches\n\n"
        "**Model 1 — token bucket.** It refills when idle.\n\n**Model 2 — quota gating (chosen).** Direct.\n\n"
        "**Model 3 — per client (chosen, deferred).** Fair.\n",
        "Admit an upload while there is room.",
        ["token bucket"],
    ),
    "a winner that says so below its name": (
        "## Decision\n\nSee below.\n\n## Alternatives\n\n### Kafka\n\nToo large.\n\n"
        "### NATS\n\nSmall. This option was chosen.\n",
        "See below.",
        ["Kafka"],
    ),
    "a winner that only the decision names": (
        "## Decision\n\nWe will use NATS.\n\n## Alternatives\n\n- Kafka\n- NATS JetStream\n",
        "We will use NATS.",
        ["Kafka"],
    ),
    "a winner that the decision abridges": (
        "## Options\n\n- Handle orders inline\n- Add a queue that any service can compose into its own work\n\n"
        "## Decision\n\nAdd the queue\n",
        "Add the queue",
        ["Handle orders inline"],
    ),
    "a decision that an amendment takes back": (
        f"{OPTIONS}## Decision\n\nOption 2\n\n# Amendment 1\n\n## Decision\n\nWe will go back to polling.\n",
        "",
        [],
    ),
    "options for later, or taken in part": (
        "## Decision\n\nUse trunk.\n\n## Alternatives\n\n1. **Ship/Show** (selective)\n   - Partially adopted: yes\n"
        "2. **Git Flow**\n\n## Alternatives for Future Revisit\n\n- Merge queues\n- Stacks\n",
        "Use trunk.",
        ["Git Flow"],
    ),
    "several winners": (f"{OPTIONS}## Decision\n\nChosen option: 1 & 3\n", "Polling; Webhooks", ["A queue"]),
    "several winners, a line each": (
        f"{OPTIONS}## Decision\n\n* Chosen option: Polling\n* Chosen option: Webhooks, because they are quick\n",
        "Polling; Webhooks",
        ["A queue"],
    ),
    "a bare number": (
        f"{OPTIONS}## Decision\n\nChosen option: 2.\n\nOrders wait there for up to a day before they are retried.\n",
        "A queue",
        ["Polling", "Webhooks"],
    ),
    "a winner's name, and then a loser's": (
        "## Decision\n\nChosen option: NATS\n\nKafka is too large.\n",
        "NATS. Kafka is too large.",
        [],
    ),
    "only a lead-in": ("## Decision\n\nTwo steps:\n\n### Queue\n\nFirst.\n\n### Retry\n\nSecond.\n", "", []),
    "a bare label": (
        "## Alternative Approaches\n\n- Option C: varint\n- Option D: fixed length\n\n## Decision\n\nOption D\n",
        "fixed length",
        ["varint"],
    ),
    "a label of nothing": ("## Decision\n\nWe chose Option D.\n", "", []),
    "a status": (f"{OPTIONS}## Decision\n\nAccepted\n", "", []),
    "a placeholder": ("## Decision\n\nTBD\n\nMaybe Kafka.\n\n## Alternatives\n\n- Kafka\n- NATS\n", "", []),
    "questions": (
        "## Decision\n\nUse CSV.\n\n## Alternatives\n\n### When exporting\n\nAsk.\n\n### How to import\n\nPaste.\n",
        "Use CSV.",
        [],
    ),
    "an option's drawbacks": (
        "## Decision\n\nUse XSLT.\n\n## Alternative considered: Templates\n\n**Cons:**\n- Slow\n- Odd\n",
        "Use XSLT.",
        ["Templates"],
    ),
    "points between numbered options": (
        "## Decision\n\nUse a DSL.\n\n## Alternatives\n\n1. CEL\n\n- A dependency\n\n2. Rego\n\n- Heavy\n",
        "Use a DSL.",
        ["CEL", "Rego"],
    ),
    "an option that is put off": (
        "## Decision\n\nUse polling.\n\n## Alternatives\n\n- **Webhooks**: Deferred until June.\n- **Cron**: drifts.\n",
        "Use polling.",
        ["Cron"],
    ),
    "doing nothing": (
        "## Decision\n\nWe will not migrate.\n\n## Alternatives\n\n- Do nothing\n- A rewrite in Go\n",
        "We will not migrate.",
        ["A rewrite in Go"],
    ),
    "what is replaced": (
        "## Options\n\n- moment\n- The platform's Intl\n\n## Decision\n\nReplace moment with what browsers have.\n",
        "Replace moment with what browsers have.",
        [],
    ),
    "losers inside the decision": (
        "## Decision\n\nPages hosts it.\n\nAlternatives considered and rejected:\n\n- **Vercel.** Costs more.\n",
        "Pages hosts it.",
        ["Vercel"],
    ),
    "a list of losers after the decision": (
        "## Decision\n\nPages hosts it.\n\nRejected:\n\n- **Vercel.** Costs more.\n- Netlify: no previews.\n",
        "Pages hosts it.",
        ["Vercel", "Netlify"],
    ),
    "one loser after the decision": (
        "## Decision\n\nPages hosts it.\n\n**Rejected:** a server of our own. Nobody would patch it.\n",
        "Pages hosts it.",
        ["a server of our own"],
    ),
    "alternatives in a line after the decision": (
        "## Decision\n\nPages hosts it.\n\n**Alternatives considered:** Vercel, or no site.\n",
        "Pages hosts it.",
        [],
    ),
    "a verdict and its reasons inside the decision": (
        "## Decision\n\nWe will use Pages.\n\nOption B was Vercel.\n\nRejected:\n\n- Too dear\n- No previews\n",
        "We will use Pages. Option B was Vercel.",
        [],
    ),
    "an option that stays beside the winner": (
        "## Alternatives\n\n- Nightly cron jobs (current)\n- Kafka\n\n"
        "## Decision\n\nAdopt a queue, keeping cron as a backstop.\n",
        "Adopt a queue, keeping cron as a backstop.",
        ["Kafka"],
    ),
    "a decision that tells of a change of mind": (
        "## Alternatives\n\n- Plain text\n\n## Decision\n\nInitially we turned gzip on. Then we turned it off.\n",
        "Initially we turned gzip on. Then we turned it off.",
        [],
    ),
    "bold lines for headings": (
        "**Context and Problem Statement**\n\nWe handle orders by hand.\n\n**Considered Options**\n\n"
        '1. Email\n2. A queue\n\n**Decision Outcome**\n\nChosen option: "A queue"\n',
        "A queue",
        ["Email"],
    ),
    "no headings, and a context that repeats the title": (
        f"Today MongoDB handles orders. {PRAISE}\n\nOrders live in PostgreSQL from June.\n",
        "",
        [],
    ),
    "a runner-up in a later subsection": (
        "## Decision\n\nWe recommend AWS. This decision is based on usage.\n\n### Second phase\n\nWe recommend Kong.\n",
        "We recommend AWS. This decision is based on usage.",
        [],
    ),
    "a promise in the last subsection": (
        f"## Decision\n\n### 1) Store\n\n{PRAISE}\n\n### 2) Backups\n\nWe will copy it nightly.\n",
        "",
        [],
    ),
    "a conclusion in the last subsection": (
        f"## Decision\n\n### Store\n\n{PRAISE}\n\n### Conclusion\n\nWe will move to PostgreSQL.\n",
        "We will move to PostgreSQL.",
        [],
    ),
    "a choice for the future": (
        "## Decision\n\n### 1) Format\n\nOrders are JSON.\n\n### Streams (Future)\n\nWe will use Avro.\n",
        "Format: Orders are JSON.",
        [],
    ),
    "losers that are listed twice": (
        "## Options\n\n- **A — A queue (chosen)**\n- **B — Polling each minute**\n\n## Decision\n\nOption A\n\n"
        "## Rejected options\n\n**B (polling):** Slow.\n",
        "A queue",
        ["Polling each minute"],
    ),
    "a favourite that lost": (
        f"{OPTIONS}## Decision\n\nThe team preferred Option 2, but it costs more. We are choosing Option 1.\n",
        "Polling",
        ["A queue", "Webhooks"],
    ),
    "the loser first": (f"## Decision\n\n{PRAISE}\n\nWe chose PostgreSQL.\n", "We chose PostgreSQL.", []),
    "the loser first, and a plain promise": (
        f"## Decision\n\n{PRAISE}\n\nOrders need joins. We will move to PostgreSQL.\n",
        "We will move to PostgreSQL.",
        [],
    ),
    "the loser first, under a heading": (
        f"## Decision\n\n### Option A: MongoDB\n\n{PRAISE}\n\n### Option B: PostgreSQL (chosen)\n\nJoins.\n",
        "PostgreSQL",
        ["MongoDB"],
    ),
    "the loser first, and no deciding sentence": (
        f"## Decision\n\n{PRAISE}\n\nHowever, orders need joins. PostgreSQL it is.\n",
        "",
        [],
    ),
    "the loser first, and a verdict in a table": (
        f"## Decision\n\n{PRAISE}\n\n| Store | Verdict |\n|---|---|\n| MongoDB | no |\n| PostgreSQL | yes |\n",
        "",
        [],
    ),
    "the loser first, and no sign of the turn": (
        f"## Decision\n\n{PRAISE}\n\nOrders live in PostgreSQL.\n",
        "",
        [],
    ),
}


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("extracts"))
    for number, (body, *_) in enumerate(CASES.values(), 1):
        project.write(f"docs/adr/{number:04}-case.md", f"# Handle orders\n\nStatus: Accepted\n\n{body}")
    found = sorted(project.json("list", "--all")["records"], key=lambda record: record["id"])
    return dict(zip(CASES, found, strict=True))


@pytest.mark.parametrize("case", CASES)
def test_an_extract_is_true_or_left_out(records, case):
    _, decision, losers = CASES[case]
    assert records[case]["decision"] == decision
    assert [each["option"] for each in records[case]["alternatives"]] == losers


@pytest.mark.git
def test_without_a_sure_extract_the_agent_gets_the_title_and_the_file(project):
    body = CASES["the loser first, and no deciding sentence"][0]
    project.write("docs/adr/0001-orders.md", f"# Order database\n\n{body}")
    context = ClaudeHook(project).prompt("change the order database").context
    assert "[decision] Order database\n  File: docs/adr/0001-orders.md" in context
