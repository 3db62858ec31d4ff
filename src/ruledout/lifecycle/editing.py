"""Change a record that exists, by its fields or by its whole text. Either way it is proved as a new one is."""

from collections.abc import Iterable, Mapping
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.body_edits import Body
from ruledout.records.fields import KEYS, SECTIONS
from ruledout.records.folders import parse_file
from ruledout.records.record import MARKDOWN_ENDINGS, Record, was_once_live
from ruledout.text.plain import one_line
from ruledout.text.quoting import quoted


def edit(memory: Memory, record: Record, fields: Mapping[str, Any]) -> Record:
    """Set fields, on the lines that hold them. An empty value clears one, and `supersedes` is added to."""
    with changes.changing(memory):
        record = changes.reread(memory, record.file)
        before = store.text_of(memory.repo, record)
        saved = _parsed(memory, record, before)
        wanted = _as_read_back(memory, saved, _with_links(memory, saved, fields))
        after = _with_fields(before, saved, wanted)
        _refuse_misreading(saved, _parsed(memory, record, after), wanted)
        _write(memory, record, before, after)
    return changes.reread(memory, record.file)


def rewrite(memory: Memory, record: Record, before: str, after: str) -> Record:
    """Replace the text `before`, unless someone else has changed it meanwhile."""
    with changes.changing(memory):
        if after != before and store.text_of(memory.repo, record) != before:
            raise RuledoutError(
                tr("{file}: was changed by someone else meanwhile. Start again from that.", file=record.file)
            )
        _write(memory, changes.reread(memory, record.file), before, after)
    return changes.reread(memory, record.file)


def changed_fields(before: Record, after: Record) -> list[str]:
    return [name for name in (*KEYS, *SECTIONS) if getattr(before, name) != getattr(after, name)]


def _write(memory: Memory, record: Record, before: str, after: str) -> None:
    if after == before:
        return
    old, new = _parsed(memory, record, before), _parsed(memory, record, after)
    _prove(memory, old, new)
    replaced = _replaced(memory, record, [name for name in new.supersedes if name not in old.supersedes])
    store.set_text(memory.repo, record, after)
    if was_once_live(record):
        changes.mark_superseded(memory, replaced, record.file)


def _parsed(memory: Memory, record: Record, text: str) -> Record:
    store.refuse_too_large(text)
    parsed = parse_file(text.encode(errors="replace"), record.file, memory.config, memory.layout)
    if parsed is None:
        raise RuledoutError(tr("{file}: is no longer a record.", file=record.file))
    return parsed


def _prove(memory: Memory, old: Record, new: Record) -> None:
    """Refuse the faults that the edit brings. One that was there need not be mended in the same go."""
    faults = [*new.flaws, *changes.faults_of(memory, new)]
    known = {*old.flaws, *changes.faults_of(memory, old)} if faults else set()
    if brought := [fault for fault in faults if fault not in known]:
        raise RuledoutError("\n".join(f"{new.file}: {fault}" for fault in brought))
    if new.origin != "adr" and (old.why or old.decision) and not (new.why or new.decision):
        raise RuledoutError(tr("A record needs a reason. Give it with --why."))
    if new.id != old.id and memory.get(new.id):
        raise RuledoutError(tr("Another record has the id `{id}`. Choose another.", id=new.id))
    settled = old.lapses_when if new.scope == old.scope else ()
    unsettled = tuple(entry for entry in new.lapses_when if entry not in settled)
    changes.check_tripwires(memory, new.but(lapses_when=unsettled))


def _replaced(memory: Memory, record: Record, names: Iterable[str]) -> list[Record]:
    """Return the records that it now supersedes. An ADR's own links are its authors' to keep in order."""
    replaced = []
    for name in names:
        found = memory.with_id(name)
        if not found and record.origin != "adr":
            raise RuledoutError(tr("No record matches `{name}`. `ruledout list` shows their ids.", name=name))
        replaced += found[:1]
    if any(old.file == record.file for old in replaced):
        raise RuledoutError(tr("A record cannot supersede itself."))
    if replaced and record.state == "superseded":
        raise RuledoutError(
            tr("{id} is superseded for good. Record the decision afresh instead.", id=record.id)
        )
    return replaced


