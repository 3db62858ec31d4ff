"""Find which provider held a Codex conversation, and how to reach that one again."""

from collections.abc import Iterable

from ruledout.hosts.transcript import Opening, Provider, Row, text_at
from ruledout.models import codex_config
from ruledout.models.choice import Model, is_a_name

MARKS = ("model_provider", "turn_context")


def provider_of(rows: Iterable[Row], _opening: Opening) -> Provider:
    """Read the provider from the opening row, and from the settings of each resumption."""
    providers, model_name = set(), ""
    for row in rows:
        if row.get("type") == "session_meta":
            providers.add(text_at(row, "payload", "model_provider"))
        elif row.get("type") == "turn_context":
            model_name = text_at(row, "payload", "model")
        elif resumed_with := text_at(row, "payload", "thread_settings", "model_provider_id"):
            providers.add(resumed_with)
    if providers == {""}:  # an old release, which does not say
        return Provider(is_the_vendor=codex_config.default_provider() == codex_config.OPENAI)
    if len(providers) != 1:
        return Provider()
    (provider,) = providers
    if not codex_config.is_defined(provider) or codex_config.may_have_two_addresses(provider):
        return Provider()
    is_the_vendor = provider == codex_config.OPENAI and not codex_config.is_redirected(provider)
    if provider == codex_config.default_provider():
        model = Model(backend="codex", provider=provider)
        return Provider(is_the_vendor=is_the_vendor, is_the_default=True, model=model)
    if not is_a_name(model_name):
        return Provider(is_the_vendor=is_the_vendor)
    # The default model is another provider's.
    model = Model(backend="codex", name=model_name, provider=provider)
    return Provider(is_the_vendor=is_the_vendor, model=model)
