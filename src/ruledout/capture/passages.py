"""Group a conversation's new words into passages, each small enough for one model call."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ruledout.hosts.transcript import Message
from ruledout.models.redaction import redact
from ruledout.text.fences import without_code
from ruledout.text.plain import printable

PASSAGE_CHARS = 24_000
_PIECE_CHARS = 6_000
_EARLIER_MESSAGES = 2
_MAX_EDITED = 30
_INDENT_OF_CODE = re.compile(r"^[ \t]+(?=\[code\])", re.MULTILINE)
_BLOCK_QUOTE = re.compile(r"^[ \t]*>.*", re.MULTILINE)


@dataclass
class Passage:
    earlier: list[Message]
    """Already read, and given for context alone."""
    new: dict[int, Message] = field(default_factory=dict)
    """By a key that is the same in every copy of the message."""
    edited: dict[str, None] = field(default_factory=dict)
    is_full: bool = False
    """It is a call's worth, and more follows."""

    @property
    def is_a_persons(self) -> bool:
        """Only a person can decide, so talk without one costs no call."""
        return any(message.by_user for message in self.new.values())

    def without_secrets(self) -> "Passage":
        return Passage(
            earlier=[message.but(text=scrub(message.text)) for message in self.earlier],
            new={key: message.but(text=scrub(message.text)) for key, message in self.new.items()},
            edited=self.edited,
        )

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in (*self.earlier, *self.new.values()))


def scrub(text: str) -> str:
    """Remove secrets and control characters."""
    return redact(printable(text))


def passages(messages: Iterable[Message], is_new: Callable[[int], bool]) -> Iterator[Passage]:
    """Group the messages whose keys are new, each group with the two messages before it."""
    recent: deque[Message] = deque(maxlen=_EARLIER_MESSAGES)
    passage, size = Passage(earlier=[]), 0
    for message in messages:
        for key, piece in _pieces(message):
            if piece.is_earlier or not is_new(key):
                recent.append(piece)
                continue
            if size + len(piece.text) > PASSAGE_CHARS:
                passage.is_full = True
                yield passage
                passage, size = Passage(earlier=[]), 0
            if not passage.new:
                passage.earlier = list(recent)
            passage.new[key] = piece
            size += len(piece.text)
            recent.append(piece)
        if message.edited and passage.new and len(passage.edited) < _MAX_EDITED:
            passage.edited.update(dict.fromkeys(message.edited))
    if passage.new:
        yield passage


def _pieces(message: Message) -> Iterator[tuple[int, Message]]:
    """Split a long message, and give each piece the key that is the same in every copy of it."""
    text = _own_words(message)
    if len(text) > _PIECE_CHARS:
        text = scrub(text)  # before the split, which could hide a secret from the patterns
    start = 0
    while start < len(text):
        end = _end_of_piece(text, start)
        piece = text[start:end]
        identity = f"{message.id}\n{message.by_user}\n{start}\n{piece}".encode(errors="replace")
        key = int.from_bytes(hashlib.sha256(identity).digest()[:7])
        yield key, message if piece == message.text else message.but(text=piece)
        start = end


def _end_of_piece(text: str, start: int) -> int:
    limit = start + _PIECE_CHARS
    if limit >= len(text):
        return len(text)
    breaks = (text.rfind(mark, limit - _PIECE_CHARS // 2, limit) + 1 for mark in ("\n", ". ", "。", " "))
    return next(filter(None, breaks), limit)


def _own_words(message: Message) -> str:
    """Return the text less code blocks and an agent's block quotes, which relay a file or a tool."""
    text = without_code(message.text, "[code]")
    if text != message.text:
        text = _INDENT_OF_CODE.sub("", text)  # the keys of the messages already read were made without it
    if not message.by_user and ">" in text:
        text = _BLOCK_QUOTE.sub("", text)
    return text.strip()
