"""Icons, dice, clocks and odds as SVG. Every frame draws some, so each is rendered once for its arguments."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.rules.darkreach.clock import CLOCK_TICKS
from campaigns.rules.reckoning.cell import TRACKER_MOST
from campaigns.rules.tests import Die

register = template.Library()


def _draw(name: str, **context: object) -> SafeString:
    return SafeString(render_to_string(f"drawings/{name}.html", context).strip())


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    """Each outcome has an icon of its own name."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


def _symbol(die: Die) -> str:
    """Reckoning's own dice are blank for a miss, but for a Desperation 1."""
    if die.special and die.face == 1:
        return "alarm"
    return "blaze" if die.face == 10 else "flame" if die.face >= 6 else ""


@register.simple_tag(name="die")
@lru_cache(maxsize=512)
def thrown_die(die: Die, symbols: bool = False) -> SafeString:
    states = {
        "die": True,
        "die--desperation": die.special,
        "is-kept": die.counts,
        "is-one": die.special and die.face == 1,
        "has-symbol": symbols,
    }
    classes = " ".join(name for name, holds in states.items() if holds)
    return _draw("die", die=die, classes=classes, thrown=True, symbol=_symbol(die) if symbols else "")


@register.simple_tag
@lru_cache(maxsize=32)
def tracker_die(value: int, tracker: str) -> SafeString:
    return _draw("die", die=Die(value, special=tracker == "desperation"), classes=f"die die--{tracker} is-kept")


@register.simple_tag
@lru_cache(maxsize=32)
def niche(value: int, tracker: str) -> SafeString:
    pips = [pip < value for pip in range(TRACKER_MOST)]
    return _draw("niche", tracker=tracker, die=tracker_die(value, tracker), pips=pips)


@register.simple_tag
@lru_cache(maxsize=32)
def rose_clock(ticks: int) -> SafeString:
    """The page must include drawings/rose.html."""
    places = (divmod(tick, 6) for tick in range(ticks))
    panes = [(six + 1, f"{six * 90 + 45 + (place - 2.5) * 40 / 3:.1f}") for six, place in places]
    return _draw("rose_clock", panes=panes, stage=ticks // 6, most=CLOCK_TICKS)


def _wedges(segments: int, hub: int) -> list[str]:
    """A ring's segments, clockwise from the top. More than eight stand in groups, so that they can be counted."""
    group = segments if segments <= 8 else next((size for size in (6, 5, 4, 3) if segments % size == 0), 5)
    groups = -(-segments // group)
    pause, gap = (10, 3.5) if groups > 1 else (0, 6)
    step = (360 - groups * pause) / segments

    def point(radius: int, degrees: float) -> str:
        return f"{radius * sin(radians(degrees)):.1f} {-radius * cos(radians(degrees)):.1f}"

    def wedge(place: int) -> str:
        start = place * step + (place // group + 0.5) * pause + gap / 2
        end = start + step - gap
        rim = f"M{point(49, start)}A49 49 0 0 1 {point(49, end)}"
        return f"{rim}L{point(hub, end)}A{hub} {hub} 0 0 0 {point(hub, start)}Z"

    return [wedge(place) for place in range(segments)]


@register.simple_tag
@lru_cache(maxsize=32)
def mini_clock(ticks: int) -> SafeString:
    return _draw("segments", wedges=_wedges(CLOCK_TICKS, hub=16), filled=ticks, rest=f"{ticks}:", mini=True)


@register.simple_tag
@lru_cache(maxsize=512)
def segment_clock(filled: int, segments: int) -> SafeString:
    return _draw("segments", wedges=_wedges(segments, hub=25), filled=filled, rest=f"{filled}:")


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
    """Only the impossible is 0%, and only the certain is 100%."""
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
    return _draw("odds", shares=shares(odds))
