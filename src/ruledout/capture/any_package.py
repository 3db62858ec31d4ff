"""Tell words about new dependencies in general from words about one package, or one kind of them."""

from ruledout.compiler import grammar

_ANY = (
    "new|any|other|another|more|further|additional|extra|no|zero|third[- ]party|external|outside"
    "|add(?:ing)?|install(?:ing)?|introduc(?:e|ing)|(?:pull|bring)(?:ing)? in"
)
_OF_EVERY_KIND = "an?|npm|pip|runtime|dev|production"
_PACKAGES = "<package_noun>s?|deps|modules?|sdks?"
_ANY_IN_SPANISH = (
    "nuev[ao]s?|más|otr[ao]s?|ningún|ninguna|sin|nada de|añad[ai][rs]|agregar|agregues|instalar|instales"
)
_PACKAGES_IN_SPANISH = "dependencias?|paquetes?|librerías?|bibliotecas?"
_WAYS = (
    f"(?:{_ANY}) (?:(?:{_OF_EVERY_KIND}) )*(?:{_PACKAGES})",
    "install(?:ing)? (?:anything|nothing)",
    f"(?:{_ANY_IN_SPANISH}) (?:{_PACKAGES_IN_SPANISH})",
    f"(?:{_PACKAGES_IN_SPANISH}) (?:nuev[ao]s?|extern[ao]s?|de terceros)",
)
_NOT_A_FILE_NAME = r"(?![.-]\w)"


def speaks_of_any_package(quote: str) -> bool:
    return grammar.pattern(rf"\b(?:{'|'.join(_WAYS)})\b{_NOT_A_FILE_NAME}").search(quote) is not None
