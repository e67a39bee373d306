"""An archive that cannot be taken gets a message that names the cause, and changes nothing."""

import io
import json
import sys
import zipfile
from datetime import timedelta

import pytest
from django.db import OperationalError
from PIL import Image

from campaigns.core.rendering import pictures
from campaigns.core.util import limits
from campaigns.models import Campaign, Entry
from campaigns.seats.link_list import find_campaigns
from campaigns.setup import deleting
from campaigns.transfer import importing
from tests.transfer.files import (
    Imported,
    complaint,
    everything_stored,
    foundry,
    members,
    send_archive,
    stored_archive,
    zipped,
)
from tests.transfer.play import picture


class Edit:
    """The stored Reckoning archive, open for changing by hand."""

    def __init__(self):
        self.files = members(stored_archive("reckoning"))
        self.manifest, self.log = self.files["campaign.json"], self.files["log.json"]
        self.picture = f"pictures/{self.manifest['pictures'][0]}.webp"

    def piece(self, kind, **fields):
        found = (one["data"] for one in self.manifest["pieces"] if one["kind"] == kind)
        return next(data for data in found if fields.items() <= data.items())

    def add(self, kind, **data):
        self.manifest["pieces"].append({"kind": kind, "data": {"key": "added", **data}})

    def drop(self, key):
        self.manifest["pieces"] = [one for one in self.manifest["pieces"] if one["data"]["key"] != key]

    def entry(self, kind):
        return next(entry for entry in self.log if entry["kind"] == kind)

    def effect(self, path):
        return next(effect for entry in self.log for effect in entry["effects"] if effect["path"] == path)


EDITS = [
    (lambda e: e.manifest.update(version=9, pieces=None), "newer Darkreach: its format is version 9"),
    (lambda e: e.add("note", page="notepad", text="x", author="nobody"), "the hunter “nobody”"),
    (lambda e: e.add("note", page="added", text="x"), "stands on added, which is no page"),
    (lambda e: e.add("clue", text="x", also_given_to=["nobody"]), "the hunter “nobody”"),
    (lambda e: e.add("foe", name="x", sheet={}, copy_of="added"), "a copy of added, which is no page"),
    (lambda e: e.manifest.update(format="other"), "is not Darkreach’s"),
    (lambda e: e.manifest.update(game="chess"), "the game “chess”"),
    (lambda e: e.manifest.pop("name"), "“name” is missing"),
    (lambda e: e.manifest.update(name="a\0b"), "NUL"),
    (lambda e: e.manifest.update(name="a\ud800"), "half a character"),
    (lambda e: e.manifest.update(entries=float("nan")), "not a number"),
    (lambda e: e.files.pop("log.json"), "“log.json” is missing"),
    (lambda e: e.files.update({"log.json": json.dumps(e.log).encode()[:-1]}), "cut short"),
    (lambda e: e.files.update({"log.json": "[é]".encode("cp1252")}), "save it again as UTF-8"),
    (lambda e: e.files.update({"log.json": b"[" * 40 + b"]" * 40}), "more than 32 levels"),
    (lambda e: e.files.update({"log.json": b"[" * 100_000}), "more than 32 levels"),
    (lambda e: e.files.update({"copy/campaign.json": e.manifest}), "holds 2 campaigns"),
    (lambda e: e.files.pop(e.picture), "webp” is missing"),
    (lambda e: e.files.update({e.picture: b"<svg/>"}), "webp: That file is not a JPEG"),
    (lambda e: e.log.pop(), "but “entries” in campaign.json says"),
    (lambda e: e.drop("stage"), "lacks the piece “stage”"),
    (lambda e: e.drop("danger"), "lacks the piece “danger”"),
    (lambda e: e.drop(e.piece("hunter")["key"]), "who is not in the file"),
    (lambda e: e.piece("hunter").update(key="gm"), "“gm” is reserved"),
    (lambda e: e.piece("hunter").update(present=False), "always present"),
    (lambda e: e.piece("hunter")["sheet"]["skills"].update(Driving=9), "“sheet.skills.Driving” is “9”"),
    (lambda e: e.piece("tracker").update(value=6), "runs from 0 to 5"),
    (lambda e: e.piece("prompt").update(topic="gossip"), "topic “gossip”"),
    (lambda e: e.piece("prompt", topic="choice", present=False).update(terms={}), "“special” is missing"),
    (lambda e: e.piece("prompt", topic="choice").update(entry=""), "not in the log"),
    (lambda e: e.entry("reroll").update(parent="nothing"), "not an earlier entry"),
    (lambda e: e.entry("reroll").update(family="other"), "its family must be"),
    (lambda e: e.entry("roll")["data"].pop("roll"), "has “roll” in its data"),
    (lambda e: e.entry("roll")["data"]["roll"]["throw"].update(faces=[11]), "“throw.faces.0” is “11”"),
    (lambda e: e.entry("roll")["data"]["roll"].update(against="nothing"), "not in the log"),
    (lambda e: e.entry("roll").update(at="0001-01-01T00:00:00+14:00"), "year 1 is out of range"),
    (lambda e: e.effect("value").update(target="nothing"), "it changes nothing, which is not in the file"),
    (lambda e: e.effect("value").update(place=e.log[-1]["key"]), "an effect’s place"),
    (lambda e: e.effect("text").update(operation=["splice", 0, 0, "x"]), "needs an earlier effect"),
    (lambda e: e.entry("reroll")["data"].update(needs=e.log[0]["key"]), "not an earlier entry of its family"),
    (lambda e: e.effect("value").update(path="value.more"), "no field “value.more”"),
    (lambda e: e.effect("value").update(operation=["halve"]), "no operation called “halve”"),
    (lambda e: e.effect("value").update(operation=["add", 1]), "runs from 0 to 5"),
    (lambda e: e.effect("value").update(before="many"), "“many”, but it should be a valid integer"),
    (lambda e: e.effect("retired").update(path="seat"), "no entry changes a hunter’s “seat”"),
    (lambda e: e.effect("retired").update(path="present"), "no entry changes a hunter’s “present”"),
    (lambda e: e.effect("entry.data.roll.throw").update(before={}), "a throw has 1 to"),
    (lambda e: e.effect("sheet.willpower").update(operation=["track", "healed", -1]), "more damage is marked"),
]


