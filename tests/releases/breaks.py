"""Say how today's answer to a step would break someone who relies on a release's answer.

Today may add fields, commands, flags, tools and choices. All else must be equal, except under the keys that the
step names:

    prose     any wording will do, but the type stays, and what was said is still said
    may_grow  a list that may gain items and change its order
"""

from math import inf


def breaks(step, today):
    released = dict(step.get("answer", {}))
    for owner, parameters in released.pop("parameters", {}).items():
        if owner in today["parameters"]:
            yield from _narrowed(owner, parameters, today["parameters"][owner])
        else:
            yield f"{owner} is gone"
    yield from _changed(released, today, "answer", step)


def _narrowed(owner, released, today):
    for name, was in released.items():
        if name in today:
            yield from (f"{owner}: {name} {loss}" for loss in _losses(was, today[name]))
        else:
            yield f"{owner}: {name} is gone"
    for name, now in today.items():
        parent = name.rpartition(".")[0]
        is_in_released_calls = not parent or parent in released
        if now.get("required") and is_in_released_calls and not released.get(name, {}).get("required"):
            yield f"{owner}: {name} is newly required"


def _losses(was, now):
    for form in was["accepts"]:
        if form not in now["accepts"]:
            yield f"no longer accepts {form}"
    if "choices" in now:
        for choice in was.get("choices", ["any value"]):
            if choice not in now["choices"]:
                yield f"no longer accepts {choice}"
    if now.get("minimum", -inf) > was.get("minimum", -inf):
        yield f"now starts at {now['minimum']}"
    if now.get("maximum", inf) < was.get("maximum", inf):
        yield f"now ends at {now['maximum']}"


def _changed(was, now, where, step):
    key = where.rpartition(".")[2]
    if type(was) is not type(now):
        yield f"{where} was {was!r}, and is now {now!r}"
    elif key in step.get("prose", ()):
        if was and not _is_still_said(was, now):
            yield f"{where} was {was!r}, and is now {now!r}"
    elif isinstance(was, dict):
        yield from _changed_fields(was, now, where, step)
    elif isinstance(was, list) and key in step.get("may_grow", ()):
        for item in was:
            if all(any(_changed(item, other, f"{where}[]", step)) for other in now):
                yield f"{where} no longer holds {item!r}: it is {now!r}"
    elif isinstance(was, list) and len(was) == len(now):
        for number, (old, new) in enumerate(zip(was, now, strict=True)):
            yield from _changed(old, new, f"{where}[{number}]", step)
    elif was != now:
        yield f"{where} was {was!r}, and is now {now!r}"


def _changed_fields(was, now, where, step):
    for key, value in was.items():
        if key in now:
            yield from _changed(value, now[key], f"{where}.{key}", step)
        else:
            yield f"{where}.{key} is gone"


def _is_still_said(was, now):
    if isinstance(was, list):
        return bool(now) and all(isinstance(item, str) for item in now)
    return bool(now)
