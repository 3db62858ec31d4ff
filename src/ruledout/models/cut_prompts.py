"""Notice that a server read only part of a prompt. Ollama cuts one to its context, and says nothing.

A verdict on half a diff looks like any other, so the only sign is the count of tokens that it reports.
"""

from ruledout.locales.translation import tr
from ruledout.models.backend import ModelError, Request
from ruledout.text.late_regex import late

# No tokenizer puts two of these in one token, so their number is about the least that a text can take.
_PIECE = late(r"[\u3040-\u9fff]{1,3}|[^\w\s]?[^\W\d_\u3040-\u9fff]++|\d{1,3}|[^\w\s]++")
_LEAST_TOKENS_PER_PIECE = 0.75
_SMALLEST_CONTEXT = 256
"""A count below this is no context's size: the server does not count, or leaves out what it had cached."""
_SPARE_TOKENS = 4


def check_read_whole(request: Request, tokens_read: object, *, is_ollama: bool = False) -> None:
    """Raise ModelError if the server's count is too low for the request."""
    if not isinstance(tokens_read, int) or tokens_read < _SMALLEST_CONTEXT:
        return
    fewest = _LEAST_TOKENS_PER_PIECE * len(_PIECE.findall(f"{request.instructions}\n{request.prompt}"))
    if tokens_read < fewest or (is_ollama and _is_a_contexts_size(tokens_read)):
        raise ModelError(
            tr(
                "the prompt was cut: the server read only {number} tokens of it. Give the model a larger "
                "context. For Ollama, start it with OLLAMA_CONTEXT_LENGTH=32768.",
                number=tokens_read,
            )
        )


def _is_a_contexts_size(tokens: int) -> bool:
    """Tell whether the count is what a cut leaves. This finds a prompt that was only a little too long."""
    return any(abs(tokens - 2**power) <= _SPARE_TOKENS for power in range(11, 18))
