"""Read an ADR as a record."""

from collections.abc import Mapping

from ruledout.records.record import Record


def read_adr(text: str, file: str, front_matter: Mapping[str, object]) -> Record | None:
    """None for a template, an index or anything else that is no record."""
    stem = file.rpartition("/")[2].rpartition(".")[0]
    if stem.lower() in ("readme", "index", "template"):
        return None
    title = next((line[2:] for line in text.splitlines() if line.startswith("# ")), stem)
    return Record(id=stem, title=title, file=file, origin="adr", body=text)
