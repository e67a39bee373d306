"""Making a campaign from a game's one-shot, which is imported like any folder of notes."""

from campaigns.core.game_api.game import Game, OneShot
from campaigns.core.index.reader import Reader
from campaigns.core.index.scene_order import in_order
from campaigns.core.live.transaction import changing
from campaigns.core.state.cache import table_of, tables
from campaigns.core.state.pieces import Scene
from campaigns.core.state.viewers import GM
from campaigns.models import Campaign, Seat
from campaigns.play.scenes import start_scene
from campaigns.setup.founding import found_campaign
from campaigns.transfer.notes.choices import Choices
from campaigns.transfer.notes.files import from_paths
from campaigns.transfer.notes.storing import import_notes


def found_one_shot(game: Game, one_shot: OneShot) -> Seat:
    """Makes the campaign, with its first scene open and its hunters free. Like a demo, it expires if nobody uses it."""
    gm = found_campaign(one_shot.title, game)
    import_notes(gm.campaign_id, from_paths([one_shot.folder]), Choices())
    gm.campaign.refresh_from_db()
    with changing(table_of(gm.campaign), Seat.Role.GM) as change:
        start_scene(change, change.table.get(Scene, in_order(Reader(change.table, GM))[0].key))
    # Revision 0 marks a demo as unused. Resetting it is safe, because nobody has the link yet.
    Campaign.objects.filter(pk=gm.campaign_id).update(revision=0, expires=True)
    tables.forget(gm.campaign.key)
    return gm