def refusal_of(archive):
    before = everything_stored()
    reply = send_archive(archive)
    assert (reply.status_code, everything_stored()) == (422, before)
    return complaint(reply)


@pytest.mark.parametrize(("change", "cause"), EDITS, ids=[cause for _, cause in EDITS])
def test_a_wrong_edit_is_refused_by_its_cause(host, change, cause):
    edit = Edit()
    change(edit)
    assert cause in refusal_of(zipped(edit.files))


def test_a_file_of_another_kind_is_told_apart(host):
    whole = stored_archive("reckoning")
    for archive, cause in [
        (b"", "empty"),
        (b"%PDF-1.7", "not a zip"),
        (json.dumps(foundry()).encode(), "A single hunter is imported inside a campaign"),
        (whole[:-200], "damaged or cut short"),
        (whole[:300] + bytes(50) + whole[350:], "log.json is damaged"),
        (zipped({"word/document.xml": b"<w/>"}), "holds no campaign.json"),
        (zipped({"darkreach.sqlite3": b"", "secret_key": b""}), "darkreach restore"),
        (zipped(members(whole), zipfile.ZIP_LZMA), "compressed in an unusual way"),
    ]:
        assert cause in refusal_of(archive)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("ARCHIVE_BYTES", 1000, "This file is larger than"),
        ("ARCHIVE_MEMBERS", 3, "more than 3 files"),
        ("UNPACKED_BYTES", 1000, "unpacks to more than"),
        ("JSON_BYTES", 1000, "campaign.json is larger than"),
        ("JSON_VALUES", 100, "more than 100 values"),
        ("LOG_BYTES", 1000, "log.json is larger than"),
        ("LOG_VALUES", 100, "log.json holds more than 100 values"),
        ("HUNTERS", 3, "4 hunters, and a campaign holds at most 3"),
    ],
)
def test_an_archive_past_a_limit_is_refused(host, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    assert cause in refusal_of(stored_archive("reckoning"))


def test_a_picture_put_in_by_hand_is_taken_like_an_upload(host):
    edit, exif = Edit(), Image.Exif()
    exif[0x010F] = "A camera at home"
    edit.files[edit.picture] = picture("teal", (2400, 1000), "WEBP", exif=exif)
    campaign = Imported(send_archive(zipped(edit.files))).campaign
    stored = pictures.path_of(campaign.key, edit.manifest["pictures"][0]).read_bytes()
    assert b"A camera" not in stored
    assert Image.open(io.BytesIO(stored)).size == (1920, 800)


def test_a_write_that_fails_leaves_nothing_behind(host, monkeypatch):
    def full_disk(campaign):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(importing, "first_seats", full_disk)
    before, contents = everything_stored(), importing.read_archive(io.BytesIO(stored_archive("reckoning")))
    with pytest.raises(OperationalError):
        importing.store_campaign(contents)
    assert everything_stored() == before


@pytest.fixture
def half_imported(host, monkeypatch):
    """The contents of an archive whose import was killed after it had written some rows."""
    before, contents = everything_stored(), importing.read_archive(io.BytesIO(stored_archive("reckoning")))
    with monkeypatch.context() as killed:
        killed.setattr(importing, "first_seats", sys.exit)
        killed.setattr(deleting, "discard", lambda campaign: None)
        with pytest.raises(SystemExit):
            importing.store_campaign(contents)
    assert everything_stored() != before
    return contents


def test_what_a_kill_leaves_of_an_import_cannot_be_found(half_imported):
    assert find_campaigns(half_imported.name) == []


def test_a_later_import_sweeps_away_what_a_kill_left(half_imported, monkeypatch):
    monkeypatch.setattr(deleting, "ABANDONED_AFTER", timedelta(0))
    whole = importing.store_campaign(half_imported).campaign
    assert list(Campaign.objects.filter(name=half_imported.name)) == [whole]
    assert not Entry.objects.filter(campaign__game="").exists()
