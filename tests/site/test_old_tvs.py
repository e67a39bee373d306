"""What the TV loads keeps to Chromium 63. No such browser is at hand, so this looks for what came later."""

import re

import pytest
from django.conf import settings

from tests.support.cast import parse

STATIC = settings.BASE_DIR / "static"
# With the version of Chromium that brought each.
LATER_CSS = {
    r"(?<![-\w])(row-|column-)?gap:": 66,
    r"display: contents": 65,
    r"\b(clamp|min|max)\(": 79,
    r"overflow-wrap: anywhere": 80,
    r"\binset:|-(inline|block)(-start|-end)?:": 87,
    r":(is|where)\(|:not\([^)]*[ ,>]|(?<![-\w])aspect-ratio: \d+;": 88,
    r"(?<![-\w])(rotate|scale|translate):": 104,
    r":has\(|@container": 105,
    r"\d[dsl]v[hw]\b|\dlh\b|color-mix\(|@layer": 108,
}
LATER_SCRIPT = {
    r"AbortController|catch \{": 66,
    r"ResizeObserver|\.flat(Map)?\(|toggleAttribute|queueMicrotask|globalThis|fromEntries|matchAll": 73,
    r"\?\.[a-z(\[]|\?\?": 80,
    r"replaceAll|replaceChildren|\.at\(|(\|\||&&)=": 92,
    r"(?<![.\w])fetch\(": 68,  # Before that it sent no cookies unasked.
}


def later_than_63(text, features):
    code = re.sub(r"/\*.*?\*/|^ *//[^\n]*", "", text, flags=re.S | re.M)
    return [found[0] for pattern in features for found in re.finditer(pattern, code)]


def file_at(address):
    return STATIC.joinpath(*address.split("/")[-2:])


def with_its_imports(path, seen):
    if path not in seen:
        seen.add(path)
        for name in re.findall(r'^import [^"]*"([^"]+)"', path.read_text(), re.M):
            with_its_imports((path.parent / name).resolve(), seen)
    return seen


@pytest.mark.parametrize("query", [{}, {"overlay": ""}])
def test_the_tvs_styles_and_scripts_use_nothing_later(screen, query):
    page = parse(screen.page(**query))
    styles, [script] = page.xpath("//link[@rel='stylesheet']/@href"), page.xpath("//script/@src")
    files = {file_at(address): LATER_CSS for address in styles}
    files |= dict.fromkeys(with_its_imports(file_at(script), set()), LATER_SCRIPT)
    found = {path.name: later_than_63(path.read_text(), features) for path, features in files.items()}
    assert {"tv.css", "live.js", "idiomorph.js"} <= found.keys()
    assert {name: some for name, some in found.items() if some} == {}


def test_the_check_finds_what_the_other_pages_use():
    assert {"gap:", ":has("} <= set(later_than_63((STATIC / "css" / "gm.css").read_text(), LATER_CSS))
    assert "AbortController" in later_than_63((STATIC / "js" / "preview.js").read_text(), LATER_SCRIPT)
