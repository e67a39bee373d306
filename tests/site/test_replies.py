"""What the site adds to every reply, and what it says when something goes wrong."""

import gzip
import sqlite3

import pytest
from django.db import OperationalError
from django.test import Client

from darkreach_site import errors
from tests.site.helpers import HTMX

pytestmark = [pytest.mark.urls("tests.site.probe"), pytest.mark.django_db]

FAILURES = [
    ("get", "/probe/form/", {"Host": "elsewhere.example"}, 400, "DARKREACH_PUBLIC_URL"),
    ("post", "/probe/form/", {}, 403, "reload the page"),
    ("post", "/probe/form/", {"Origin": "https://elsewhere.example"}, 403, "DARKREACH_PUBLIC_URL"),
    ("get", "/probe/deny/", {}, 403, "Only the GM may"),
    ("get", "/no/such/page/", {}, 404, "ask your GM"),
    ("get", "/probe/fail/", {}, 500, "in its log"),
    ("get", "/probe/wrong-query/", {}, 500, "in its log"),
]


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


@pytest.mark.parametrize(("method", "path", "headers", "status", "advice"), FAILURES)
def test_a_failure_is_a_page_with_advice(visitor, method, path, headers, status, advice):
    reply = getattr(visitor, method)(path, headers=headers)
    assert reply.status_code == status
    assert reply.text.startswith("<!DOCTYPE html>")
    assert advice in reply.text
    assert "<undo>" not in reply.text
    assert "Content-Security-Policy" in reply


@pytest.mark.parametrize(("method", "path", "headers", "status", "advice"), FAILURES)
def test_to_htmx_a_failure_is_one_plain_sentence(visitor, method, path, headers, status, advice):
    reply = getattr(visitor, method)(path, headers=headers | HTMX)
    assert (reply.status_code, reply["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert advice in reply.text
    assert reply.text.count(".") == 1


def test_a_form_with_too_many_fields_is_too_large(visitor):
    assert visitor.post("/probe/store/", {f"field{n}": "" for n in range(2000)}, headers=HTMX).status_code == 413


def test_a_full_database_is_told_from_one_that_is_away():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as full:
        database.execute("CREATE TABLE rolls (face)")
    database.close()
    assert errors.storage_problem(full.value) == errors.DISK_FULL
    assert errors.storage_problem(OperationalError("connection refused")) == errors.DATABASE_AWAY
    assert errors.storage_problem(ValueError()) is None


def test_pages_load_nothing_foreign_and_tell_other_sites_nothing(visitor):
    reply = visitor.get("/probe/form/")
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe-" not in reply["Content-Security-Policy"]
    assert reply["Referrer-Policy"] == "same-origin"
    assert "private" in reply["Cache-Control"]


def test_a_session_lasts_a_year(visitor, settings):
    cookie = visitor.get("/probe/form/").cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 86400, True)


def test_only_long_text_is_compressed(visitor):
    page, tiny, picture = (
        visitor.get(f"/probe/sized/{tail}", headers={"Accept-Encoding": "gzip"})
        for tail in ("9000/", "900/", "9000/?type=image/webp")
    )
    assert gzip.decompress(page.content) == b"x" * 9000
    assert (tiny.content, picture.content) == (b"x" * 900, b"x" * 9000)


def test_health_fails_with_the_channel_layer(visitor, monkeypatch):
    monkeypatch.setattr("campaigns.core.live.relay.layer_answers", lambda: False)
    reply = visitor.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "database: ok\nchannel layer: not answering\n")


def test_a_lost_reply_goes_only_to_the_browser_that_sent_the_form(gm, player):
    attempt = {"X-Attempt": "1-2-3-4"}
    sent = gm.client.post(f"{gm.address}do-add-gm", headers=attempt | {"HX-Request": "true"})
    own, others = (person.client.get("/lost-reply", headers=attempt) for person in (gm, player))
    assert (own.content, others.status_code, others.content) == (sent.content, 202, b"")
