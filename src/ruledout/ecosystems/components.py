"""Find the scripts and styles in a Vue, Svelte or Astro component."""

import re

from ruledout.ecosystems.languages import language_of

_SCRIPT_OR_COMMENT = r"""(?s)<!--.*?(?:-->|\Z)|<script\b(?:"[^"]*"|[^">]){0,200}>(.*?)(?:</script>|\Z)"""
STYLE_OR_COMMENT = r"(?s)<!--.*?(?:-->|\Z)|<style\b[^>]{0,200}>(.*?)(?:</style>|\Z)"
_ASTRO_FENCE = "---"


def is_component(path: str) -> bool:
    return language_of(path) in ("vue", "svelte", "astro")


def script_spans(component: str) -> list[tuple[int, int]]:
    """Return where each script starts and ends."""
    spans = []
    if component.startswith(f"{_ASTRO_FENCE}\n"):
        spans.append((len(_ASTRO_FENCE), len(component.partition(f"\n{_ASTRO_FENCE}")[0])))
    markup_start = spans[0][1] if spans else 0
    scripts = re.compile(_SCRIPT_OR_COMMENT).finditer(component, markup_start)
    return spans + [script.span(1) for script in scripts if script[1]]


def style_spans(component: str) -> list[tuple[int, int]]:
    return [style.span(1) for style in re.finditer(STYLE_OR_COMMENT, component) if style[1]]


def scripts_alone(component: str) -> str:
    """Return the component with all but its scripts blanked out, so that every position stays."""
    pieces, done = [], 0
    for start, end in script_spans(component):
        pieces += [re.sub(".", " ", component[done:start]), component[start:end]]
        done = end
    return "".join(pieces)
