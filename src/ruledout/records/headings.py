"""The sections of a record, by the names that we write and the further ones that we read."""

from ruledout.repo.text import Phrase

HEADINGS = {
    "decision": Phrase(en="Decision", es="Decisión"),
    "why": Phrase(en="Why", es="Por qué"),
    "alternatives": Phrase(en="Rejected alternatives", es="Alternativas descartadas"),
    "consequences": Phrase(en="Consequences", es="Consecuencias"),
    "quote": Phrase(en="Quote", es="Cita"),
}
ALSO_READ = {
    "decision": ("Conclusion", "Conclusión", "结论", "決定", "决定"),
    "why": ("Reason", "Reasons", "Rationale", "Porqué", "为什么", "原因", "理由"),
    "alternatives": ("Alternatives", "Rejected", "Alternatives considered", "Alternativas"),
}
