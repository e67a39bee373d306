"""Reading the log as one viewer may see it."""

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString

from campaigns.display.cards import draw_card
from campaigns.display.rendering import render
from campaigns.models import Entry
from campaigns.state.pieces import EVERYONE
from campaigns.state.roll_record import FOE_ROLL, HUNTER_ROLL, LOOSE_ROLL
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer

PAGE = 30
# Players see these struck through when they are undone, as they explain a number that has moved and tell no secret.
# Any other struck entry leaves their pages.
SHOWN_WHEN_UNDONE = (
    *(HUNTER_ROLL, FOE_ROLL, LOOSE_ROLL),
    *("sheet", "damage", "tracker", "despair", "round", "acted", "roster", "session-start", "session-end"),
)


def is_shown(entry: Entry, viewer: Viewer) -> bool:
    if viewer.is_gm or not viewer.sees(entry.audience):
        return viewer.is_gm
    return not entry.is_struck or (not entry.parent and entry.kind in SHOWN_WHEN_UNDONE)


def visible_entries(table: Table, viewer: Viewer) -> QuerySet[Entry]:
    """Those of which `is_shown` is true, newest first."""
    entries = Entry.objects.filter(campaign=table.campaign_id).order_by("-id")
    if viewer.is_gm:
        return entries
    standing = Q(void=False) & (Q(replaced=False) | Q(revises=True) | Q(parent="") | Q(data__has_key="stays"))
    return entries.filter(standing | Q(parent="", kind__in=SHOWN_WHEN_UNDONE), audience__in=(EVERYONE, viewer.hunter))


def with_known_scenes(entries: list[Entry], table: Table, viewer: Viewer) -> list[Entry]:
    """For reading only. What was logged in a scene whose start is undone does not tell players its title."""
    if not viewer.is_gm:
        starts = Entry.objects.filter(
            campaign=table.campaign_id, kind="scene-start", scene__in={e.scene for e in entries}
        )
        is_undone = dict(starts.order_by("-void").values_list("scene", "void"))  # A standing start has the last word.
        for entry in entries:
            entry.scene = "" if is_undone.get(entry.scene) else entry.scene
    return entries


def draw_log(table: Table, viewer: Viewer) -> SafeString:
    cards = [draw_card(table.game, entry, viewer) for entry in visible_entries(table, viewer).defer("words")[:PAGE]]
    return render("regions/log.html", {"cards": cards, "keep": PAGE, "page": viewer.page})