def _with_links(memory: Memory, saved: Record, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Superseding is for good, so new links join the old."""
    links = [memory.link_to(memory.resolve(name)) for name in fields.get("supersedes", ())]
    return (
        {**fields, "supersedes": tuple(dict.fromkeys((*saved.supersedes, *links)))} if links else {**fields}
    )


def _as_read_back(memory: Memory, saved: Record, fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields that differ, as a file would give them, and those that only echo one of them."""
    probe = Record(**{"title": saved.title, "created": memory.today, **fields})
    read = store.checked(probe.but(created=probe.created or memory.today), memory.config)
    wanted = {name: getattr(read, name) if value else value for name, value in fields.items()}
    if saved.origin != "adr":
        wanted = _echoes(saved, saved.but(**wanted)) | wanted
    return {name: value for name, value in wanted.items() if value != getattr(saved, name)}


def _echoes(old: Record, new: Record) -> dict[str, Any]:
    """`reject` repeats its title as the decision, and its names and reason as alternatives. Keep them in step."""
    dropped = set(old.rejects) - set(new.rejects)
    alternatives = []
    for option, reason in old.alternatives:
        if reason != one_line(old.why) or option not in old.rejects:
            alternatives.append((option, reason))
        elif option not in dropped:
            alternatives.append((option, one_line(new.why)))
    decision = new.title if old.decision == old.title else old.decision
    return {"alternatives": tuple(alternatives), "decision": decision}


def _with_fields(text: str, saved: Record, fields: dict[str, Any]) -> str:
    if not saved.file.lower().endswith(MARKDOWN_ENDINGS):
        raise _only_by_hand(saved, fields)
    sections = [name for name in SECTIONS if name in fields]
    if sections and saved.origin == "adr":  # what we show of its prose is an extract
        raise _only_by_hand(saved, sections)
    body, has = Body(text), store.keys_in(text)
    if sections:
        body.give_the_note_a_heading(saved.why)
    for name in sections:
        body.set_section(name, SECTIONS[name].shape.write(fields[name]))
    names = [name for name in KEYS if name in fields]
    if "title" in fields and body.retitle(saved.title, fields["title"]) and "title" not in has:
        names.remove("title")
    keys = store.as_keys({name: fields[name] for name in names}, has)
    return store.with_keys(body.text(), keys, saved.file) if keys else body.text()


def _refuse_misreading(saved: Record, edited: Record, wanted: dict[str, Any]) -> None:
    """Refuse a text that would not say just what was asked, whatever its layout or its tool's habits."""
    follows = ("expires_on",) if saved.origin == "ruledout" else ()  # its default, from the type and the date
    is_as_asked = all(getattr(edited, name) == value for name, value in wanted.items() if value)
    is_cleared = not any(
        getattr(edited, name) == getattr(saved, name) and name not in follows
        for name, value in wanted.items()
        if not value
    )
    changes_more = set(changed_fields(saved, edited)) - {*wanted, *follows}
    if saved.origin == "adr":  # its title guides which sentences are taken for these
        changes_more -= SECTIONS.keys()
    if changes_more or not (is_as_asked and is_cleared) or edited.origin != saved.origin:
        raise _only_by_hand(saved, wanted)


def _only_by_hand(record: Record, names: Iterable[str]) -> RuledoutError:
    return RuledoutError(
        tr(
            "{file}: a flag cannot safely change {fields} in this file, so it is unchanged. "
            "`ruledout edit {id}` opens it in your editor.",
            file=record.file,
            fields=", ".join(f"`{name}`" for name in names),
            id=quoted(record.id),
        )
    )
