"""The odds and the lists of the rules page."""

from fractions import Fraction

from django import forms

from campaigns.rules.reckoning import traits
from campaigns.rules.reckoning.odds import odds
from campaigns.rules.reckoning.skill_test import successes_needed
from rolls.explorer import EXPLORERS, Explorer, number_menu
from rolls.games.reckoning.names import KEY


class ReckoningExplorer(Explorer):
    pools = range(1, 13)
    lists = {
        "creeds": traits.CREED_FIELDS,
        "drives": traits.REDEMPTIONS,
        "attributes": traits.ATTRIBUTE_GROUPS,
        "skills": traits.SKILL_GROUPS,
        "common_rolls": traits.COMMON_ROLLS,
    }

    difficulty = number_menu("Difficulty", 1, 10, initial=3)
    desperation = number_menu("Desperation dice", 0, 5, initial=2)
    defending = forms.BooleanField(label="Defending, so a tie loses", required=False)

    def odds(self, pool: int) -> dict[str, Fraction]:
        needed = successes_needed(self.cleaned_data["difficulty"], self.cleaned_data["defending"])
        return odds(pool, self.cleaned_data["desperation"], needed)


EXPLORERS.declare(KEY, ReckoningExplorer)
