"""The odds and the lists of the rules page."""

from fractions import Fraction

from django import forms

from campaigns.rules.darkreach.odds import odds
from campaigns.rules.darkreach.sheet import KNACKS, SKILL_USES
from rolls.explorer import EXPLORERS, Explorer, number_menu
from rolls.games.darkreach.names import KEY


class DarkreachExplorer(Explorer):
    pools = range(11)
    lists = {"skills": [(name, SKILL_USES[name], knacks) for name, knacks in KNACKS.items()]}

    tier = number_menu("The test’s Tier", 1, 5, initial=1)
    empty_pool_critical = forms.BooleanField(label="An empty pool can be critical (house rule)", required=False)

    def odds(self, pool: int) -> dict[str, Fraction]:
        return odds(pool, self.cleaned_data["tier"], self.cleaned_data["empty_pool_critical"])


EXPLORERS.declare(KEY, DarkreachExplorer)
