"""Tags for the templates of Hunters of Darkreach."""

from functools import lru_cache

from django.utils.safestring import SafeString

from campaigns.core.rendering.drawings import draw_svg, wedges
from campaigns.rules.darkreach.clock import CLOCK_TICKS
from campaigns.templatetags.drawings import register


@register.simple_tag
@lru_cache(maxsize=64)
def rose_clock(ticks: int, plain: bool = False) -> SafeString:
    """The page must include core/drawings/rose.html. `plain` drops the number, and the halo that a TV paints slowly."""
    places = (divmod(tick, 6) for tick in range(ticks))
    panes = [(six + 1, f"{six * 90 + 45 + (place - 2.5) * 40 / 3:.1f}") for six, place in places]
    return draw_svg(
        "rolls/games/darkreach/rose_clock.html", panes=panes, stage=ticks // 6, most=CLOCK_TICKS, plain=plain
    )


@register.simple_tag
@lru_cache(maxsize=32)
def mini_clock(ticks: int) -> SafeString:
    return draw_svg(
        "core/drawings/segments.html", wedges=wedges(CLOCK_TICKS, hub=16), filled=ticks, rest=f"{ticks}:", mini=True
    )
