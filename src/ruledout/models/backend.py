"""What a model back end is, and the ways in which a call to one fails."""

from typing import Any, Protocol

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.models.redaction import redact
from ruledout.struct import Struct
from ruledout.text.plain import clip, one_line

TIMEOUT_VARIABLE = "RULEDOUT_MODEL_TIMEOUT"


class Request(Struct):
    name: str
    """The back end's own name for the model. Empty: its default."""
    provider: str = ""
    """Which of its providers an agent's CLI must use. Empty: its default."""
    instructions: str
    prompt: str
    schema: dict[str, Any]
    timeout: int
    """In seconds."""


class Backend(Protocol):
    def is_available(self) -> bool:
        """Tell whether it is worth trying when the user named no model. Makes no call."""

    def complete(self, request: Request) -> str:
        """Return the reply, not yet validated. Raises ModelError."""


class ModelError(RuledoutError):
    """A call gave no usable reply. Nothing may be concluded from it."""


def timed_out(request: Request) -> ModelError:
    return ModelError(
        tr(
            "timed out after {seconds} s. Try again, or allow more with {variable}.",
            seconds=request.timeout,
            variable=TIMEOUT_VARIABLE,
        )
    )


def refused() -> ModelError:
    return ModelError(tr("refused to answer. Try another model with --model."))


def cut_off() -> ModelError:
    return ModelError(tr("the reply was cut off. Try a model with a larger context or output limit."))


def not_as_asked(cause: str) -> ModelError:
    return ModelError(
        tr(
            "the reply is not the JSON that was asked for ({cause}). Try again, or use another with --model.",
            cause=cause,
        )
    )


def not_logged_in(cure: str) -> ModelError:
    return ModelError(tr("not logged in, or the key was not accepted. {cure}", cure=cure))


def missing_extra(extra: str) -> ModelError:
    return ModelError(
        tr(
            "needs the `{extra}` package. Install ruledout again with that extra: `ruledout[{extra}]`.",
            extra=extra,
        )
    )


def failed(said: str, status: int | None = None, *, login_cure: str = "") -> ModelError:
    """Return the error for what the back end said, and for the HTTP status if it gave one."""
    if status == 401:
        return not_logged_in(login_cure)
    detail = clip(one_line(redact(said)), 300).rstrip(".") or tr("no reason given")
    if status == 429:
        return ModelError(
            tr("rate limit reached ({detail}). Try again later, or use another with --model.", detail=detail)
        )
    return ModelError(
        tr("the call failed ({detail}). Try again, or use another with --model.", detail=detail)
    )
