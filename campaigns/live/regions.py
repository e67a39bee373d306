"""The parts of each page that follow the table. A page and a frame draw them from the same templates."""

from collections.abc import Callable
from functools import lru_cache
from sys import getsizeof
from typing import NamedTuple

from campaigns.basics.memo import Memo
from campaigns.display.rendering import render
from campaigns.live import contexts
from campaigns.state.pieces import Hunter
from campaigns.state.sight import Sight
from campaigns.state.table import Drawing, Table
from campaigns.state.viewers import ANY_PLAYER, OVERLAY, SCREEN, Viewer

ContextOf = Callable[[Table, Viewer], contexts.Context]


class Region(NamedTuple):
    """Drawn from templates/regions/NAME.html, whose one top element has the id NAME. The TV's own are in `tv/`.

    A `personal` region is drawn for each hunter; any other once for all players.
    A `pure` one is not given the table, so the same context always draws the same, and is drawn once.
    """

    name: str
    context: ContextOf | None = None
    personal: bool = False
    pure: bool = False
    folder: str = "regions"


_TITLE, _PAUSE, _SCENE = Region("title"), Region("pause"), Region("scene", contexts.scene)
_TRACKERS, _BANNER = (Region(name, contexts.trackers, pure=True) for name in ("trackers", "banner"))
_PARTY, _FOES = Region("party", contexts.party), Region("foes", contexts.foes)
_CLOCKS, _CLUES = Region("clocks", contexts.clocks), Region("clues", contexts.clues)
_WAITING, _SAFETY = Region("waiting", contexts.waiting), Region("safety")
_PREVIOUSLY = Region("previously", contexts.previously)
_SHOWN = Region("shown", contexts.shown)
_PUBLIC = (_PAUSE, _TRACKERS, _BANNER, _WAITING)


def _for_tv(*regions: Region) -> tuple[Region, ...]:
    return tuple(region._replace(folder="regions/tv") for region in regions)


_ON_AIR = (*_PUBLIC, *_for_tv(_SCENE, _PARTY, Region("foes", contexts.foes_on_tv), _CLOCKS))

REGIONS: dict[str, tuple[Region, ...]] = {
    "gm": (
        *(_TITLE, _PAUSE, _TRACKERS, _SCENE, _PARTY, _FOES, _CLOCKS, _CLUES, _SAFETY),
        _SHOWN,
        Region("session"),
        Region("controls", contexts.controls),
        Region("coming", contexts.coming),
        Region("inbox", contexts.inbox, pure=True),
        Region("checklist", contexts.checklist),
    ),
    "player": (
        *(*_PUBLIC, _SCENE, _PARTY, _FOES, _CLOCKS),
        _SAFETY,
        _PREVIOUSLY,
        Region("parting", contexts.parting),
        _TITLE._replace(context=contexts.other_hunters, personal=True),
        _CLUES._replace(personal=True),
        _SHOWN._replace(personal=True),
        Region("vitals", personal=True),
        Region("needs", contexts.needs, personal=True),
        Region("turn", contexts.turn, personal=True),
        Region("standing", contexts.standing, personal=True),
        Region("latest", contexts.latest, personal=True),
        Region("sheet", contexts.sheet, personal=True),
    ),
    "screen": (
        *_ON_AIR,
        *_for_tv(_CLUES, _PREVIOUSLY, _SHOWN, Region("mood", contexts.mood), Region("round", contexts.controls)),
        Region("invitation", contexts.invitation),
    ),
    "overlay": _ON_AIR,
}


# A region's name, and the viewer for whom it is drawn.
Spot = tuple[str, Viewer]
_pure_drawings: Memo[str] = Memo(8 * 2**20, getsizeof)


def _drawn_for(region: Region, viewer: Viewer) -> Viewer:
    """The viewer whose drawing of a region this one shares."""
    if viewer == OVERLAY:
        return SCREEN
    return ANY_PLAYER if viewer.hunter and not region.personal else viewer


@lru_cache(maxsize=8192)
def spots_of(viewer: Viewer) -> dict[Spot, Region]:
    return {(region.name, _drawn_for(region, viewer)): region for region in REGIONS[viewer.page]}


def draw(table: Table, spot: Spot, region: Region) -> Drawing:
    """Kept with the table under its viewer, so no drawing crosses audiences."""
    if drawing := table.drawings.get(spot):
        return drawing
    watched, viewer = table.watched(), spot[1]
    own = region.context(watched, viewer) if region.context else {}
    context = {"game": table.game, "viewer": viewer, "page": viewer.page, **own}
    template, sight = f"{region.folder}/{region.name}.html", Sight(watched, viewer)
    if region.pure:
        key = (table.game.key, spot, repr(own))
        html = _pure_drawings.get(key) or _pure_drawings.put(key, render(template, sight.of(context)))
    else:
        hunter = viewer.hunter and watched.get(Hunter, viewer.hunter)
        html = render(template, sight.of({"table": watched, "hunter": hunter, **context}))
    return table.drawings.setdefault(spot, Drawing(html, frozenset(watched.reads)))


def regions_of(table: Table, viewer: Viewer) -> dict[str, str]:
    return {region.name: draw(table, spot, region).html for spot, region in spots_of(viewer).items()}
