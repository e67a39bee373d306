"""Tags for the templates of Hunter: The Reckoning."""

from functools import cache

from django.utils.safestring import SafeString, mark_safe

from campaigns.display.buttons import draw_button
from campaigns.games.reckoning.names import DESPERATION
from campaigns.games.reckoning.reroll import why_no_reroll
from campaigns.models import Entry
from campaigns.rules.reckoning.cell import DESPERATION_FALLS, DESPERATION_RISES
from campaigns.state.notices import Button
from campaigns.state.pieces import Hunter
from campaigns.state.roll_record import Roll
from campaigns.state.table import Table
from campaigns.templatetags.drawings import register

SHORT_REASONS = (
    "Injury or death",
    "Quarry escaped",
    "Innocents hurt",
    "Vital information",
    "Innocents saved",
    "Quarry harmed",
)


@register.simple_tag
def can_reroll(table: Table, entry: Entry, roll: Roll) -> bool:
    return not why_no_reroll(table, entry, roll)


@register.simple_tag
def claimants(table: Table, fallen: Hunter) -> str:
    """Those whose claims to this hunter's Redemption wait for the GM."""
    claims = table.prompts("redemption", hunter=fallen.key)
    return ", ".join(table.get(Hunter, claim.terms["earner"]).name for claim in claims)


@register.simple_tag
@cache
def desperation_reasons() -> SafeString:
    moves = [*((reason, 1) for reason in DESPERATION_RISES), *((reason, -1) for reason in DESPERATION_FALLS)]
    buttons = (
        Button(
            short,
            "move-tracker",
            {"tracker": DESPERATION, "amount": amount, "reason": reason},
            style="quiet",
            icon="plus" if amount > 0 else "minus",
            name=f"{short}: {'raise' if amount > 0 else 'lower'} Desperation",
        )
        for short, (reason, amount) in zip(SHORT_REASONS, moves, strict=True)
    )
    return mark_safe("".join(map(draw_button, buttons)))
