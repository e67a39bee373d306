"""A foe's menu: what a fight needs, and the rest one level down."""

from campaigns.casebook import page_buttons
from campaigns.core.actions.base import action
from campaigns.core.actions.short_menu import ShortMenu
from campaigns.core.index.reader import Reader
from campaigns.core.rendering.prose import draw_prose
from campaigns.core.state.groups import group_of
from campaigns.core.state.pieces import Foe, Page
from campaigns.core.state.viewers import GM
from campaigns.play.stage import title_of


@action("foe")
class FoeMenu(ShortMenu):
    """With `all` in the query, it is the menu of the foe's whole group."""

    template = "play/foe.html"
    parts = ("fight", "numbers", "page", "members")

    def prepare(self) -> None:
        self.foe = self.named.piece(Foe)
        self.group = group_of(self.table, self.foe)
        self.is_for_all = "all" in self.args and self.group.is_several
        self.title = self.group.name if self.is_for_all else title_of(self.foe)
        self.page = self.table.find(Page, self.foe.page_key) or self.foe
        self.text = draw_prose(Reader(self.table, GM), self.foe.notes or self.page.notes, home=self.page)
        self.show = page_buttons.show_button(self.table, self.page)
        self.staging = page_buttons.stage_buttons(self.table, self.foe)
        if self.is_for_all:
            self.staging = [one._replace(args={**one.args, "all": 1}) for one in self.staging]
