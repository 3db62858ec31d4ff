"""The shapes of `forbid` and `examples`. A check is kept as written, so that a slip in one costs only itself."""

from ruledout.locales.translation import tr
from ruledout.records.record import Check, Example, Value
from ruledout.records.values import Shape
from ruledout.records.yaml_text import inline

Examples = tuple[tuple[str, Example], ...]
SWITCHES = ("except_tests", "ignore_case", "allow_types", "generated")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_AST_GREPS_KEYS = {key.lower(): key for key in ("stopBy", "nthChild", "ofRule")}
"""Front matter's keys are read in lower case."""


def _read_checks(value: Value) -> tuple[Check, ...]:
    entries = value if isinstance(value, list) else [value]
    return tuple(_read_check(entry if isinstance(entry, dict) else {"": entry}) for entry in entries if entry)


def _read_check(entry: dict[str, Value]) -> Check:
    check: Check = {}
    for key, value in entry.items():
        if key in SWITCHES and isinstance(value, str):
            check[key] = _TRUTHS.get(value.lower(), value)
        elif key == "language" and isinstance(value, str):
            check[key] = value.strip().lower()
        else:
            check[key] = _with_ast_greps_keys(value)
    return check


def _with_ast_greps_keys(value: Value) -> Value:
    if isinstance(value, dict):
        return {_AST_GREPS_KEYS.get(key, key): _with_ast_greps_keys(item) for key, item in value.items()}
    return [_with_ast_greps_keys(item) for item in value] if isinstance(value, list) else value


def _write_checks(checks: tuple[Check, ...]) -> str:
    return "".join(f"\n  - {inline(check.get('', check))}" for check in checks)


def _show_checks(checks: tuple[Check, ...]) -> str:
    shown = []
    for check in checks:
        if check.keys() == {"pattern", "language"}:
            shown.append(f"{check['pattern']} ({check['language']})")
        else:
            shown.append(
                ", ".join(
                    f"{key}: {each if isinstance(each, str) else inline(each)}" for key, each in check.items()
                )
            )
    return "; ".join(shown)


def _read_examples(value: Value) -> Examples:
    """Read them by outcome. One in another shape is kept under "", for the proof to name."""
    examples: list[tuple[str, Example]] = []
    for outcome, given in value.items() if isinstance(value, dict) else [("", value)]:
        for each in given if isinstance(given, list) else [given]:
            is_a_file = isinstance(each, dict) and "path" in each and each.keys() <= {"path", "text"}
            if isinstance(each, dict) and is_a_file and all(isinstance(part, str) for part in each.values()):
                examples.append((outcome, {key: str(part) for key, part in each.items()}))
            elif each:
                examples.append((outcome, each) if isinstance(each, str) else ("", inline(each)))
    return tuple(examples)


def _by_outcome(examples: Examples) -> dict[str, list[Example]]:
    grouped: dict[str, list[Example]] = {}
    for outcome, example in examples:
        grouped.setdefault(outcome, []).append(example)
    return grouped


def _write_examples(examples: Examples) -> str:
    lines = []
    for outcome, group in _by_outcome(examples).items():
        lines += [f"\n  {inline(outcome)}:", *(f"\n    - {inline(example)}" for example in group)]
    return "".join(lines)


def _show_examples(examples: Examples) -> str:
    return "; ".join(f"{outcome}: {in_words(example)}" for outcome, example in examples)


def in_words(example: Example) -> str:
    if isinstance(example, str):
        return f"`{example}`"
    if "text" not in example:
        return example["path"]
    return tr("`{text}` in {path}", text=" ".join(example["text"].split()), path=example["path"])


CHECKS = Shape(read=_read_checks, write=_write_checks, show=_show_checks)
EXAMPLES = Shape(read=_read_examples, write=_write_examples, as_json=_by_outcome, show=_show_examples)
