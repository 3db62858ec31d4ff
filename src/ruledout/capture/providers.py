"""Keep a conversation from going to a provider that did not hold it, unless the user has named the model."""

import os

from ruledout.hosts.conversations import Transcript
from ruledout.hosts.registry import reader_of
from ruledout.models.choice import MODEL_VARIABLE, Model


def users_choice() -> str:
    return os.environ.get(MODEL_VARIABLE, "").strip()


def has_own_cli(transcript: Transcript) -> bool:
    """Tell whether the agent that held the conversation is a model back end, and is on PATH."""
    backend = reader_of(transcript.host).backend
    return bool(backend) and Model(backend=backend).is_available()


def may_go_to(transcript: Transcript, model: Model) -> bool:
    """Tell whether `capture` may send a conversation to a model that the user did not name."""
    provider = transcript.provider()
    is_its_own_cli = model.backend == reader_of(transcript.host).backend
    if is_its_own_cli and provider.model:
        return provider.is_the_default
    return provider.is_the_vendor
