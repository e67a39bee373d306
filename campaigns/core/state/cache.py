"""Reading a table from the database, and keeping it so that it need not be read again."""

from collections.abc import Hashable
from sys import getsizeof

from campaigns.core.state.ruleset import RULESETS
from campaigns.core.state.stamps import Stamps
from campaigns.core.state.table import LOG, NAME, SHELF, Drawing, Table, weight_of
from campaigns.core.util.memo import Memo
from campaigns.models import Campaign, StoredPiece


def _weight_with_drawings(table: Table) -> int:
    return table.weight + sum(400 + getsizeof(drawing.html) for drawing in table.drawings.copy().values())


# A table of four hunters weighs about 250 KB with all its pages drawn.
tables: Memo[Table] = Memo(256 * 2**20, _weight_with_drawings)


def table_of(campaign: Campaign) -> Table:
    """The table at the revision of this row or, if it has moved on meanwhile, a later one."""
    known = tables.get(campaign.key)
    if known and known.revision == campaign.revision:
        return known.watched()
    table = _read(campaign)
    # No transaction is opened, to keep the write lock free. The revision is checked before and after the read instead.
    while (now := Campaign.objects.get(pk=campaign.pk)).revision != table.revision:
        table = _read(now)
    table.stamps = Stamps(now.stamp, now.older_stamps or {})
    if known:
        table.drawings = _still_true(known, table)
    return tables.put(campaign.key, table).watched()


def _read(campaign: Campaign) -> Table:
    game = RULESETS[campaign.game]
    stored = StoredPiece.objects.filter(campaign=campaign, present=True, shelved=False)
    rows = sorted(stored.values_list("id", "key", "kind", "data"))
    pieces = {key: game.read_piece(kind, data) for _, key, kind, data in rows}
    row_ids = {key: row_id for row_id, key, _, _ in rows}
    table = Table(campaign.pk, campaign.key, game, campaign.revision, campaign.name, pieces, row_ids)
    table.weight = sum(map(weight_of, pieces.values()))
    return table


def _still_true(old: Table, new: Table) -> dict[Hashable, Drawing]:
    """The drawings that another process's changes have left as they were."""
    touched = {LOG, SHELF} | ({NAME} if old.title != new.title else set())
    for key, piece in (*old.held.items(), *new.held.items()):
        if old.held.get(key) != new.held.get(key):
            touched |= {key, piece.kind}
    return old.drawings_despite(touched)
