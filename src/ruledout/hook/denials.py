"""What the guard says: to the agent when it stops a call, and to the user when the agent goes ahead."""

from __future__ import annotations

from ruledout.text.plain import Phrase, clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding
    from ruledout.memory.memory import Memory

MOST_RECORDS = 3
_MOST_LINES = 3
_RECORD_BYTES = 900
_QUOTE_BYTES = 160

_EXPIRED = Phrase(
    en="ruledout: this would show a decision record that has expired. It no longer holds, so carry on "
    "without it. To search, leave out the records' folder (`--exclude-dir={folder}`), or use `rg`, which "
    "skips expired ones in the store. `decisions_check`, `ruledout why` and `ruledout list` give the "
    "records in force. If the user wants you to see it, they can name the record or the command in a prompt.",
    es="ruledout: esto mostraría un registro de decisión caducado. Ya no rige, así que continúa sin él. "
    "Para buscar, excluye la carpeta de registros (`--exclude-dir={folder}`), o usa `rg`, que omite los "
    "caducados del almacén. `decisions_check`, `ruledout why` y `ruledout list` dan los registros vigentes. "
    "Si el usuario quiere que lo veas, puede nombrar el registro o el comando en un mensaje.",
)
FOR_PEOPLE = Phrase(
    en="ruledout paused `{command}`: people decide which records are in force. If the user asked for this, "
    "run it again and it will go through. If not, ask them first.",
    es="ruledout pausó `{command}`: son las personas quienes deciden qué registros rigen. Si el usuario lo "
    "pidió, repítelo y se ejecutará. Si no, pregúntale antes.",
)
BLOCKING_FILE = Phrase(
    en="ruledout paused this: it would change or replace {file}, a record with `enforce: block`. If the user "
    "asked for this, try again and it will go through. If not, ask them first.",
    es="ruledout pausó esto: cambiaría o reemplazaría {file}, un registro con `enforce: block`. Si el "
    "usuario lo pidió, repítelo y se hará. Si no, pregúntale antes.",
)
RAN = Phrase(
    en="ruledout: after a pause, the agent went ahead with `{command}`.",
    es="ruledout: tras una pausa, el agente siguió adelante con `{command}`.",
)
CHANGED = Phrase(
    en="ruledout: after a pause, the agent went ahead and changed the blocking record {file}.",
    es="ruledout: tras una pausa, el agente siguió adelante y cambió el registro bloqueante {file}.",
)
_PUSHED_THROUGH = Phrase(
    en='ruledout: after a pause, the agent went ahead with {target} ({where}), against "{title}" ({file}).',
    es="ruledout: tras una pausa, el agente siguió adelante con {target} ({where}), contra «{title}» "
    "({file}).",
)
_PAUSED = Phrase(
    en="ruledout paused this call, and nothing was changed: it brings in something that the team ruled out.",
    es="ruledout pausó esta llamada y no se cambió nada: introduce algo que el equipo descartó.",
)
_BLOCKED = Phrase(
    en="ruledout blocked this call, and nothing was changed: it brings in something that the team ruled out.",
    es="ruledout bloqueó esta llamada y no se cambió nada: introduce algo que el equipo descartó.",
)
_MATCHED = Phrase(en="  Matched {target}: {where}", es="  Coincide con {target}: {where}")
_MORE = Phrase(en="Also ruled out here: {targets}.", es="También se descartó aquí: {targets}.")
_AFTER_A_PAUSE = Phrase(
    en="Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them "
    "so and repeat the call: it will go through, and they will be shown that. Then end the commit message "
    "with this trailer, so that `ruledout check` accepts it:",
    es="Siguiente paso: sigue el registro. Si su motivo no se aplica aquí, o el usuario lo quiere de todos "
    "modos, díselo y repite la llamada: pasará, y se le avisará. Luego termina el mensaje del commit con "
    "esta línea, para que `ruledout check` lo acepte:",
)
_TRAILER = Phrase(en="Decision-Exception: {id} <reason>", es="Decision-Exception: {id} <motivo>")
_AFTER_A_BLOCK = Phrase(
    en="Next: follow the record. Trying again will not help, and do not work around it. If it should no "
    "longer hold, tell the user: they can replace it with `ruledout add TITLE --why REASON --supersedes "
    "{id}`.",
    es="Siguiente paso: sigue el registro. Repetir no servirá, y no busques un rodeo. Si ya no debería "
    "regir, díselo al usuario: puede reemplazarlo con `ruledout add TÍTULO --why MOTIVO --supersedes "
    "{id}`.",
)


def expired(memory: Memory, file: str) -> str:
    folder = next((each for each in memory.folders() if file.startswith(f"{each}/")), memory.config.store)
    return _EXPIRED(memory.config.lang, folder=_quoted(folder.rpartition("/")[2]))


def ruled_out(memory: Memory, findings: list[Finding]) -> str:
    from ruledout.context.record_text import in_full

    lang = memory.config.lang
    by_record: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda found: (not found.is_blocked, not found.is_declared)):
        by_record.setdefault(finding.record.file, []).append(finding)
    groups = list(by_record.values())
    shown, first = groups[:MOST_RECORDS], groups[0][0]
    parts = [(_BLOCKED if first.is_blocked else _PAUSED)(lang)]
    for group in shown:
        matched = (_MATCHED(lang, target=_quoted(f.target), where=_where(f)) for f in group[:_MOST_LINES])
        parts.append("\n".join((in_full(memory, group[0].record, _RECORD_BYTES), *matched)))
    unshown = {f.target for f in findings} - {f.target for group in shown for f in group[:_MOST_LINES]}
    if unshown:
        parts.append(_MORE(lang, targets=_quoted(", ".join(sorted(unshown)))))
    if first.is_blocked:
        return "\n\n".join((*parts, _AFTER_A_BLOCK(lang, id=first.record.id)))
    trailers = (_TRAILER(lang, id=group[0].record.id) for group in shown)
    return "\n\n".join((*parts, "\n".join((_AFTER_A_PAUSE(lang), *trailers))))


def pushed_through(memory: Memory, finding: Finding) -> str:
    where = finding.path if finding.line else _where(finding)
    title, file = _quoted(finding.record.title), finding.record.file
    return _PUSHED_THROUGH(
        memory.config.lang, target=_quoted(finding.target), where=where, title=title, file=file
    )


def _where(finding: Finding) -> str:
    quote = f"`{_quoted(finding.text)}`"
    return f"{finding.path}:{finding.line} {quote}" if finding.line else quote


def _quoted(text: str) -> str:
    return clip(one_line(text), _QUOTE_BYTES)
