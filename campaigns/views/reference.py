"""The rules of each game, with an explorer that plots the exact odds by pool. Anyone may read them."""

from fractions import Fraction
from typing import Any, ClassVar

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.rules.darkreach import odds as darkreach_odds
from campaigns.rules.darkreach import sheet as darkreach_sheet
from campaigns.rules.reckoning import odds as reckoning_odds
from campaigns.rules.reckoning import traits
from campaigns.rules.reckoning.test import successes_needed
from campaigns.templatetags.drawings import shares


def _number(label: str, low: int, high: int, initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[(number, number) for number in range(low, high + 1)],
        coerce=int,
        initial=initial,
        error_messages=dict.fromkeys(("invalid_choice", "required"), f"{label} must be from {low} to {high}."),
    )


class Explorer(forms.Form):
    """A game's odds explorer. `lists` holds the names that its rules page tabulates."""

    pools: ClassVar[range]
    lists: ClassVar[dict[str, Any]]

    def odds(self, pool: int) -> dict[str, Fraction]:
        raise NotImplementedError


class DarkreachExplorer(Explorer):
    pools = range(11)
    lists = {
        "skills": [(name, darkreach_sheet.SKILL_USES[name], knacks) for name, knacks in darkreach_sheet.KNACKS.items()]
    }

    tier = _number("The test’s Tier", 1, 5, initial=1)
    empty_pool_critical = forms.BooleanField(label="An empty pool can be critical (house rule)", required=False)

    def odds(self, pool: int) -> dict[str, Fraction]:
        return darkreach_odds.odds(pool, self.cleaned_data["tier"], self.cleaned_data["empty_pool_critical"])


class ReckoningExplorer(Explorer):
    pools = range(1, 13)
    lists = {
        "creeds": traits.CREED_FIELDS,
        "drives": traits.REDEMPTIONS,
        "attributes": traits.ATTRIBUTE_GROUPS,
        "skills": traits.SKILL_GROUPS,
        "common_rolls": traits.COMMON_ROLLS,
    }

    difficulty = _number("Difficulty", 1, 10, initial=3)
    desperation = _number("Desperation dice", 0, 5, initial=2)
    defending = forms.BooleanField(label="Defending, so a tie loses", required=False)

    def odds(self, pool: int) -> dict[str, Fraction]:
        needed = successes_needed(self.cleaned_data["difficulty"], self.cleaned_data["defending"])
        return reckoning_odds.odds(pool, self.cleaned_data["desperation"], needed)


EXPLORERS: dict[str, type[Explorer]] = {"darkreach": DarkreachExplorer, "reckoning": ReckoningExplorer}


@require_safe
@vary_on_headers("HX-Request")
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    if game not in EXPLORERS:
        raise Http404("There is no such game.")
    explorer = EXPLORERS[game]
    form = explorer({name: request.GET.get(name, field.initial) for name, field in explorer.base_fields.items()})
    rows = [(pool, shares(form.odds(pool).items())) for pool in form.pools] if form.is_valid() else []
    template = "rules/chances.html" if "HX-Request" in request.headers else f"rules/{game}.html"
    return render(request, template, {"form": form, "rows": rows, **form.lists}, status=200 if rows else 400)
