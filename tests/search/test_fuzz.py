"""The ADR reader and the word index take any text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.cache import database, tables
from ruledout.records.adr.reader import read_adr
from ruledout.records.record import STATUSES, Record
from ruledout.search.matching import relevant, search
from ruledout.text.plain import printable, size
from ruledout.text.terms import words_in

FRAGMENTS = st.sampled_from(
    [
        *(
            "\n",
            "\n\n",
            "\n# ",
            "\n## ",
            "\n### ",
            "\n- ",
            "\n1. ",
            "\n| ",
            " | ",
            "\n|---|",
            "\n---\n",
            "\n> ",
        ),
        *(
            "\n```\n",
            "<!--",
            "-->",
            "**",
            "~~",
            "`",
            "[",
            "](",
            ")",
            "(",
            ": ",
            "：",
            ", ",
            ". ",
            " ",
            "@",
            "&#27;",
        ),
        *("Status", "Decision", "Context", "Considered Options", "Alternatives", "Pros and Cons", "Date"),
        *("Chosen option", "Option A", "because", "instead of", "Bad", "accepted", "rejected", "[x]", "✅"),
        *("Superseded by", "Supersedes", "ADR-3", "0004-old.md", "2021-02-30", "状态", "取代", "\U000f0000"),
    ]
)
TEXT = st.lists(FRAGMENTS | st.text(max_size=5), max_size=60).map("".join)
VALUES = st.recursive(
    TEXT, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2)
)
KEYS = st.dictionaries(st.sampled_from(["status", "date", "title", "tags", "supersedes"]), VALUES, max_size=2)


@settings(max_examples=300)
@given(TEXT, KEYS)
def test_any_adr_gives_a_short_printable_record_or_none(text, front_matter):
    record = read_adr(printable(text), "docs/adr/0005-case.md", front_matter)
    if record:
        shown = (
            record.title,
            record.decision,
            record.why,
            *(part for pair in record.alternatives for part in pair),
        )
        assert record.title
        assert record.status in STATUSES
        assert all(size(part) < 1000 and part == printable(part) and "\n" not in part for part in shown)


@given(TEXT.filter(lambda text: "```" not in text and "~~~" not in text))
def test_an_example_in_a_code_block_changes_nothing(example):
    adr = "# Queue orders\n\n{}\n\n## Decision\n\nWe will queue them.\n"
    plain, with_example = (read_adr(adr.format(x), "0005-case.md", {}) for x in ("", f"```\n{example}\n```"))
    assert with_example.but(body="") == plain.but(body="")


@settings(max_examples=60)
@given(st.text(max_size=40) | TEXT)
def test_any_title_finds_its_own_record(title):
    db = database.connect_in_memory("")
    tables.put(db, [tables.ParsedFile(file="a.md", record=Record(id="a", title=title, rejects=(title,)))])
    db.execute("UPDATE records SET state = 'live'")
    assert bool(search(db, title)) == bool(words_in(title))
    assert all(hit.matched for hit in relevant(db, title))
    db.close()
