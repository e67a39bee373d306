"""Writing a campaign's archive."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from django.db import connection

from campaigns.core.game_api.game import find_game
from campaigns.core.live.checkpoints import checkpoint
from campaigns.core.rendering import pictures
from campaigns.core.state.pieces import KEPT, Hunter
from campaigns.models import Campaign, Effect, Entry, Seat, StoredPiece
from campaigns.transfer import records
from campaigns.transfer.reading import CAMPAIGN_FORMAT, printable, stamp
from campaigns.transfer.records import portable

BATCH = 500
Record = dict[str, Any]
_as_json = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=datetime.isoformat).encode


def file_name(title: str, suffix: str) -> str:
    """The title as typed, less what some file system forbids."""
    stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable(" ".join(title.split()))).split()).strip(". ")
    while len(stem.encode()) > 200:
        stem = stem[:-1]
    return f"{stem or 'Darkreach'}{suffix}"


def write_archive(campaign_id: int, target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with snapshot():
            campaign = Campaign.objects.get(pk=campaign_id)
            pieces = _pieces(campaign)
            with archive.open(records.LOG, "w", force_zip64=True) as log:
                count, named = _write_log(log, campaign)
        named |= {piece["data"].get("picture", "") for piece in pieces}
        named |= {key for piece in pieces for key in piece["data"].get("attachments", {}).values()}
        # A picture is stored before the change that names it, and is never altered.
        keys = [key for key in sorted(named - {""}) if pictures.path_of(campaign.key, key).exists()]
        manifest = stamp(CAMPAIGN_FORMAT, find_game(campaign.game)) | {
            "name": campaign.name,
            "created": campaign.created,
            "entries": count,
            "pictures": keys,
        }
        listed = ",\n".join(map(_as_json, pieces))
        text = f'{_as_json(manifest).removesuffix("}")}, "pieces": [\n{listed}\n]}}\n'
        archive.writestr(undated(records.MANIFEST, zipfile.ZIP_DEFLATED), text)
        for key in keys:
            content = pictures.path_of(campaign.key, key).read_bytes()
            archive.writestr(undated(records.picture_member(key), zipfile.ZIP_STORED), content)


def undated(name: str, compression: int) -> zipfile.ZipInfo:
    """With no date, so that the same campaign gives the same bytes."""
    member = zipfile.ZipInfo(name)
    member.compress_type = compression
    return member


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in here sees one moment, and play goes on meanwhile. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("COMMIT")
    checkpoint()  # none could get past this reading's start while it lasted


def _pieces(campaign: Campaign) -> list[Record]:
    game, found = find_game(campaign.game), []
    for kind, stored in StoredPiece.objects.filter(campaign=campaign).order_by("id").values_list("kind", "data"):
        if data := portable(game.piece_types[kind], game.read_piece(kind, stored).model_dump(mode="json")):
            if kind == Hunter.kind and campaign.entries.filter(hunter=data["key"], by=Seat.Role.PLAYER).exists():
                data["seat"] = KEPT  # they have had a player, even if they have none now
            found.append({"kind": kind, "data": data})
    return found


def _entries(campaign: Campaign) -> Iterator[Record]:
    """Each with its effects, a batch at a time, so that a long log is never all in memory."""
    entries, last = Entry.objects.filter(campaign=campaign).order_by("id").values("id", *records.ENTRY_FIELDS), 0
    while batch := {entry.pop("id"): entry | {"effects": []} for entry in entries.filter(id__gt=last)[:BATCH]}:
        for effect in Effect.objects.filter(entry__in=batch).order_by("id").values("entry", *records.EFFECT_FIELDS):
            own, place = effect.pop("entry"), effect.pop("place")
            if place != own:
                effect["place"] = batch[place]["key"] if place in batch else entries.get(id=place)["key"]
            batch[own]["effects"].append(effect)
        for entry in batch.values():
            yield entry | {"answers": entry["answers"].replace(campaign.key, records.THIS_CAMPAIGN)}
        last = max(batch)


def _write_log(log: IO[bytes], campaign: Campaign) -> tuple[int, set[str]]:
    """A JSON list with an entry on each line. Returns their number, and the pictures that undo may bring back."""
    count, named = 0, set()
    log.write(b"[")
    for entry in _entries(campaign):
        log.write((b",\n" if count else b"\n") + _as_json(entry).encode())
        count += 1
        for effect in entry["effects"]:
            if effect["path"] == "picture":
                named |= {effect["before"], effect["operation"][1]}
            elif effect["path"] == "attachments":
                named |= {*effect["before"].values(), *effect["operation"][1].values()}
    log.write(b"\n]\n")
    return count, named
