"""Who is looking at a page. Everything that is drawn is drawn for one of these."""

from typing import NamedTuple

# An audience is one of these two, or a hunter's key: that hunter's player and the GM.
EVERYONE = ""
GM_ONLY = "gm"
# The next two are used only in declarations. This is the hunter that an entry or prompt names, or else the GM alone.
ITS_HUNTER = "its hunter"
# This is whoever sees the roll that an entry follows.
ITS_ROLLS = "its roll's"


def audience_by_default(declared: str, hunter: str, of_its_roll: str = EVERYONE) -> str:
    return {ITS_HUNTER: hunter or GM_ONLY, ITS_ROLLS: of_its_roll}.get(declared, declared)


class Viewer(NamedTuple):
    """`page` is gm, player, screen or overlay. A player's page is about one hunter, whoever has it open."""

    page: str
    hunter: str = ""

    @property
    def is_gm(self) -> bool:
        return self.page == "gm"

    @property
    def label(self) -> str:
        return self.hunter or self.page

    def sees(self, audience: str) -> bool:
        return audience in (EVERYONE, self.hunter) or self.is_gm


GM = Viewer(GM_ONLY)
SCREEN = Viewer("screen")
OVERLAY = Viewer("overlay")
ANY_PLAYER = Viewer("player")


def viewer_of(audience: str) -> Viewer:
    """A viewer who knows exactly what everyone in that audience knows."""
    return GM if audience == GM_ONLY else Viewer("player", audience)
