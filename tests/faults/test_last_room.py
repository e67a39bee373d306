"""The disk fills between two writes of one request."""

import errno

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError

from campaigns.vault.uploads import Upload
from tests.vault.test_ways_in import address_of, upload


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the renewed session is saved a second time")
def test_a_page_opens_with_room_for_one_save_of_its_session(player, monkeypatch):
    saves = [SessionStore.save]

    def save_once(session, **options):
        if not saves:
            raise UpdateError from OperationalError("database or disk is full")
        saves.pop()(session, **options)

    monkeypatch.setattr(SessionStore, "save", save_once)
    assert player.get().status_code == 200


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the summary is written after the import is committed")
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
