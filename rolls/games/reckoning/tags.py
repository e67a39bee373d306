"""Tags for the templates of Hunter: The Reckoning."""

from functools import cache, lru_cache

from django.utils.safestring import SafeString

from campaigns.core.rendering.buttons import draw_buttons
from campaigns.core.rendering.drawings import draw_die, draw_svg
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Hunter
from campaigns.core.state.roll_record import Roll
from campaigns.core.state.table import Table
from campaigns.models import Entry
from campaigns.rules.judging import Die
from campaigns.rules.reckoning.cell import DESPERATION_FALLS, DESPERATION_RISES, TRACKER_MOST
from campaigns.templatetags.drawings import register
from rolls.games.reckoning.names import DESPERATION
from rolls.games.reckoning.reroll import why_no_reroll
from rolls.games.reckoning.rolling import die_symbol
from rolls.games.reckoning.topics import CLAIM

# The buttons' words for the rules' reasons, in the same order.
SHORT_RISES = ("Injury or death", "Quarry escaped", "Innocents hurt")
SHORT_FALLS = ("Vital information", "Innocents saved", "Quarry harmed")


@register.simple_tag(name="die")
@lru_cache(maxsize=512)
def thrown_die(die: Die, symbols: bool = False) -> SafeString:
    return draw_die(die, die_symbol(die) if symbols else None)


@register.simple_tag
@lru_cache(maxsize=32)
def tracker_die(value: int, tracker: str) -> SafeString:
    return draw_svg(
        "core/drawings/die.html",
        die=Die(value, special=tracker == "desperation"),
        classes=f"die die--{tracker} is-kept",
    )


@register.simple_tag
@lru_cache(maxsize=32)
def niche(value: int, tracker: str) -> SafeString:
    pips = [pip < value for pip in range(TRACKER_MOST)]
    return draw_svg("rolls/games/reckoning/niche.html", tracker=tracker, die=tracker_die(value, tracker), pips=pips)


@register.simple_tag
def can_reroll(table: Table, entry: Entry, roll: Roll) -> bool:
    return not why_no_reroll(table, entry, roll)


@register.simple_tag
def claimants(table: Table, fallen: Hunter) -> str:
    """The names of the hunters whose claims to this hunter's Redemption wait for the GM."""
    claims = table.prompts(CLAIM, hunter=fallen.key)
    return ", ".join(table.get(Hunter, CLAIM.terms(claim)["earner"]).name for claim in claims)


@register.simple_tag
@cache
def desperation_reasons(amount: int) -> SafeString:
    reasons = (SHORT_RISES, DESPERATION_RISES) if amount > 0 else (SHORT_FALLS, DESPERATION_FALLS)
    buttons = (
        Button(
            short,
            "move-tracker",
            {"tracker": DESPERATION, "amount": amount, "reason": reason},
            icon="plus" if amount > 0 else "minus",
            name=f"{short}: {'raise' if amount > 0 else 'lower'} Desperation",
        )
        for short, reason in zip(*reasons, strict=True)
    )
    return draw_buttons(buttons)
