"""What a check's report says, in each language."""

from ruledout.text.plain import Phrase

LABELS = {
    "contradicts": Phrase(en="contradicts", es="contradice"),
    "review": Phrase(en="review", es="revisar"),
    "excepted": Phrase(en="excepted", es="con excepción"),
    "respects": Phrase(en="respects", es="respeta"),
    "touched": Phrase(en="touched", es="afectado"),
    "unrelated": Phrase(en="unrelated", es="sin relación"),
    "added": Phrase(en="added", es="añadido"),
    "superseded": Phrase(en="superseded", es="reemplazado"),
    "retired": Phrase(en="retired", es="retirado"),
    "tripped": Phrase(en="tripped", es="caducado"),
    "edited": Phrase(en="edited", es="editado"),
    "weakened": Phrase(en="weakened", es="debilitado"),
    "deleted": Phrase(en="deleted", es="eliminado"),
    "hidden": Phrase(en="hidden", es="oculto"),
}
CHANGE_NOTES = {
    "superseded": Phrase(en="Replaced by {details}.", es="Reemplazado por {details}."),
    "tripped": Phrase(
        en="It expires with this change, which trips its tripwire `{details}`.",
        es="Caduca con este cambio, que cumple su condición `{details}`.",
    ),
    "weakened": Phrase(
        en="Weaker in: {details}. This check still uses it as it was.",
        es="Más débil en: {details}. Esta comprobación lo usa tal como era.",
    ),
    "deleted": Phrase(
        en="This check still uses it. Restore the file, then supersede or retire the record.",
        es="Esta comprobación lo sigue usando. Restaura el archivo y reemplaza o retira el registro.",
    ),
    "hidden": Phrase(
        en="It is no longer read, because of the config or an edit to its file. This check still uses it.",
        es="Ya no se lee, por un cambio en la configuración o en su archivo. Aquí se sigue usando.",
    ),
}

ONE_FILE = Phrase(en="1 changed file", es="1 archivo modificado")
FILES = Phrase(en="{number} changed files", es="{number} archivos modificados")
SINCE = Phrase(en="{files} since {base}", es="{files} desde {base}")
STAGED = Phrase(en="{files} staged", es="{files} en el índice")
NOTHING_FOUND = Phrase(en="no contradiction found", es="no se encontró ninguna contradicción")
ONE_CONTRADICTED = Phrase(en="1 record is contradicted", es="se contradice 1 registro")
CONTRADICTED = Phrase(en="{number} records are contradicted", es="se contradicen {number} registros")
TO_REVIEW = Phrase(en="{number} to review", es="{number} por revisar")
INCOMPLETE = Phrase(en="the check is incomplete", es="la comprobación está incompleta")
EVERYWHERE = Phrase(
    en="Records for the whole repository with nothing found: {number}.",
    es="Registros de todo el repositorio sin hallazgos: {number}.",
)
RECORD_CHANGES = Phrase(en="Changes to the records", es="Cambios en los registros")
MORE = Phrase(en="and {number} more", es="y {number} más")
CUT = Phrase(
    en="And {number} more. Run `ruledout check` to see them all.",
    es="Y {number} más. Ejecuta `ruledout check` para verlos todos.",
)

REMOVED = Phrase(en="removed", es="eliminada")
WHY = Phrase(en="Why: {text}", es="Por qué: {text}")
IN_SCOPE = Phrase(en="In its scope: {text}", es="En su ámbito: {text}")
MODEL_SAYS = Phrase(en="The model says: {text}", es="El modelo dice: {text}")
EXCEPTION = Phrase(en="Exception: {text}", es="Excepción: {text}")
AS_IT_WAS = Phrase(
    en="This is the record as it was before the branch changed it.",
    es="Este es el registro tal como era antes de que la rama lo cambiara.",
)
TO_SUPERSEDE = Phrase(en="If the decision has changed:", es="Si la decisión cambió:")
SUPERSEDE = Phrase(
    en='ruledout add "TITLE" --why "REASON" --supersedes {id}',
    es='ruledout add "TÍTULO" --why "MOTIVO" --supersedes {id}',
)
TO_EXCEPT = Phrase(
    en="For a one-off, add to a commit message:", es="Para una excepción, añade al mensaje de un commit:"
)
TO_EXCEPT_STAGED = Phrase(
    en="For a one-off, commit with --no-verify and this in the message:",
    es="Para una excepción, haz el commit con --no-verify y esto en el mensaje:",
)
REASON = Phrase(en="<reason>", es="<motivo>")

UNREAD = Phrase(
    en="{path} was not checked: it is larger than {limit} MB, or cannot be read as UTF-8 text.",
    es="{path} no se comprobó: ocupa más de {limit} MB o no se puede leer como texto UTF-8.",
)
OWN_RECORDS = Phrase(
    en="The records that `{folder}` keeps itself were not checked. Run this again in that folder.",
    es="No se comprobaron los registros propios de `{folder}`. Repite esto en esa carpeta.",
)
NO_DIFFERENCE = Phrase(
    en="Nothing differs from {base}. To check commits that it already has, name an earlier one with --base.",
    es="Nada difiere de {base}. Para comprobar commits que ya contiene, indica uno anterior con --base.",
)
UNREADABLE = Phrase(en="A record cannot be read: {problem}", es="No se puede leer un registro: {problem}")
NO_REASON = Phrase(
    en="The exception for {name} gives no reason, so it does not count. Add one after the id.",
    es="La excepción para {name} no da un motivo, así que no cuenta. Añádelo después del id.",
)
NO_SUCH_RECORD = Phrase(
    en="The exception for {name} names no record. Give the whole id.",
    es="La excepción para {name} no nombra ningún registro. Escribe el id completo.",
)
NOT_JUDGED = Phrase(
    en="Not every record was judged. {error}", es="No se evaluaron todos los registros. {error}"
)
TOO_MANY_CALLS = Phrase(
    en="No record was judged: it would take more than {limit} model calls. Check a smaller change.",
    es="No se evaluó ningún registro: harían falta más de {limit} llamadas. Comprueba un cambio más pequeño.",
)
NO_SUCH_LINE = Phrase(
    en="{reason} (It saw a contradiction, but named no changed line in the record's scope.)",
    es="{reason} (Vio una contradicción, pero no señaló ninguna línea modificada en el ámbito del registro.)",
)
