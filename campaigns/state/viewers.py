"""Who is looking at a page. Everything that is drawn is drawn for one of these."""

from typing import NamedTuple

from campaigns.state.pieces import EVERYONE, GM_ONLY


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
