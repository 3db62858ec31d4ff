"""What the page says, in each language."""

from ruledout.records.record import NEVER, Record, is_expiring
from ruledout.text.plain import Phrase

WORDS = {
    "decisions": Phrase(en="Decisions", es="Decisiones"),
    "as_of": Phrase(en="Decisions as of {day}", es="Decisiones a fecha de {day}"),
    "months": Phrase(
        en="Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
        es="ene feb mar abr may jun jul ago sep oct nov dic",
    ),
    "today": Phrase(en="Today", es="Hoy"),
    # Views
    "timeline": Phrase(en="Timeline", es="Cronología"),
    "review": Phrase(en="To review", es="Por revisar"),
    "ruled-out": Phrase(en="Ruled out", es="Descartado"),
    "chains": Phrase(en="Replaced", es="Reemplazos"),
    "empty_timeline": Phrase(
        en="No records yet. Add the first with ruledout add or ruledout reject.",
        es="Aún no hay registros. Añade el primero con ruledout add o ruledout reject.",
    ),
    "empty_review": Phrase(en="Nothing needs a person.", es="No hay nada que revisar."),
    "empty_ruled-out": Phrase(en="Nothing has been ruled out.", es="No se ha descartado nada."),
    "empty_chains": Phrase(en="No record has replaced another.", es="Ningún registro ha reemplazado a otro."),
    # Filters
    "search": Phrase(en="Search titles, reasons, paths…", es="Buscar títulos, motivos, rutas…"),
    "any_state": Phrase(en="Any state", es="Todo estado"),
    "any_type": Phrase(en="Any type", es="Todo tipo"),
    "any_tag": Phrase(en="Any tag", es="Toda etiqueta"),
    "clear": Phrase(en="Clear", es="Limpiar"),
    "more": Phrase(en="Show more", es="Mostrar más"),
    "no_match": Phrase(en="Nothing here matches.", es="Aquí no hay coincidencias."),
    # States and types
    "live": Phrase(en="Live", es="Vigentes"),
    "expiring": Phrase(en="Expiring", es="Por caducar"),
    "expired": Phrase(en="Expired", es="Caducados"),
    "proposed": Phrase(en="Proposed", es="Propuestos"),
    "retired": Phrase(en="Retired", es="Retirados"),
    "superseded": Phrase(en="Superseded", es="Reemplazados"),
    "never_reviewed": Phrase(en="Never reviewed", es="Nunca revisados"),
    "rejected": Phrase(en="Rejection", es="Descarte"),
    "constraint": Phrase(en="Constraint", es="Restricción"),
    "decision": Phrase(en="Decision", es="Decisión"),
    "about_proposed": Phrase(
        en="Agents see these once someone accepts them.",
        es="Los agentes los verán cuando alguien los acepte.",
    ),
    "about_expired": Phrase(
        en="Agents no longer see these. Renew what still holds, and retire the rest.",
        es="Los agentes ya no los ven. Renueva lo que siga valiendo y retira el resto.",
    ),
    "about_expiring": Phrase(
        en="Agents will stop seeing these unless someone renews them.",
        es="Los agentes dejarán de verlos si nadie los renueva.",
    ),
    "about_never_reviewed": Phrase(
        en="These are old and have no expiry. Renewing gives them one.",
        es="Son antiguos y no caducan. Al renovarlos reciben una fecha.",
    ),
    # A record
    "record": Phrase(en="Record", es="Registro"),
    "option": Phrase(en="Option", es="Opción"),
    "why_not": Phrase(en="Why not", es="Por qué no"),
    "close": Phrase(en="Close", es="Cerrar"),
    "revisit_when": Phrase(en="Revisit when", es="Revisar cuando"),
    "lapses_when": Phrase(en="Lapses when", es="Caduca cuando"),
    "scope": Phrase(en="Scope", es="Ámbito"),
    "everywhere": Phrase(en="The whole repository", es="Todo el repositorio"),
    "rejects": Phrase(en="Rules out", es="Descarta"),
    "created": Phrase(en="Created", es="Creado"),
    "renewed_on": Phrase(en="Renewed", es="Renovado"),
    "expires_on": Phrase(en="Expiry", es="Caducidad"),
    "retired_on": Phrase(en="Retired", es="Retirado"),
    "supersedes": Phrase(en="Replaces", es="Reemplaza a"),
    "superseded_by": Phrase(en="Replaced by", es="Reemplazado por"),
    "evidence": Phrase(en="Evidence", es="Evidencia"),
    "tags": Phrase(en="Tags", es="Etiquetas"),
    "keywords": Phrase(en="Keywords", es="Palabras clave"),
    "author": Phrase(en="Author", es="Autor"),
    "file": Phrase(en="File", es="Archivo"),
    "footer": Phrase(
        en="Written by ruledout report. Keys: / searches, j and k move, Enter opens, Esc closes.",
        es="Generado por ruledout report. Teclas: / busca, j y k mueven, Intro abre, Esc cierra.",
    ),
}

_ENDLESS = Phrase(en="Live, no expiry", es="Vigente, sin caducidad")
_STANDINGS = {
    "live": Phrase(en="Live until {day}", es="Vigente hasta el {day}"),
    "expiring": Phrase(en="Expires on {day}", es="Caduca el {day}"),
    "expired": Phrase(en="Expired on {day}", es="Caducó el {day}"),
    "proposed": Phrase(en="Proposed", es="Propuesto"),
    "retired": Phrase(en="Retired", es="Retirado"),
    "superseded": Phrase(en="Superseded", es="Reemplazado"),
}
_TRIPPED = Phrase(en="Expired early ({condition})", es="Caducó antes de tiempo ({condition})")


def tone(record: Record, today: str) -> str:
    """Its state, with the last days of a live record set apart."""
    return "expiring" if is_expiring(record, today) else record.state


def standing(record: Record, today: str, lang: str) -> str:
    """By date and never "in 5 days", since the page is read long after it is written."""
    if record.state == "expired" and record.tripped:
        return _TRIPPED(lang, condition=record.tripped)
    if record.state == "live" and record.expires_on in (None, NEVER):
        return _ENDLESS(lang)
    return _STANDINGS[tone(record, today)](lang, day=record.expires_on)
