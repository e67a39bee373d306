"""Reading the log as one viewer may see it."""

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.cards import draw_card
from campaigns.models import Entry
from campaigns.pieces import EVERYONE
from campaigns.rendering import render
from campaigns.table import Table
from campaigns.viewers import Viewer

PAGE = 30


def visible_entries(table: Table, viewer: Viewer) -> QuerySet[Entry]:
    """Newest first."""
    entries = Entry.objects.filter(campaign=table.campaign_id).order_by("-id")
    return entries if viewer.is_gm else entries.filter(audience__in=(EVERYONE, viewer.hunter))


def draw_log(table: Table, viewer: Viewer) -> SafeString:
    cards = [draw_card(table.game, entry, viewer) for entry in visible_entries(table, viewer).defer("words")[:PAGE]]
    return render("regions/log.html", {"cards": cards, "keep": PAGE, "page": viewer.page})
