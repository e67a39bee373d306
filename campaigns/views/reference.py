"""The rules of each game, with an explorer that plots the exact odds by pool. Anyone may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.forms.explorer import EXPLORERS
from campaigns.templatetags.drawings import shares


@require_safe
@vary_on_headers("HX-Request")
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    if not (explorer := EXPLORERS.get(game)):
        raise Http404("There is no such game.")
    form = explorer({name: request.GET.get(name, field.initial) for name, field in explorer.base_fields.items()})
    rows = [(pool, shares(form.odds(pool).items())) for pool in form.pools] if form.is_valid() else []
    template = "rules/chances.html" if "HX-Request" in request.headers else f"rules/{game}.html"
    return render(request, template, {"form": form, "rows": rows, **form.lists}, status=200 if rows else 400)
