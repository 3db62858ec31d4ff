"""Call Anthropic's API, through its SDK."""

import os

from ruledout.locales.translation import phrase, tr
from ruledout.models.backend import (
    Request,
    cut_off,
    failed,
    missing_extra,
    not_as_asked,
    not_logged_in,
    refused,
    timed_out,
)
from ruledout.models.cut_prompts import check_read_whole

_LOGIN_CURE = phrase("Set ANTHROPIC_API_KEY.")
_MAX_REPLY_TOKENS = 16_000
_FINISHED = ("end_turn", "stop_sequence", None)
_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
# The short names that the `claude` CLI and Porque's config use.
_ALIASES = {"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-6", "opus": "claude-opus-5-6"}


def is_available() -> bool:
    return bool(os.environ.get("ANTHROPIC_API_KEY"))


def complete(request: Request) -> str:
    try:
        import anthropic  # an optional extra
    except ImportError:
        raise missing_extra("anthropic") from None

    name = request.name or "sonnet"
    try:
        with anthropic.Anthropic(timeout=request.timeout, max_retries=1) as client:
            if not (client.api_key or client.auth_token or client.credentials):
                raise not_logged_in(tr(_LOGIN_CURE))
            message = client.messages.create(
                model=_ALIASES.get(name, name),
                max_tokens=_MAX_REPLY_TOKENS,
                system=request.instructions,
                messages=[{"role": "user", "content": request.prompt}],
                output_config={"format": {"type": "json_schema", "schema": request.schema}},
            )
    except anthropic.APITimeoutError:
        raise timed_out(request) from None
    except anthropic.APIStatusError as error:
        raise failed(error.message, error.status_code, login_cure=tr(_LOGIN_CURE)) from None
    except (anthropic.AnthropicError, ValueError) as error:
        raise failed(str(error)) from None
    if not isinstance(message, anthropic.types.Message) or message.content is None:
        raise failed(tr("the server did not answer as Anthropic's API does; check ANTHROPIC_BASE_URL"))
    if message.stop_reason == "refusal":
        raise refused()
    if message.stop_reason in ("max_tokens", "model_context_window_exceeded"):
        raise cut_off()
    if (
        message.stop_reason not in _FINISHED
    ):  # such as `schema_enforcement_failed`, whose text must be discarded
        raise not_as_asked(str(message.stop_reason))
    counts = (getattr(message.usage, name, None) for name in _INPUT_COUNTS)
    check_read_whole(request, sum(count for count in counts if isinstance(count, int)))
    return "".join(block.text for block in message.content if block.type == "text")
