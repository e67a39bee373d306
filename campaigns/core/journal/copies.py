"""The copies of a foe on the stage follow their page, whether an edit or an undo has changed it."""

from campaigns.core.journal.draft import Draft
from campaigns.core.state.pieces import Foe, Page
from campaigns.core.state.viewers import EVERYONE
from campaigns.core.util.naming import numbered


def follow_pages(draft: Draft) -> None:
    if draft.touched.isdisjoint((Foe.kind, Page.kind)):
        return
    for copy in draft.table.at_hand(Foe):
        is_due = copy.copy_of and (copy.copy_of in draft.touched or copy.key not in draft.before.held)
        if is_due and (page := draft.table.find(Page, copy.copy_of)):
            name, in_sight = numbered(page.name, copy.number), copy.revealed and page.is_known_to(EVERYONE)
            draft.amend(copy, name=name, real_name=page.real_name, picture=page.picture, revealed=in_sight)
