"""What has expired or soon will, as Markdown for a scheduled job's summary or issue."""

from ruledout.check.markdown import plain
from ruledout.memory.attention import Attention
from ruledout.memory.memory import Memory
from ruledout.records.record import EXPIRING_DAYS, Record
from ruledout.text.plain import Phrase

_TITLE = Phrase(en="## Decisions to review", es="## Decisiones por revisar")
_NOTHING = Phrase(
    en="Nothing has expired, and nothing will within {days} days.",
    es="Nada ha caducado, y nada caducará en {days} días.",
)
_COLUMNS = Phrase(
    en="| Record | Id | When | Revisit when |", es="| Registro | Id | Cuándo | Revisar cuando |"
)
_EXPIRED = Phrase(en="expired on {day}", es="caducó el {day}")
_TRIPPED = Phrase(en="expired: {condition}", es="caducado: {condition}")
_EXPIRES = Phrase(en="expires on {day}", es="caduca el {day}")
_NEXT = Phrase(
    en="Agents do not see an expired record. Run `ruledout review` to renew or retire each one.",
    es="Los agentes no ven un registro caducado. Ejecuta `ruledout review` para renovar o retirar cada uno.",
)
_NEVER_REVIEWED = Phrase(
    en="Old records with no expiry, never reviewed: {number}.",
    es="Registros antiguos sin caducidad, nunca revisados: {number}.",
)
_UNREADABLE = Phrase(en="Cannot be read: {problem}", es="No se puede leer: {problem}")


def as_markdown(memory: Memory, attention: Attention) -> str:
    lang = memory.config.lang
    rows = [_row(record, lang) for record in attention.expired + attention.expiring]
    table = ["\n".join((_COLUMNS(lang), "|---|---|---|---|", *rows)), _NEXT(lang)]
    parts = [_TITLE(lang), *(table if rows else [_NOTHING(lang, days=EXPIRING_DAYS)])]
    if attention.never_reviewed:
        parts.append(_NEVER_REVIEWED(lang, number=len(attention.never_reviewed)))
    return "\n\n".join(parts + [_UNREADABLE(lang, problem=plain(problem)) for problem in memory.problems()])


def _row(record: Record, lang: str) -> str:
    phrase = _TRIPPED if record.tripped else _EXPIRED if record.state == "expired" else _EXPIRES
    when = phrase(lang, day=record.expires_on, condition=record.tripped)
    cells = (record.title, record.id, when, record.revisit_when or "")
    return f"| {' | '.join(plain(cell.replace('`', '')) for cell in cells)} |"  # a bar in `code` would end its cell
