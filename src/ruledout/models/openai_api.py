"""Call OpenAI's API, or any server that speaks it, through OpenAI's SDK."""

import os

from ruledout.locales.translation import phrase, tr
from ruledout.models.backend import Request, cut_off, failed, missing_extra, not_logged_in, refused, timed_out
from ruledout.models.cut_prompts import check_read_whole

_LOGIN_CURE = phrase("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server.")


def is_available() -> bool:
    return False  # the server decides which models exist, so the user has to name one


def complete(request: Request) -> str:
    try:
        import openai  # an optional extra
    except ImportError:
        raise missing_extra("openai") from None

    # The SDK insists on a key, which a local server ignores.
    key = os.environ.get("OPENAI_API_KEY") or (os.environ.get("OPENAI_BASE_URL") and "none")
    if not key:
        raise not_logged_in(tr(_LOGIN_CURE))
    try:
        with openai.OpenAI(api_key=key, timeout=request.timeout, max_retries=1) as client:
            completion = client.chat.completions.create(  # more servers speak this than the Responses API
                model=request.name,
                messages=[
                    {"role": "system", "content": request.instructions},
                    {"role": "user", "content": request.prompt},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "schema": request.schema, "strict": True},
                },
            )
    except openai.APITimeoutError:
        raise timed_out(request) from None
    except openai.APIConnectionError:
        raise failed(tr("the server cannot be reached; check the network and OPENAI_BASE_URL")) from None
    except openai.APIStatusError as error:
        raise failed(error.message, error.status_code, login_cure=tr(_LOGIN_CURE)) from None
    except (openai.OpenAIError, ValueError) as error:
        raise failed(str(error)) from None
    choices = getattr(completion, "choices", None)
    if not (
        isinstance(choices, list) and choices and hasattr(getattr(choices[0], "message", None), "refusal")
    ):
        raise failed(tr("the server did not answer as OpenAI's API does; check OPENAI_BASE_URL"))
    choice = choices[0]
    if choice.finish_reason == "content_filter" or choice.message.refusal:
        raise refused()
    if choice.finish_reason == "length":
        raise cut_off()
    tokens_read = getattr(completion.usage, "prompt_tokens", None)
    check_read_whole(request, tokens_read, is_ollama=completion.system_fingerprint == "fp_ollama")
    return _text_of(choice.message.content)


def _text_of(content: object) -> str:
    """Return a reply's text. Some servers give a list of parts, with the model's reasoning among them."""
    if isinstance(content, list):
        return "".join(map(_text_of, content))
    if isinstance(content, dict) and content.get("type", "text") in ("text", "output_text"):
        return _text_of(content.get("text"))
    return content if isinstance(content, str) else ""
