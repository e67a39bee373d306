"""Writing a campaign's archive."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from django.db import connection

from campaigns import pictures
from campaigns.games.base import find_game
from campaigns.models import Campaign, Effect, Entry, StoredPiece
from campaigns.transfer import records
from campaigns.transfer.reading import CAMPAIGN_FORMAT, printable, stamp

Record = dict[str, Any]


def file_name(title: str, suffix: str) -> str:
    """The title as typed, less what some file system forbids."""
    stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable(" ".join(title.split()))).split()).strip(". ")
    while len(stem.encode()) > 200:
        stem = stem[:-1]
    return f"{stem or 'Darkreach'}{suffix}"


def write_archive(campaign_id: int, target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with _snapshot():
            campaign = Campaign.objects.get(pk=campaign_id)
            pieces, effects = _pieces(campaign), _effects(campaign)
            with archive.open(records.LOG, "w") as log:
                count = _write_log(log, campaign, effects)
        # A picture is stored before the change that names it, and is never altered.
        keys = [key for key in _picture_keys(pieces, effects) if pictures.path_of(campaign.key, key).exists()]
        manifest = stamp(CAMPAIGN_FORMAT, find_game(campaign.game)) | {
            "name": campaign.name,
            "created": campaign.created,
            "entries": count,
            "pictures": keys,
            "pieces": pieces,
        }
        archive.writestr(_member(records.MANIFEST, zipfile.ZIP_DEFLATED), _encoded(manifest, indent=1))
        for key in keys:
            content = pictures.path_of(campaign.key, key).read_bytes()
            archive.writestr(_member(records.picture_member(key), zipfile.ZIP_STORED), content)


def _member(name: str, compression: int) -> zipfile.ZipInfo:
    """With no date, so that the same campaign gives the same bytes."""
    member = zipfile.ZipInfo(name)
    member.compress_type = compression
    return member


@contextmanager
def _snapshot() -> Iterator[None]:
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


def _pieces(campaign: Campaign) -> list[Record]:
    game, found = find_game(campaign.game), []
    for kind, stored in StoredPiece.objects.filter(campaign=campaign).order_by("id").values_list("kind", "data"):
        data = game.read_piece(kind, stored).model_dump(mode="json")
        data.pop(records.SEAT_FIELDS.get(kind, ""), None)
        if data.get("topic") != records.SEAT_TOPIC:
            found.append({"kind": kind, "data": data})
    return found


def _effects(campaign: Campaign) -> dict[int, list[Record]]:
    by_entry = defaultdict(list)
    for effect in Effect.objects.filter(campaign=campaign).order_by("id").values("entry", *records.EFFECT_FIELDS):
        by_entry[effect.pop("entry")].append(effect)
    return by_entry


def _write_log(log: IO[bytes], campaign: Campaign, effects: dict[int, list[Record]]) -> int:
    """A JSON list, with an entry on each line."""
    count = 0
    log.write(b"[")
    for entry in Entry.objects.filter(campaign=campaign).order_by("id").values("id", *records.ENTRY_FIELDS).iterator():
        entry["answers"] = entry["answers"].replace(campaign.key, records.THIS_CAMPAIGN)
        entry["effects"] = effects.get(entry.pop("id"), [])
        log.write((b",\n" if count else b"\n") + _encoded(entry))
        count += 1
    log.write(b"\n]\n")
    return count


def _picture_keys(pieces: list[Record], effects: dict[int, list[Record]]) -> list[str]:
    """Those on the table, and those that an undo or a restore would bring back."""
    keys = {piece["data"].get("picture", "") for piece in pieces}
    for effect in (one for group in effects.values() for one in group if one["path"] == "picture"):
        keys |= {effect["before"], effect["operation"][1]}
    return sorted(keys - {""})


def _encoded(document: Record, indent: int | None = None) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=indent, sort_keys=True, default=datetime.isoformat).encode()
