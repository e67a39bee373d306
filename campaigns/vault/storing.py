"""Carrying out a plan.

New pieces are written in batches, as rows of no campaign, so other tables play on meanwhile. One short change then
gives them all their campaign, as a single entry. A kill before that leaves only rows that nobody can find.
"""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from campaigns.actions.roster import add_hunter
from campaigns.basics import limits
from campaigns.basics.refusals import Refusal
from campaigns.casebook.facts import Facts, facts_of
from campaigns.casebook.filing import NewListings, filings_of
from campaigns.display import pictures
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.live.locks import writing_in_turn
from campaigns.live.transaction import changing
from campaigns.models import Campaign, Entry, Listing, Seat, StoredPiece, Tie
from campaigns.state.cache import table_of
from campaigns.state.pieces import Hunter, Importable, Note, Piece
from campaigns.transfer.bulk import ABANDONED_AFTER, FILINGS_IN_A_TURN, delete_in_turns, refresh_statistics
from campaigns.vault import merging
from campaigns.vault.choices import Choices
from campaigns.vault.files import Folder
from campaigns.vault.plan import Plan
from campaigns.vault.sifting import Progress
from campaigns.writing.parsing import read_ahead

MOVED_ON = "The casebook changed while this was being imported, so nothing was. Import it again."


def import_notes(campaign_id: int, folder: Folder, choices: Choices, progress: Progress = lambda *_: None) -> Plan:
    last_import = _last_import(campaign_id)
    table = table_of(Campaign.objects.get(pk=campaign_id))
    plan = Plan(table, folder, choices, progress)
    if faults := _store_pictures(plan, progress):
        plan = Plan(table, folder, choices, faults=faults)
    if not plan.changes_anything:
        return plan
    staged = timezone.now()
    _discard(staged__lt=staged - ABANDONED_AFTER)
    # The GM's text on a hunter has a fixed key, under which an undone import may have left a row.
    pieces = [piece for piece in plan.new.values() if not isinstance(piece, Note)]
    try:
        for start in range(0, len(pieces), FILINGS_IN_A_TURN):
            progress("Writing the pages", start, len(pieces))
            _stage(pieces[start : start + FILINGS_IN_A_TURN], staged)
        for place, update in enumerate(plan.updates.values()):
            progress("Reading what has changed", place, len(plan.updates))
            texts = vars(update.piece) | update.changes
            read_ahead(*(texts.get(name, "") for name in ("description", "notes", "text")))
        with_facts = [(piece, facts_of(piece)) for piece in pieces]
        with changing(table, Seat.Role.GM) as change:
            if _last_import(campaign_id) != last_import:
                raise Refusal(MOVED_ON)
            _commit(change, plan, with_facts, staged)
    finally:
        _discard(staged=staged)
    refresh_statistics()
    return plan


def _last_import(campaign_id: int) -> list[tuple[str, bool]]:
    """Two imports at once would each make the pages that the other does."""
    imports = Entry.objects.filter(campaign=campaign_id, prep=True, kind=kinds.IMPORT)
    return list(imports.order_by("id").values_list("key", "void"))


def _store_pictures(plan: Plan, progress: Progress) -> dict[str, str]:
    """Returns the faults of all pictures, if one has only shown its fault now."""
    known, wanted = len(plan.pictures.faults), plan.pictures.to_store()
    room = limits.CAMPAIGN_PICTURE_BYTES - pictures.bytes_stored(plan.table.key)
    for place, (file, key) in enumerate(wanted):
        progress("Taking in the pictures", place, len(wanted))
        room -= plan.pictures.store(file, key, room)
    faults = {path: plan.left_out[path] for path in plan.pictures.keys if path in plan.left_out}
    return faults if len(plan.pictures.faults) > known else {}


def _stage(pieces: Sequence[Piece], staged: datetime) -> None:
    listings = NewListings(dict(filings_of(pieces)))
    rows = [
        StoredPiece(key=one.key, kind=one.kind, data=one.model_dump(mode="json"), shelved=True, staged=staged)
        for one in pieces
    ]
    with writing_in_turn():
        StoredPiece.objects.bulk_create(rows)
        listings.store(None, {row.key: row.pk for row in rows})


def _discard(**when: datetime) -> None:
    rows = StoredPiece.objects.filter(**when)
    delete_in_turns(Listing.objects.filter(pk__in=rows.values("pk")))
    delete_in_turns(rows)


def _commit(change: Change, plan: Plan, pieces: Sequence[tuple[Piece, Facts | None]], staged: datetime) -> None:
    campaign = change.table.campaign_id
    counts = ", ".join(f"{count:,} {fate}" for fate, count in plan.fates.items())
    # An undone import and the one made in its place are rivals, as restoring the first would make twins.
    after = next((key for key, void in reversed(_last_import(campaign)) if not void), change.table.key)
    text = f"Imported {f'“{plan.root}”' if plan.root else 'notes'}"
    change.log(kinds.IMPORT, text, answers=f"import after {after}", body=counts, prep=True)
    rows = StoredPiece.objects.filter(staged=staged)
    Tie.objects.filter(listing__in=rows.values("pk")).update(campaign=campaign)
    Listing.objects.filter(pk__in=rows.values("pk")).update(campaign=campaign)
    rows.update(campaign=campaign, staged=None)
    change.adopt(pieces)
    for hunter in plan.hunters:
        _bring_in(change, hunter)
    for piece in (*plan.events, *(piece for piece in plan.new.values() if isinstance(piece, Note))):
        change.add(piece)
    change.take_off_the_shelf(plan.updates)
    for key, update in plan.updates.items():
        now = change.ever(key)
        if not (isinstance(now, Importable) and now.present and _reads_alike(plan, now, update.piece)):
            raise Refusal(MOVED_ON)
        merging.apply(change, update._replace(piece=now))
    if plan.quarry and not change.table.stage.quarry:
        change.set(change.table.stage, "quarry", plan.quarry)


def _reads_alike(plan: Plan, now: Importable, planned: Importable) -> bool:
    """Play may have changed it since the plan was made, but no edit."""
    return now == planned or merging.parts_of(plan.game, now) == merging.parts_of(plan.game, planned)


def _bring_in(change: Change, hunter: Hunter) -> None:
    """A hunter can never leave the table, so an undo retires them instead."""
    if not change.table.find(Hunter, hunter.key):
        add_hunter(change, hunter.model_copy(update={"retired": True}))
    change.set(hunter, "retired", False)
