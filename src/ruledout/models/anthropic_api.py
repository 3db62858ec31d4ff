"""Anthropic's API, through its SDK."""

import os

from ruledout.models.backend import Request, cut_off, failed, missing_extra, not_logged_in, refused, timed_out

_LOGIN_CURE = "Set ANTHROPIC_API_KEY."
_MAX_REPLY_TOKENS = 16_000
# The short names that the `claude` CLI and Porque's config use.
_ALIASES = {"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-6", "opus": "claude-opus-5-6"}


def is_available() -> bool:
    return bool(os.environ.get("ANTHROPIC_API_KEY"))


def complete(request: Request) -> str:
    try:
        import anthropic
    except ImportError:
        raise missing_extra("anthropic") from None

    name = request.name or "sonnet"
    try:
        with anthropic.Anthropic(timeout=request.timeout, max_retries=1) as client:
            if not (client.api_key or client.auth_token or client.credentials):
                raise not_logged_in(_LOGIN_CURE)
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
        raise failed(error.message, error.status_code, login_cure=_LOGIN_CURE) from None
    except (anthropic.AnthropicError, ValueError) as error:
        raise failed(str(error)) from None
    if not isinstance(message, anthropic.types.Message) or message.content is None:
        raise failed("the server did not answer as Anthropic's API does; check ANTHROPIC_BASE_URL")
    if message.stop_reason == "refusal":
        raise refused()
    if message.stop_reason in ("max_tokens", "model_context_window_exceeded"):
        raise cut_off()
    return "".join(block.text for block in message.content if block.type == "text")
