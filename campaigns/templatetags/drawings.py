"""The tags of `{% load drawings %}`: icons, clocks and odds. A game adds its own to `register` from its `tags.py`."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString

from campaigns.core.rendering.drawings import draw_face, draw_svg, icon, wedges

register = template.Library()
register.simple_tag(icon)
register.simple_tag(draw_face, name="face")


@register.simple_tag
@lru_cache(maxsize=512)
def segment_clock(filled: int, segments: int) -> SafeString:
    return draw_svg("core/drawings/segments.html", wedges=wedges(segments, hub=25), filled=filled, rest=f"{filled}:")


class Share(NamedTuple):
    """An outcome's stretch of a bar that is 100 long."""

    outcome: str
    chance: Fraction
    start: str
    width: str


def shares(odds: Iterable[tuple[str, Fraction]]) -> list[Share]:
    found, start = [], Fraction(0)
    for outcome, chance in odds:
        found.append(Share(outcome, chance, f"{float(start * 100):.2f}", f"{float(chance * 100):.2f}"))
        start += chance
    return found


@register.filter
def percent(chance: Fraction) -> str:
    """Rounds a chance, but gives 0% only for the impossible and 100% only for the certain."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


@register.simple_tag
def odds_bar(odds: Mapping[str, Fraction]) -> str:
    return _odds_bar(tuple(odds.items())) if odds else ""


@lru_cache(maxsize=2048)
def _odds_bar(odds: tuple[tuple[str, Fraction], ...]) -> SafeString:
    return draw_svg("core/drawings/odds.html", shares=shares(odds))
