"""The disk fills between two writes of one request."""

import errno

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError

from campaigns.transfer.notes.uploads import Upload
from tests.transfer.notes.test_ways_in import address_of, upload


def test_a_page_opens_with_no_room_to_renew_its_session(player, monkeypatch):
    def no_room(session, **options):
        raise UpdateError from OperationalError("database or disk is full")

    monkeypatch.setattr(SessionStore, "save", no_room)
    assert player.get().status_code == 200


def test_stored_notes_are_not_said_to_be_lost(cast, gm, monkeypatch, settings, tmp_path):
    settings.UPLOADS_DIR = tmp_path / "uploads"
    address, note = address_of(upload(gm, {"It.md": "x"})), Upload.note

    def note_all_but_the_summary(self, **status):
        if "summary" in status:
            raise OSError(errno.ENOSPC, "No space left on device")
        note(self, **status)

    monkeypatch.setattr(Upload, "note", note_all_but_the_summary)
    gm.client.raise_request_exception = False
    reply = gm.client.post(address, {"confirm": "1"}, follow=True)
    assert ("Nothing was stored" in reply.text) != cast.entries.filter(kind="import").exists()
