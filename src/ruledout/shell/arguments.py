"""Tell a command's options from its operands."""

from collections.abc import Sequence


class Arguments:
    def __init__(self, words: Sequence[str], valued: str = "", *, stop_at_operand: bool = False) -> None:
        """Sort the words. `valued` lists the options that take a value, with spaces between."""
        self.operands: list[str] = []
        self._options: list[tuple[str, str]] = []
        takes_value = valued.split()
        rest = iter(words)
        for word in rest:
            if word == "--":
                self.operands += rest
            elif not word.startswith("-") or word == "-":
                self.operands += [word, *rest] if stop_at_operand else [word]
            elif word in takes_value:
                self._options.append((word, next(rest, "")))
            elif word.startswith("--"):
                self._options.append(word.partition("=")[::2])
            else:
                for position, letter in enumerate(word[1:], 2):
                    if f"-{letter}" in takes_value:
                        self._options.append((f"-{letter}", word[position:].lstrip("=") or next(rest, "")))
                        break
                    self._options.append((f"-{letter}", ""))

    def values(self, options: str) -> list[str]:
        names = options.split()
        return [value for name, value in self._options if name in names]

    def value(self, options: str) -> str:
        return next(reversed(self.values(options)), "")

    def has(self, options: str) -> bool:
        return bool(self.values(options))

    def after(self, *subcommands: str) -> list[str]:
        """Return the operands that follow one of these subcommands. None do in a dry run or a call for help."""
        if self.has("--help --dry-run"):
            return []
        for subcommand in subcommands:
            words = subcommand.split()
            if self.operands[: len(words)] == words:
                return self.operands[len(words) :]
        return []
