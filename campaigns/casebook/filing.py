"""Keeping the index true to the pieces."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db import transaction

from campaigns.basics.batches import batched
from campaigns.basics.folding import folded
from campaigns.casebook.facts import Facts, facts_of
from campaigns.casebook.withheld import PATHS, withheld
from campaigns.models import Campaign, Effect, Listing, StoredPiece, Tie
from campaigns.models.listing import Role
from campaigns.models.quick import update
from campaigns.state.pieces import Notepad, Piece, Stage, is_shelved
from campaigns.state.ruleset import RULESETS
from campaigns.state.viewers import EVERYONE
from campaigns.writing.asides import with_asides_marked
from campaigns.writing.links import Link, name_key
from campaigns.writing.parsing import parse

TEASER_LENGTH = 140
BATCH = 100
_UNREAD_LINK = re.compile(r"\[\[[^\n\]]{1,60}")
_COPIED = (
    "section",
    "public_section",
    "title",
    "name",
    "home",
    "author",
    "picture",
    "in_play",
    "is_weakness",
    "played",
    "heading",
    "order",
)


def _columns(facts: Facts) -> dict[str, Any]:
    return {name: getattr(facts, name) for name in _COPIED} | {
        "is_public": EVERYONE in facts.readers,
        "known_to": "".join(f" {key} " for key in facts.readers if key),
        "title_key": folded(facts.title)[:200],
        "name_key": folded(facts.name)[:200],
    }


def _written(facts: Facts) -> tuple[object, ...]:
    return facts.title, facts.name, facts.text, facts.gm_text, facts.properties, facts.ties, facts.attachments


class Filed:
    """A piece's rows of the index. Making them reads its Markdown, which is best done before a lock is taken."""

    def __init__(self, key: str, facts: Facts) -> None:
        public = parse(facts.public_text)
        whole = [parse(facts.text if facts.author else with_asides_marked(facts.text))]
        whole += [parse(with_asides_marked(facts.gm_text))]
        # The words of a bare link depend on its page, and may be a real name. A search looks them up instead.
        public_words = (part.label or " " if isinstance(part, Link) else part for part in public.plain)
        gm_words = (
            f"{part.label} {part.words}" if isinstance(part, Link) else part for one in whole for part in one.plain
        )
        other_names = (name for role, name in facts.ties if role in (Role.OTHER_NAME, Role.FILE) and "/" not in name)
        self.columns = _columns(facts) | {
            "key": key,
            "teaser": list(_teaser(public.plain)),
            "public_words": folded(f"{facts.name} {''.join(public_words)}"),
            "gm_words": folded(" ".join((facts.title, facts.name, *other_names, facts.properties, "".join(gm_words)))),
        }
        names = ((Role.TITLE, facts.title), (Role.PUBLIC_NAME, facts.name), *facts.ties)
        links = {(Role.LABELLED_LINK if link.label else Role.BARE_LINK, link) for link in public.links}
        links |= {(Role.GM_LINK, link) for one in whole for link in set(one.links) - set(public.links)}
        self.ties = {(role, name_key(name), "") for role, name in names if name}
        attached = dict(facts.attachments)
        for role, link in links:
            if not (picture := attached.get(link.file_key)):
                self.ties |= {(role, name, link.path) for name in link.names}
            elif role != Role.GM_LINK:
                self.ties.add((Role.PICTURE, picture, ""))
        if not facts.author:
            words = "".join(part for part in public.plain if isinstance(part, str))
            self.ties |= {(Role.UNREAD_LINK, "", found) for found in _UNREAD_LINK.findall(words)}


def _teaser(plain: list[str | Link]) -> Iterator[str | Link]:
    room = TEASER_LENGTH
    for part in plain:
        if room <= 0:
            return
        yield part if isinstance(part, Link) else part[: room + 1]
        room -= len(part.label or part.words if isinstance(part, Link) else part)


def store_filed(campaign_id: int | None, filed: Mapping[int, Filed]) -> None:
    """By the id of each piece's row. With no campaign, nobody can find them yet."""
    Listing.objects.bulk_create(
        Listing(piece_id=row, campaign_id=campaign_id, **one.columns) for row, one in filed.items()
    )
    _store_ties(campaign_id, ((row, *tie) for row, one in filed.items() for tie in one.ties))


def _store_ties(campaign_id: int | None, ties: Iterable[tuple[int, str, str, str]]) -> None:
    Tie.objects.bulk_create(
        Tie(listing_id=row, campaign_id=campaign_id, role=role, target=target, written=written)
        for row, role, target, written in sorted(ties)
    )


def refile(campaign_id: int, changes: Iterable[tuple[int, str, Facts | None, Facts | None]]) -> None:
    """Each change is the id of a piece's row, its key, and its facts before and after."""
    for batch in batched(changes, BATCH):
        rewritten: dict[int, Filed] = {}
        unlisted: dict[int, Filed] = {}
        for row, key, old, new in batch:
            if not new:
                Listing.objects.filter(pk=row).delete()
            elif not (old and _written(old) == _written(new) and update(Listing, row, _columns(new))):
                filed = Filed(key, new)
                (rewritten if update(Listing, row, filed.columns) else unlisted)[row] = filed
        if rewritten:
            _mend_ties(campaign_id, rewritten)
        if unlisted:
            store_filed(campaign_id, unlisted)


def _mend_ties(campaign_id: int, filed: Mapping[int, Filed]) -> None:
    """Most edits change no link, and then nothing is written."""
    wanted = {(row, *tie) for row, one in filed.items() for tie in one.ties}
    rows = Tie.objects.filter(listing__in=filed).values_list("id", "listing", "role", "target", "written")
    stored = {tie[1:]: tie[0] for tie in rows}
    for gone in batched(stored[tie] for tie in stored.keys() - wanted):
        Tie.objects.filter(pk__in=gone).delete()
    _store_ties(campaign_id, wanted - stored.keys())


def filings_of(pieces: Iterable[Piece]) -> Iterator[tuple[str, Filed]]:
    return ((piece.key, Filed(piece.key, facts)) for piece in pieces if (facts := facts_of(piece)))


def store_filings(campaign_id: int, filings: Iterable[tuple[str, Filed]]) -> None:
    """For a campaign whose pieces are stored, and that has no index yet."""
    row_ids = dict(StoredPiece.objects.filter(campaign=campaign_id).values_list("key", "id"))
    for batch in batched(filings, BATCH):
        store_filed(campaign_id, {row_ids[key]: filed for key, filed in batch})


def file_older_campaigns() -> None:
    """Those stored before there was a casebook. Every other has at least its notepad listed."""
    filed = Listing.objects.filter(key=Notepad.kind).values("campaign")
    for campaign in Campaign.objects.filter(game__in=RULESETS).exclude(pk__in=filed):
        with transaction.atomic():
            rows = campaign.pieces.filter(present=True)
            pieces = [RULESETS[campaign.game].read_piece(kind, data) for kind, data in rows.values_list("kind", "data")]
            stage = next((piece for piece in pieces if isinstance(piece, Stage)), Stage())
            effects = Effect.objects.filter(campaign=campaign, live=True, path__in=PATHS).order_by("place", "id")
            kept = {page.key: page for page in withheld(pieces, stage, effects.values_list("target", "path", "before"))}
            for key, page in kept.items():
                rows.filter(key=key).update(data=page.model_dump(mode="json"))
            pieces = [kept.get(piece.key, piece) for piece in pieces]
            rows.filter(key__in=[piece.key for piece in pieces if is_shelved(piece, stage)]).update(shelved=True)
            campaign.listings.all().delete()
            store_filings(campaign.pk, filings_of(pieces))
